//! The compositions and conditions that a user asks for in words.

use regex::regex;

use crate::{
    Elements, Quantity, Refusal,
    fact::Condition,
    names::{element, process_noun},
    paper::only,
    samples::Sample,
};

#[derive(Default)]
pub struct Recipe {
    with: Elements,
    without: Vec<Elements>,
    amounts: Vec<(String, Quantity)>,
}

impl Recipe {
    pub fn new(text: &str) -> Result<Self, Refusal> {
        let mut recipe = Self::default();
        for clause in regex!(r"[,;] |[,;]$| and ").split(text).map(str::trim) {
            if let Some((of, amount)) = named_quantity(clause).filter(|(of, _)| !of.is_empty()) {
                let of = of.strip_prefix("has ").unwrap_or(of);
                recipe.amounts.push((symbol(of).unwrap_or(of).into(), amount));
                continue;
            }
            let mut is_denied = false;
            for word in clause.split([' ', ',']).filter(|word| !word.is_empty()) {
                match (word.to_lowercase().as_str(), symbol(word).and_then(element)) {
                    ("has" | "with" | "contains", _) => is_denied = false,
                    ("no" | "not" | "without", _) => is_denied = true,
                    (_, Some((element, _))) if is_denied => recipe.without.push(element),
                    (_, Some((element, _))) => recipe.with = recipe.with | element,
                    _ => {
                        return Err(Refusal::new(format!(
                            "“{word}” is no element. Try “has Ti, no Co” or “Mg > 0.5 wt%”."
                        )));
                    }
                }
            }
        }
        Ok(recipe)
    }

    pub fn is_empty(&self) -> bool {
        self.with.is_empty() && self.without.is_empty() && self.amounts.is_empty()
    }

    /// A material whose elements are unknown is not known to lack one.
    pub fn fits(&self, elements: Elements, sample: Option<&Sample>) -> bool {
        let has_amount = |(of, wanted): &(String, Quantity)| {
            let mut shares = sample.iter().flat_map(|sample| sample.card.composition.iter().zip(&sample.amounts));
            shares.any(|(share, amount)| {
                share.of.eq_ignore_ascii_case(of) && amount.as_ref().is_some_and(|amount| meets(amount, wanted))
            })
        };
        let lacks = |element: &Elements| !elements.is_empty() && !elements.contains(*element);
        elements.contains(self.with) && self.without.iter().all(lacks) && self.amounts.iter().all(has_amount)
    }
}

/// An element's symbol, however it was typed.
fn symbol(word: &str) -> Option<&'static str> {
    let (first, rest) = word.split_at_checked(1)?;
    element(&format!("{}{}", first.to_uppercase(), rest.to_lowercase())).map(|(_, symbol)| symbol)
}

/// A wanted amount without a unit, or in plain per cent, is one in the unit at hand.
fn meets(amount: &Quantity, wanted: &Quantity) -> bool {
    match wanted.unit.symbol.as_str() {
        "" => amount.meets(&Quantity { unit: amount.unit.clone(), ..wanted.clone() }),
        "%" if amount.unit.symbol.ends_with('%') => {
            amount.meets(&Quantity { unit: amount.unit.clone(), ..wanted.clone() })
        }
        _ => amount.meets(wanted),
    }
}

/// "Mg above 0.5 wt%" as its name, which may be empty, and its quantity.
fn named_quantity(clause: &str) -> Option<(&str, Quantity)> {
    let starts = clause.match_indices([' ', '<', '>', '≤', '≥', '=']).map(|(index, _)| index);
    [0].into_iter()
        .chain(starts)
        .find_map(|start| only(&clause[start..]).map(|wanted| (clause[..start].trim(), wanted)))
}

pub struct Conditions(Vec<(String, Quantity)>);

impl Conditions {
    pub fn new(text: &str) -> Result<Self, Refusal> {
        let clause = |clause: &str| {
            let unclear = || Refusal::new(format!("“{clause}” is no condition. Try “700–900 °C” or “ageing > 2 h”."));
            let (name, wanted) = named_quantity(clause).ok_or_else(unclear)?;
            Ok((process_noun(name.trim_end_matches(" at").trim_end_matches(" for")).to_lowercase(), wanted))
        };
        let clauses = regex!(r"[,;] ").split(text).map(str::trim).filter(|clause| !clause.is_empty());
        Ok(Self(clauses.map(clause).collect::<Result<_, _>>()?))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn fit<'a>(&self, conditions: impl Iterator<Item = &'a Condition> + Clone) -> bool {
        self.0.iter().all(|(name, wanted)| {
            conditions.clone().any(|it| {
                (name == "at" || it.name.contains(name)) && it.quantity.as_ref().is_some_and(|it| meets(it, wanted))
            })
        })
    }
}
