use std::{env, fs, path::Path};

use longarc_facts::{Quantity, Unit, quantities, quantities_at};
use longarc_text::{Span, Text};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::span;

fn shown(found: &[Quantity]) -> String {
    let show = |it: &Quantity| format!("{it}{}", if it.unit.is_known() { "" } else { "?" });
    found.iter().map(show).collect::<Vec<_>>().join("; ")
}

/// Each line is a phrase, " => ", and what it should give.
#[track_caller]
fn check(cases: &str, read: impl Fn(&str) -> String) {
    let cases = cases.lines().filter_map(|line| line.trim().split_once(" =>"));
    let wrong = cases.filter(|(phrase, expected)| read(phrase) != expected.trim());
    assert_eq!(wrong.map(|(phrase, _)| format!("{phrase} => {}", read(phrase))).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn phrases_give_their_numbers() {
    let cases = "
        110 ± 2 HV1 => 110 ± 2 HV1
        (2.4 ± 0.2) × 10¹⁸ cm⁻³ => (2.4 ± 0.2) × 10¹⁸ cm⁻³
        2.4 ± 0.2 × 10¹⁸ cm⁻³ => (2.4 ± 0.2) × 10¹⁸ cm⁻³
        1.5×1018cm-3 => 1.5 × 10¹⁸ cm⁻³
        4–6 × 10 10  cm −2  eV −1 => 4 × 10¹⁰–6 × 10¹⁰ cm⁻² eV⁻¹
        10⁻³ S/cm => 0.001 S cm⁻¹
        10−3 S/cm => 0.001 S cm⁻¹
        10⁻²–10⁵ Hz => 0.01–100000 Hz
        1.2e-5 mbar => 1.2 × 10⁻⁵ mbar
        10–20 nm => 10–20 nm
        10 Hz–1 MHz => 10–1000000 Hz
        from −40 °C to 85 °C => −40 to 85 °C
        between 5 and 7 wt.% => 5–7 wt%
        −1.84 eV => −1.84 eV
        about 3 at. % => ≈3 at%
        less than 5 µm => <5 μm
        above ∼5 nm => >5 nm
        1 A cm−2 or more => ≥1 A cm⁻²
        1, 2, and 3 ◦C => 1 °C; 2 °C; 3 °C
        5 × 5 × 2 mm3 => 5 mm; 5 mm; 2 mm
        12,000 cycles => 12000 cycles
        12 000 rpm => 12000 rpm
        0,125 mm => 0.125 mm
        5.431(2) Å => 5.431 ± 0.002 Å
        200 MPa ± 5% => 200 ± 10 MPa
        room temperature => ≈25 °C
        RT to 500 °C => ≈25–500 °C
        150 mAhg-1 => 150 mAh g⁻¹
        3.2 MPa·m¹ᐟ² => 3.2 MPa m¹ᐟ²
        3.2 MPa√m => 3.2 MPa m¹ᐟ²
        1.1 W/mK => 1.1 W m⁻¹ K⁻¹
        81.67 Ks⁻¹ => 81.67 K s⁻¹
        1.23 V vs. RHE => 1.23 V vs RHE
        HRC 58 => 58 HRC
        pH 7 => 7 pH
        pH 0–7 => 0–7 pH
        2 million cycles => 2000000 cycles
        5 laser pulses => 5 laser pulses?
        40 m2 g 1 => 40 m2 g 1?
        5 mg/cm−2 => 5 mg/cm-2?
        80 C => 80 C?
        100 to 105 °C => 100–105 °C
        1 to 100 Hz => 1–100 Hz
        100 to 105 Hz =>
        105 to 1Hz =>
        (1e+308) × 10⁵ m =>
        1014 cm-3 =>
        100,200,300 K =>
        6005A =>
        1:23 V =>
        1 and 2 × 10⁵ Hz =>
        \u{fffd}1.84 eV =>
        martensite =>";
    check(cases, |phrase| shown(&quantities(phrase)));
}

#[test]
fn the_words_around_a_mark_count() {
    let cases = "
        It rose by [50 °C]. => by 50 °C
        It rose by about [50 °C]. => by ≈50 °C
        It was [50 °C] higher than before. => by 50 °C
        It was reduced by [5%]. => by 5%
        It was probed by [5 keV] electrons. => 5 keV
        It was heated up to [700 °C]. => 700 °C
        A quench, followed by [2 h] of ageing. => 2 h
        It is approximately [5 μm] thick. => ≈5 μm
        It lies at −[1.84 eV]. => −1.84 eV
        It lies at \u{fffd}[1.84 eV]. =>
        It was 1.[84 eV]. =>
        Its toughness was [2.4 MPa]√m. => 2.4 MPa m¹ᐟ²
        It gave [150 mAh] g⁻¹ at first. => 150 mAh g⁻¹
        It drew [20 mA]/cm2, and no more. => 20 mA cm⁻²
        It lay at [300 cm]⁻¹. => 300 cm⁻¹
        It was fired at [900 °C]/air. => 900 °C
        It was fired at [900 °C]/2 h. => 900 °C
        It took [3 h] in all. => 3 h
        They had [1], 2 and 3 W m⁻¹ K⁻¹ in air. => 1 W m⁻¹ K⁻¹";
    check(cases, |sentence| {
        let Span { start, .. } = span(sentence, "[");
        let marked = Span::new(start, span(sentence, "]").start - 1);
        shown(&quantities_at(&Text::new(sentence.replace(['[', ']'], "")), marked))
    });
}

#[test]
fn units_convert_within_a_dimension_only() {
    let cases = "
        1.2 GPa in MPa => 1200 MPa
        500 N/mm2 in MPa => 500 MPa
        50 ± 2 °C in K => 323.15 ± 2 K
        by 50 °C in K => by 50 K
        212 °F in °C => 100 °C
        10 °C/min in K/s => 0.1666667 K s⁻¹
        1 mAh g⁻¹ in C/kg => 3600 C kg⁻¹
        11 ppm/K in 1/K => 1.1 × 10⁻⁵ K⁻¹
        110 HV1 in HV => 110 HV
        110 HV1 in HV10 =>
        58 HRC in HV =>
        600 HV in GPa =>
        5 wt% in at% =>
        5 wt% in % =>
        1 V vs. RHE in V =>";
    check(cases, |case| {
        let (phrase, unit) = case.split_once(" in ").unwrap();
        shown(quantities(phrase)[0].to(&Unit::new(unit)).as_slice())
    });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_without_a_panic(phrase in "([0-9]{1,3}|[-–×±~<(),./ e⁻³°%é]|10| to | and |mm|HV|K){0,14}") {
        prop_assert!(quantities(&phrase).iter().all(|quantity| quantity.number.is_finite()));
    }

    #[test]
    fn what_is_shown_reads_back(digits in -9999..9999, power in -20..20, unit in "|MPa|°C|W/mK|wt%|HV1") {
        let first = quantities(&format!("{digits}e{power:+} {unit}"));
        prop_assert_eq!(first.len(), 1);
        prop_assert_eq!(quantities(&first[0].to_string()), first);
    }
}

/// `SPLIT=dev` reads another split, and `SHOW=1` prints each reading.
#[test]
fn nineteen_in_twenty_real_values_parse() {
    let split = env::var("SPLIT").unwrap_or("test".into());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../../shared/data/corpora/mulms/{split}.jsonl"));
    let Ok(corpus) = fs::read_to_string(path) else { return eprintln!("skipped: there is no ../shared/data") };
    let (mut all, mut parsed, mut known) = (0, 0, 0);
    for line in corpus.lines() {
        let document: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = Text::new(document["text"].as_str().unwrap());
        for entity in document["entities"].as_array().unwrap().iter().filter(|entity| entity["label"] == "VALUE") {
            let [start, end] = ["start", "end"].map(|edge| entity[edge].as_u64().unwrap() as usize);
            let (phrase, found) = (text.slice(Span::new(start, end)), quantities_at(&text, Span::new(start, end)));
            if phrase.contains(|sign: char| sign.is_ascii_digit()) {
                all += 1;
                parsed += usize::from(!found.is_empty());
                known += usize::from(!found.is_empty() && found.iter().all(|quantity| quantity.unit.is_known()));
                if env::var_os("SHOW").is_some() {
                    let [before, after] = [(start.saturating_sub(20), start), (end, end + 12)]
                        .map(|(from, to)| text.slice(Span::new(from, to)));
                    println!("{}", format!("{before}⟦{phrase}⟧{after} => {}", shown(&found)).replace('\n', " "));
                }
            }
        }
    }
    println!("Of {all} values, {parsed} parse, {known} of them with a known unit or none.");
    assert!(parsed * 100 >= all * 95);
}
