//! Numbers with their units, read from the words of a paper.

mod atoms;
mod context;
mod numbers;
mod phrase;
mod unit;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::{context::quantities_at, numbers::narrow, phrase::quantities, unit::Unit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quantity {
    /// The value, the bound, or a range's lower end.
    pub number: f64,
    /// A range's upper end.
    pub upper: Option<f64>,
    pub uncertainty: Option<f64>,
    pub qualifier: Qualifier,
    pub unit: Unit,
    /// A rise *by* so much, which is never compared with a value *of* so much.
    pub is_change: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Qualifier {
    Exact,
    About,
    Above,
    AtLeast,
    Below,
    AtMost,
    /// A tolerance alone, as in "±5 K".
    Within,
}

impl Qualifier {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Exact => "",
            Self::About => "≈",
            Self::Above => ">",
            Self::AtLeast => "≥",
            Self::Below => "<",
            Self::AtMost => "≤",
            Self::Within => "±",
        }
    }
}

impl Quantity {
    pub(crate) fn exact(number: f64, unit: Unit) -> Self {
        Self { number, upper: None, uncertainty: None, qualifier: Qualifier::Exact, unit, is_change: false }
    }

    /// The same amount in another unit of its dimension.
    pub fn to(&self, unit: &Unit) -> Option<Self> {
        let is_step = self.is_step();
        let convert = |number, is_step| rounded(unit.undo(self.unit.in_base(number, is_step), is_step));
        let converted = self.unit.converts_to(unit).then(|| Self {
            number: convert(self.number, is_step),
            upper: self.upper.map(|upper| convert(upper, is_step)),
            uncertainty: self.uncertainty.map(|uncertainty| convert(uncertainty, true)),
            unit: unit.clone(),
            ..*self
        });
        converted.filter(Self::is_finite)
    }

    fn is_finite(&self) -> bool {
        let (low, high) = self.base_ends();
        [low + high, self.middle(), self.uncertainty.unwrap_or(0.)].iter().all(|number| number.is_finite())
    }

    /// The number, or the middle of the range.
    pub fn middle(&self) -> f64 {
        self.upper.map_or(self.number, |upper| (self.number + upper) / 2.)
    }

    pub fn middle_in(&self, unit: &Unit) -> Option<f64> {
        let (low, high) = self.base_ends();
        self.unit.converts_to(unit).then(|| unit.undo((low + high) / 2., self.is_step()))
    }

    fn is_step(&self) -> bool {
        self.is_change || self.qualifier == Qualifier::Within
    }

    /// Both ends of the range, or the number twice, in the dimension's base unit.
    pub fn base_ends(&self) -> (f64, f64) {
        let in_base = |number| self.unit.in_base(number, self.is_step());
        (in_base(self.number), in_base(self.upper.unwrap_or(self.number)))
    }

    pub fn meets(&self, wanted: &Self) -> bool {
        self.amount(&self.unit).meets(wanted)
    }

    pub(crate) fn amount<U>(&self, unit: U) -> Amount<U> {
        Amount { ends: self.base_ends(), qualifier: self.qualifier, is_change: self.is_change, unit }
    }
}

/// What comparing a quantity needs, with a unit that may be shared.
pub struct Amount<U> {
    /// In the dimension's base unit.
    pub ends: (f64, f64),
    qualifier: Qualifier,
    pub is_change: bool,
    pub unit: U,
}

impl<U: std::ops::Deref<Target = Unit>> Amount<U> {
    /// Whether this reaches into what `wanted` describes: a bound, a range, or a value with its uncertainty.
    pub fn meets(&self, wanted: &Quantity) -> bool {
        if !self.unit.converts_to(&wanted.unit) || self.is_change != wanted.is_change {
            return false;
        }
        let ((low, high), (from, to)) = (self.ends, wanted.base_ends());
        let noise = 1e-9 * from.abs().max(to.abs());
        // "< 5" does not say that anything is above 3.
        let says_at_least = !matches!(self.qualifier, Qualifier::Below | Qualifier::AtMost);
        let says_at_most = !matches!(self.qualifier, Qualifier::Above | Qualifier::AtLeast);
        let open = |side| if self.qualifier == side { -noise } else { noise };
        match wanted.qualifier {
            Qualifier::Above => says_at_least && high > from + open(Qualifier::Above),
            Qualifier::AtLeast => says_at_least && high >= from - noise,
            Qualifier::Below => says_at_most && low < to - open(Qualifier::Below),
            Qualifier::AtMost => says_at_most && low <= to + noise,
            Qualifier::Exact | Qualifier::About | Qualifier::Within => {
                let about = if wanted.qualifier == Qualifier::About { 0.05 * wanted.middle().abs() } else { 0. };
                let slack = noise + wanted.unit.in_base(wanted.uncertainty.unwrap_or(about), true);
                high >= from - slack && low <= to + slack
            }
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by = if self.is_change { "by " } else { "" };
        write!(formatter, "{by}{}", self.qualifier.sign())?;
        let number = written(self.number);
        match (self.upper, self.uncertainty, number.split_once(" × ")) {
            (Some(upper), ..) => {
                write!(formatter, "{number}{}{}", if self.number < 0. { " to " } else { "–" }, written(upper))
            }
            (_, Some(uncertainty), Some((mantissa, power))) => {
                let scale = 10f64.powf(rounded(self.number.abs().log10()).floor());
                write!(formatter, "({mantissa} ± {}) × {power}", written(uncertainty / scale))
            }
            (_, Some(uncertainty), None) => write!(formatter, "{number} ± {}", written(uncertainty)),
            (None, None, _) => formatter.write_str(&number),
        }?;
        let space = if ["", "%", "°"].contains(&self.unit.symbol.as_str()) { "" } else { " " };
        write!(formatter, "{space}{}", self.unit.symbol)
    }
}

/// Without the noise that arithmetic leaves in the last digits.
pub fn rounded(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}

/// A number as a paper would print it.
pub fn written(number: f64) -> String {
    let scientific = format!("{number:.6e}");
    let Some((mantissa, power)) = scientific.split_once('e') else { return scientific };
    let plain = match number == 0. || (1e-4..1e7).contains(&number.abs()) {
        true => scientific.parse().unwrap_or(number).to_string(),
        false => format!("{} × 10{}", mantissa.trim_end_matches('0').trim_end_matches('.'), numbers::raised(power)),
    };
    plain.replace('-', "−")
}
