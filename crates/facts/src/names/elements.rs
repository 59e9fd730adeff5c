//! The elements that a name speaks of, by formula or in words.

use std::{
    collections::{HashMap, HashSet},
    ops::BitOr,
    sync::LazyLock,
};

use regex::regex;
use serde::{Deserialize, Serialize};

const TABLE: &str = "H hydrogen He helium Li lithium Be beryllium B boron C carbon N nitrogen O oxygen F fluorine Ne neon \
    Na sodium Mg magnesium Al aluminium Si silicon P phosphorus S sulfur Cl chlorine Ar argon K potassium Ca calcium \
    Sc scandium Ti titanium V vanadium Cr chromium Mn manganese Fe iron Co cobalt Ni nickel Cu copper Zn zinc Ga gallium \
    Ge germanium As arsenic Se selenium Br bromine Kr krypton Rb rubidium Sr strontium Y yttrium Zr zirconium Nb niobium \
    Mo molybdenum Tc technetium Ru ruthenium Rh rhodium Pd palladium Ag silver Cd cadmium In indium Sn tin Sb antimony \
    Te tellurium I iodine Xe xenon Cs caesium Ba barium La lanthanum Ce cerium Pr praseodymium Nd neodymium \
    Pm promethium Sm samarium Eu europium Gd gadolinium Tb terbium Dy dysprosium Ho holmium Er erbium Tm thulium \
    Yb ytterbium Lu lutetium Hf hafnium Ta tantalum W tungsten Re rhenium Os osmium Ir iridium Pt platinum Au gold \
    Hg mercury Tl thallium Pb lead Bi bismuth Po polonium Ra radium Th thorium U uranium Np neptunium Pu plutonium \
    Am americium";

#[rustfmt::skip]
const WORDS: &[(&str, &str)] = &[
    ("aluminum", "Al"), ("sulphur", "S"), ("cesium", "Cs"), ("steel", "Fe"), ("brass", "CuZn"), ("graphene", "C"),
    ("graphite", "C"), ("diamond", "C"), ("alumina", "AlO"), ("sapphire", "AlO"), ("zirconia", "ZrO"), ("silica", "SiO"),
    ("titania", "TiO"), ("yttria", "YO"), ("ceria", "CeO"), ("magnesia", "MgO"), ("hafnia", "HfO"), ("oxide", "O"),
    ("dioxide", "O"), ("carbide", "C"), ("nitride", "N"), ("boride", "B"), ("sulfide", "S"), ("sulphide", "S"),
    ("fluoride", "F"), ("chloride", "Cl"), ("iodide", "I"), ("hydride", "H"), ("phosphate", "PO"), ("titanate", "TiO"),
];

/// Capitals alone are an abbreviation, as PVC and YBCO are, unless they are one of these.
const PLAIN_FORMULAS: &[&str] = &["BN", "CO", "HF", "KI", "KF", "KOH", "NO", "VC", "VN", "WC", "WN", "YN"];
const MOLECULES: &[&str] = &["H2", "N2", "O2", "O3", "F2", "I2", "C60", "S8"];

/// A set of elements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Elements(u128);

fn table() -> impl Iterator<Item = (Elements, &'static str, &'static str)> {
    let mut words = TABLE.split_whitespace();
    (0..).map_while(move |place| Some((Elements(1 << place), words.next()?, words.next()?)))
}

/// By symbol, and by name.
static KNOWN: LazyLock<HashMap<&str, (Elements, &str)>> = LazyLock::new(|| {
    table().flat_map(|(element, symbol, name)| [symbol, name].map(|word| (word, (element, symbol)))).collect()
});

/// An element and its symbol, from the symbol or its name.
pub fn element(word: &str) -> Option<(Elements, &'static str)> {
    KNOWN.get(word).or_else(|| KNOWN.get(word.to_ascii_lowercase().as_str())).copied()
}

impl Elements {
    pub fn of(name: &str) -> Self {
        let is_break = |sign: char| sign.is_whitespace() || "-–−/@:,;+·".contains(sign);
        let parts = || name.split(is_break).filter(|it| !it.is_empty());
        // A lone capital is an element in "Pt/C", but not in "sample B" or "X-ray".
        let trusts_capitals =
            name.len() == 1 || (!name.contains(' ') && parts().any(|part| formula(part, false).is_some()));
        let read = |part: &str| formula(part, trusts_capitals).or_else(|| word(part));
        let denied: HashSet<&str> =
            name.match_indices("-free").filter_map(|(end, _)| name[..end].rsplit(is_break).next()).collect();
        parts().filter(|part| !denied.contains(part)).filter_map(read).fold(Self::default(), BitOr::bitor)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    pub fn symbols(self) -> Vec<&'static str> {
        table().filter(|(element, ..)| self.contains(*element)).map(|(_, symbol, _)| symbol).collect()
    }
}

impl BitOr for Elements {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

fn word(part: &str) -> Option<Elements> {
    let word = part.trim_matches(['(', ')']).to_lowercase();
    let known = WORDS.iter().find(|(known, _)| *known == word || word.strip_suffix('s') == Some(known));
    known.and_then(|(_, formula)| symbols_in(formula)).or_else(|| Some(element(&word)?.0))
}

fn formula(part: &str, trusts_capitals: bool) -> Option<Elements> {
    let bare = part.trim_matches(['(', ')']);
    let is_plausible = match bare {
        _ if MOLECULES.contains(&bare) || PLAIN_FORMULAS.contains(&bare) => true,
        _ if regex!(r"^[0-9.]*[A-Z]$").is_match(bare) => trusts_capitals,
        // Abbreviations with their plurals, and grades such as S355, H13 and SS316.
        _ => !regex!(r"^[0-9]*[A-Z]{2,}s?$|^[A-Z][0-9]+$|^[A-Z]+[0-9]{3}").is_match(bare),
    };
    symbols_in(bare).filter(|_| is_plausible)
}

fn symbols_in(formula: &str) -> Option<Elements> {
    let (mut found, mut rest) = (Elements::default(), formula);
    while let Some(next) = rest.chars().next() {
        let symbol = |length: usize| KNOWN.get(rest.get(..length)?).copied();
        match symbol(2).or_else(|| symbol(1)) {
            Some((element, symbol)) => (found, rest) = (found | element, &rest[symbol.len()..]),
            None if next.is_numeric() || ".()[]xyzδ±⁺⁻".contains(next) => rest = &rest[next.len_utf8()..],
            None => return None,
        }
    }
    (!found.is_empty()).then_some(found)
}
