//! Names that may be one. Only the user merges them.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use ts_rs::TS;

use super::{Key, NameClass, Names, element, label_of, spelling};
use crate::PaperFacts;

const SYNONYMS: &[&[&str]] = &[
    &["tensile strength", "ultimate tensile strength", "UTS", "Rm", "ultimate strength"],
    &["yield strength", "yield stress", "YS", "proof stress", "Rp0.2"],
    &["Young's modulus", "elastic modulus", "modulus of elasticity"],
    &["elongation", "elongation at break", "elongation to failure", "elongation at fracture"],
    &["hardness", "Vickers hardness", "microhardness"],
    &["fracture toughness", "KIC", "K1C"],
    &["band gap", "band gap energy", "energy gap", "Eg"],
    &["thermal expansion coefficient", "coefficient of thermal expansion", "CTE", "TEC"],
    &["glass transition temperature", "Tg"],
    &["melting point", "melting temperature", "Tm"],
    &["specific surface area", "BET surface area", "SSA"],
    &["friction coefficient", "coefficient of friction", "COF"],
    &["flexural strength", "bending strength"],
    &["Al2O3", "alumina", "aluminium oxide"],
    &["ZrO2", "zirconia", "zirconium dioxide"],
    &["TiO2", "titania", "titanium dioxide"],
    &["SiO2", "silica", "silicon dioxide"],
    &["CeO2", "ceria", "cerium oxide"],
    &["ZnO", "zinc oxide"],
    &["SiC", "silicon carbide"],
    &["Ti-6Al-4V", "Ti64"],
];

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct NameHint {
    /// The more used of the two.
    pub kept: NameClass,
    pub other: NameClass,
    pub reason: &'static str,
}

impl Names {
    /// The most used first, without pairs that the user has called different.
    pub fn hints<'a>(&self, papers: impl Iterator<Item = &'a PaperFacts>, most: usize) -> Vec<NameHint> {
        let synonyms: HashMap<String, &str> =
            SYNONYMS.iter().flat_map(|names| names.iter().map(|name| (spelling(name), names[0]))).collect();
        let mut alike: BTreeMap<(&str, &str), Vec<&Key>> = BTreeMap::new();
        let mut pairs: Vec<(&Key, &Key, &'static str)> = Vec::new();
        for (root, class) in &self.classes {
            for (key, text) in class.spellings.keys().filter(|(key, _)| !key.contains('@')) {
                let synonym = synonyms.get(&spelling(text)).copied().or(element(text).map(|(_, symbol)| symbol));
                if let Some(synonym) = synonym {
                    alike.entry((label_of(key), synonym)).or_default().push(root);
                }
                let words: Vec<&str> = text.split([' ', '-']).collect();
                let initials: String = words.iter().filter_map(|word| word.chars().next()).collect();
                let short: Key = format!("{}:{}", label_of(key), initials.to_uppercase()).into();
                if let Some((short, _)) = self.classes.get_key_value(self.root(&short)).filter(|_| words.len() > 1) {
                    pairs.push((root, short, "One is the other's initials."));
                }
            }
        }
        for roots in alike.values_mut() {
            roots.sort_by_key(|root| (usize::MAX - self.classes[*root].uses, *root));
            pairs.extend(roots.iter().skip(1).map(|other| (roots[0], *other, "They are known as one thing.")));
        }
        for (one, other) in papers.flat_map(|paper| &paper.aliases) {
            let [one, other] = [one, other].map(|key| self.classes.get_key_value(self.root(key)).map(|found| found.0));
            pairs.extend(one.zip(other).map(|(one, other)| (one, other, "A paper uses both for one thing.")));
        }

        let mut open: BTreeMap<_, &'static str> = BTreeMap::new();
        for (one, other, reason) in pairs {
            let [kept, other] = sorted([one, other].map(|root| (usize::MAX - self.classes[root].uses, root)));
            let [first, second] = sorted([kept.1.to_string(), other.1.to_string()]);
            if first != second && !self.merges.contains_key(&(first, second)) {
                open.insert((kept, other), reason);
            }
        }
        let hint =
            |(((_, kept), (_, other)), reason)| NameHint { kept: self.class(kept), other: self.class(other), reason };
        open.into_iter().take(most).map(hint).collect()
    }
}

fn sorted<T: Ord>(mut pair: [T; 2]) -> [T; 2] {
    pair.sort();
    pair
}
