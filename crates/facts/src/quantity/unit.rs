//! Compound units, in the spellings that papers use.

use std::collections::BTreeMap;

use regex::regex;
use serde::{Deserialize, Serialize};

use super::{
    atoms::{Atom, atom},
    numbers::{normalised, raised},
};

/// Begins the dimension of a unit that was not understood, which so converts to itself alone.
const UNKNOWN: char = '?';

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// In one spelling, or as written if it was not understood. A plain number has an empty one.
    pub symbol: String,
    /// Equal for units that convert.
    pub dimension: String,
    factor: f64,
    /// The zero of a temperature scale, in kelvin.
    zero: f64,
}

/// An atom and twice its exponent, which may be a half.
type Factor = (&'static Atom, i32);

impl Unit {
    fn apart(symbol: &str, dimension: &str) -> Self {
        Self { symbol: symbol.into(), dimension: dimension.into(), factor: 1., zero: 0. }
    }

    pub(super) fn none() -> Self {
        Self::apart("", "")
    }

    pub(super) fn unknown(text: &str) -> Self {
        let written = regex!(r"\^([-+0-9/]+)").replace_all(text, |found: &regex::Captures| raised(&found[1]));
        Self::apart(&written, &format!("{UNKNOWN}{written}"))
    }

    /// Any text is a unit, though perhaps one that converts to no other.
    pub fn new(text: &str) -> Self {
        let text = normalised(text);
        Self::known(&text).unwrap_or_else(|| Self::unknown(&text))
    }

    pub fn is_known(&self) -> bool {
        !self.dimension.starts_with(UNKNOWN)
    }

    /// A hardness under one load is a hardness on that scale, but not one under another load.
    pub fn converts_to(&self, other: &Unit) -> bool {
        let names_load = other.dimension.starts_with('H') && other.symbol != other.dimension;
        self.dimension == other.dimension && (!names_load || self.symbol == other.symbol)
    }

    /// The unit that all of this dimension convert to, and that is most like this one.
    pub fn general(&self) -> Unit {
        if self.dimension.starts_with('H') { Self::apart(&self.dimension, &self.dimension) } else { self.clone() }
    }

    /// A step along a temperature scale does not depend on where its zero is.
    pub fn in_base(&self, number: f64, is_step: bool) -> f64 {
        number * self.factor + if is_step { 0. } else { self.zero }
    }

    pub(super) fn undo(&self, base: f64, is_step: bool) -> f64 {
        (base - if is_step { 0. } else { self.zero }) / self.factor
    }

    /// `text` must be normalised.
    pub(super) fn known(text: &str) -> Option<Self> {
        if text.is_empty() {
            return Some(Self::none());
        }
        hardness(text).or_else(|| potential(text)).or_else(|| Self::product(&factors(&respelled(text))?))
    }

    fn product(factors: &[Factor]) -> Option<Self> {
        let (mut powers, mut size) = (BTreeMap::new(), 1.);
        for (atom, halves) in factors {
            size *= atom.factor.powf(f64::from(*halves) / 2.);
            atom.bases.iter().for_each(|(base, power)| *powers.entry(*base).or_insert(0) += i32::from(*power) * halves);
        }
        powers.retain(|_, halves| *halves != 0);
        let mut dimension = powers.into_iter().map(|(base, halves)| to_the(base, halves)).collect::<Vec<_>>().join(" ");
        if dimension.is_empty() {
            // A mass per mass is no volume per volume, and neither is a plain number.
            dimension = format!("share {:?}", factors.first()?.0.bases);
        }
        let symbol = factors.iter().map(|(atom, halves)| to_the(&atom.symbol, *halves)).collect::<Vec<_>>().join(" ");
        let zero = match symbol.as_str() {
            "°C" => 273.15,
            "°F" => 459.67 * 5. / 9.,
            // Alone, it may be coulombs, a rate of charging, or degrees that lost their ring.
            "C" => return None,
            _ => 0.,
        };
        size.is_normal().then_some(Self { symbol, dimension, factor: size, zero })
    }
}

fn to_the(symbol: &str, halves: i32) -> String {
    match halves {
        2 => symbol.into(),
        _ if halves % 2 == 0 => format!("{symbol}{}", raised(&(halves / 2).to_string())),
        _ => format!("{symbol}{}", raised(&format!("{halves}/2"))),
    }
}

/// Each scale is a dimension of its own.
fn hardness(text: &str) -> Option<Unit> {
    let scale = regex!(r"^(HV|Hv|VHN|HK|HBW?|BHN|HR[A-H]) ?([0-9]+(?:[.,][0-9]+)?(?:/[0-9.]+)*)?$").captures(text)?;
    let name = match &scale[1] {
        "Hv" | "VHN" => "HV",
        "HBW" | "BHN" => "HB",
        name => name,
    };
    Some(Unit::apart(&format!("{name}{}", scale.get(2).map_or("", |load| load.as_str())), name))
}

/// Potentials against different electrodes do not convert.
fn potential(text: &str) -> Option<Unit> {
    let shape = regex!(r"^(m?V)(?: ?\(?(?:vs\.?|versus) ?(?:the )?([^)]+)\)?| ?(RHE|SHE|SCE|NHE|Ag/AgCl))$");
    let found = shape.captures(text)?;
    let (volts, electrode) = (Unit::known(&found[1])?, found.get(2).or(found.get(3))?.as_str().replace('^', ""));
    Some(Unit { symbol: format!("{} vs {electrode}", volts.symbol), dimension: format!("V vs {electrode}"), ..volts })
}

fn respelled(text: &str) -> String {
    let shares = [
        (
            regex!(r"(?i)^(?:(?:wt|weight|mass)[-. ]*(?:%|per ?cent|pct)|% ?\(?(?:wt\.?|w/w|by (?:weight|mass))\)?)"),
            "wt%",
        ),
        (regex!(r"(?i)^(?:(?:at|atom|atomic)[-. ]*(?:%|per ?cent|pct)|% ?at\b\.?)"), "at%"),
        (regex!(r"(?i)^(?:(?:vol|volume)[-. ]*(?:%|per ?cent|pct)|% ?\(?(?:vol\.?|v/v|by volume)\)?)"), "vol%"),
        (regex!(r"(?i)^mole?[-. ]*(?:%|per ?cent|pct)"), "mol%"),
    ];
    if let Some((found, symbol)) = shares.iter().find_map(|(shape, symbol)| Some((shape.find(text)?, symbol))) {
        // What follows a share, as in "20 wt% Pt", names its substance.
        let rest = &text[found.end()..];
        return format!("{symbol}{}", if rest.contains("-1") || rest.starts_with('/') { rest } else { "" });
    }
    let text = regex!(r"(?:° |\bdeg(?:rees?|\.)? )(C|F)(?:elsius|ahrenheit)?\b").replace_all(text, "°$1");
    let text = regex!(r"√ ?m").replace_all(&text, " m^1/2");
    let text = text.replace("per cent", "%").replace(" per ", "/").replace("°K", "K");
    regex!(r"^1 ?/").replace(&text, "/").into()
}

/// All that follows a slash is below it, as "W/m K" means.
fn factors(text: &str) -> Option<Vec<Factor>> {
    let piece = regex!(r"^[ ·.*(]*(/)?[ (]*([\p{L}°%□]+)(?: ?\^?(- ?\^?)?(1/2|3/2|0\.5|[1-4]))?[ )]*");
    let (mut rest, mut is_below, mut factors) = (text, false, Vec::new());
    while !rest.is_empty() {
        let found = piece.captures(rest)?;
        rest = &rest[found[0].len()..];
        is_below |= found.get(1).is_some();
        let is_negative = found.get(3).is_some();
        let halves = match found.get(4).map(|exponent| exponent.as_str()) {
            None => 2,
            Some("1/2" | "0.5") => 1,
            Some("3/2") => 3,
            // Nobody raises a unit to the power 1: a minus was lost.
            Some("1") if !is_negative => return None,
            Some(digit) => 2 * digit.parse::<i32>().ok()?,
        };
        // "mg/cm⁻²" contradicts itself.
        if is_below && is_negative {
            return None;
        }
        let side = if is_below { -1 } else { 1 };
        let atoms = atoms_in(&found[2], is_below || found.get(4).is_some(), is_below || is_negative)?;
        let (last, others) = atoms.split_last()?;
        factors.extend(others.iter().map(|atom| (*atom, 2 * side)));
        factors.push((*last, if is_negative { -halves } else { halves * side }));
    }
    // "50 m V" is millivolts with a stray space, more likely than metres times volts.
    let is_split = matches!(factors[..], [(first, 2), (_, 2), ..] if first.symbol == "m");
    (!is_split).then_some(factors)
}

/// Atoms that are written together, as in "mAhg⁻¹". A word alone is not taken apart, since "mass" would be m·a·s·s.
fn atoms_in(word: &str, is_compound: bool, is_inverse: bool) -> Option<Vec<&'static Atom>> {
    // W/mK has no millikelvin in it, nor m s⁻¹ a millisecond.
    let is_false_friend = is_inverse && ["mK", "ms"].contains(&word);
    if let Some(whole) = atom(word).filter(|_| !is_false_friend) {
        return Some(vec![whole]);
    }
    if word.len() > 12 || !(is_compound || regex!(r"Ω|[oO]hm|^[mk]?Nm$|Pas$").is_match(word)) {
        return None;
    }
    let splits = word.char_indices().skip(1).filter_map(|(index, _)| {
        let first = atom(&word[..index])?;
        Some([vec![first], atoms_in(&word[index..], true, is_inverse)?].concat())
    });
    // Of two readings, "mms" is mm·s.
    splits.collect::<Vec<_>>().into_iter().rev().min_by_key(Vec::len)
}
