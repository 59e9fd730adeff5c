//! The units that others are built from.

use std::{collections::HashMap, sync::LazyLock};

/// Powers of base dimensions. Besides SI's, a base is anything that converts to nothing else.
pub type Bases = &'static [(&'static str, i8)];

#[derive(Clone)]
pub struct Atom {
    pub symbol: String,
    pub factor: f64,
    pub bases: Bases,
}

const LENGTH: Bases = &[("m", 1)];
const MASS: Bases = &[("kg", 1)];
const TIME: Bases = &[("s", 1)];
const HEAT: Bases = &[("K", 1)];
const FORCE: Bases = &[("kg", 1), ("m", 1), ("s", -2)];
const PRESSURE: Bases = &[("kg", 1), ("m", -1), ("s", -2)];
const ENERGY: Bases = &[("kg", 1), ("m", 2), ("s", -2)];
const CHARGE: Bases = &[("A", 1), ("s", 1)];
const ANGLE: Bases = &[("°", 1)];
const GAUGE: Bases = &[("gauge pressure", 1)];
const FLOW: Bases = &[("standard flow", 1)];
const ELECTRONVOLT: f64 = 1.602176634e-19;

/// Spellings, of which the first is the symbol; the prefixes that it takes; its size in base units; its dimension.
#[rustfmt::skip]
const ATOMS: &[(&str, &str, f64, Bases)] = &[
    ("m metre metres meter meters", "fpnμmcdk", 1., LENGTH),
    ("μm micron microns", "", 1e-6, LENGTH),
    ("Å angstrom angstroms", "", 1e-10, LENGTH),
    ("inch inches", "", 0.0254, LENGTH),
    ("g gram grams", "pnμmk", 1e-3, MASS),
    ("s sec second seconds", "fpnμm", 1., TIME),
    ("min mins minute minutes", "", 60., TIME),
    ("h hr hrs hour hours", "", 3600., TIME),
    ("d day days", "", 86400., TIME),
    ("weeks week", "", 604800., TIME),
    ("months month", "", 2629800., TIME),
    ("years year yr", "", 31557600., TIME),
    ("K kelvin", "m", 1., HEAT),
    ("°C oC degC", "", 1., HEAT),
    ("°F", "", 5. / 9., HEAT),
    ("A amp amps", "fpnμmkM", 1., &[("A", 1)]),
    ("mol mole moles", "nμmk", 1., &[("mol", 1)]),
    ("M", "nμm", 1e3, &[("m", -3), ("mol", 1)]),
    ("L l litre litres liter liters", "nμmd", 1e-3, &[("m", 3)]),
    ("cc", "", 1e-6, &[("m", 3)]),
    ("Hz hertz", "μmkMGT", 1., &[("s", -1)]),
    ("kHz KHz", "", 1e3, &[("s", -1)]),
    ("N", "pnμmckM", 1., FORCE),
    ("gf", "k", 9.80665e-3, FORCE),
    ("Pa", "μmhkMGT", 1., PRESSURE),
    ("kPa KPa", "", 1e3, PRESSURE),
    ("MPa Mpa", "", 1e6, PRESSURE),
    ("GPa Gpa", "", 1e9, PRESSURE),
    ("bar bars bara", "μmk", 1e5, PRESSURE),
    ("atm", "", 101325., PRESSURE),
    ("Torr torr", "m", 101325. / 760., PRESSURE),
    ("psi", "", 6894.757293168, PRESSURE),
    ("ksi", "", 6894757.293168, PRESSURE),
    ("Pag", "kM", 1., GAUGE),
    ("barg", "", 1e5, GAUGE),
    ("psig", "", 6894.757293168, GAUGE),
    ("J joule joules", "fpnμmkMG", 1., ENERGY),
    ("eV", "μmkMG", ELECTRONVOLT, ENERGY),
    ("Ry", "m", 13.605693122994 * ELECTRONVOLT, ENERGY),
    ("cal", "k", 4.184, ENERGY),
    ("Wh", "μmkMG", 3600., ENERGY),
    ("W watt watts", "pnμmkMG", 1., &[("kg", 1), ("m", 2), ("s", -3)]),
    ("C", "pnμm", 1., CHARGE),
    ("Ah", "μm", 3600., CHARGE),
    ("V volt volts", "nμmkMG", 1., &[("A", -1), ("kg", 1), ("m", 2), ("s", -3)]),
    ("Ω ohm Ohm ohms Ohms", "nμmkMG", 1., &[("A", -2), ("kg", 1), ("m", 2), ("s", -3)]),
    ("S", "nμmkM", 1., &[("A", 2), ("kg", -1), ("m", -2), ("s", 3)]),
    ("F", "fpnμm", 1., &[("A", 2), ("kg", -1), ("m", -2), ("s", 4)]),
    ("H", "nμm", 1., &[("A", -2), ("kg", 1), ("m", 2), ("s", -2)]),
    ("T tesla", "nμm", 1., &[("A", -1), ("kg", 1), ("s", -2)]),
    ("Oe", "k", 1e3 / (4. * std::f64::consts::PI), &[("A", 1), ("m", -1)]),
    ("emu", "", 1e-3, &[("A", 1), ("m", 2)]),
    ("cP", "", 1e-3, &[("kg", 1), ("m", -1), ("s", -1)]),
    ("Da", "kM", 1e-3, &[("kg", 1), ("mol", -1)]),
    ("° deg degree degrees", "", 1., ANGLE),
    ("rad", "μm", 180. / std::f64::consts::PI, ANGLE),
    ("arcsec", "", 1. / 3600., ANGLE),
    ("rpm RPM", "", 1., &[("rpm", 1)]),
    ("sccm", "", 1., FLOW),
    ("slm slpm", "", 1e3, FLOW),
    ("% percent", "", 1e-2, &[]),
    ("ppm", "", 1e-6, &[]),
    ("ppb", "", 1e-9, &[]),
    ("wt%", "", 1., &[("wt%", 1)]),
    ("at%", "", 1., &[("at%", 1)]),
    ("vol%", "", 1., &[("vol%", 1)]),
    ("mol%", "", 1., &[("mol%", 1)]),
    ("eq", "m", 1., &[("eq", 1)]),
    ("dec decade", "", 1., &[("dec", 1)]),
    ("sq □ square", "", 1., &[("sq", 1)]),
    ("cycles cycle", "", 1., &[("cycles", 1)]),
    ("atom atoms", "", 1., &[("atom", 1)]),
    ("dpa", "", 1., &[("dpa", 1)]),
    ("dB", "", 1., &[("dB", 1)]),
    ("pH", "", 1., &[("pH", 1)]),
];

/// A prefix, its name, and its factor.
#[rustfmt::skip]
const PREFIXES: &[(char, &str, f64)] = &[
    ('f', "femto", 1e-15), ('p', "pico", 1e-12), ('n', "nano", 1e-9), ('μ', "micro", 1e-6), ('m', "milli", 1e-3),
    ('c', "centi", 1e-2), ('d', "deci", 1e-1), ('h', "hecto", 1e2), ('k', "kilo", 1e3), ('M', "mega", 1e6),
    ('G', "giga", 1e9), ('T', "tera", 1e12),
];

static BY_SPELLING: LazyLock<HashMap<String, Atom>> = LazyLock::new(|| {
    let mut atoms = HashMap::new();
    for &(spellings, prefixes, factor, bases) in ATOMS {
        let symbol = spellings.split(' ').next().unwrap_or_default();
        for spelling in spellings.split(' ') {
            atoms.insert(spelling.into(), Atom { symbol: symbol.into(), factor, bases });
            for &(prefix, name, scale) in PREFIXES.iter().filter(|prefix| prefixes.contains(prefix.0)) {
                let atom = Atom { symbol: format!("{prefix}{symbol}"), factor: factor * scale, bases };
                let typed = if prefix == 'μ' { 'u' } else { prefix };
                for start in [prefix.to_string(), typed.to_string(), name.into()] {
                    atoms.entry(start + spelling).or_insert_with(|| atom.clone());
                }
            }
        }
    }
    atoms
});

pub fn atom(spelling: &str) -> Option<&'static Atom> {
    BY_SPELLING.get(spelling)
}
