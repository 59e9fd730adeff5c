use longarc_text::{Span, Text};

use super::{alignment::Alignment, glyphs};

const FILMS: &str = "The films were 350 mm thick and bound lithium at 1.84 eV, as the steel did.";
const CAPTION: &str = "Figure 2. Hardness of the steel against the depth below its surface.";
const AGEING: &str = "After ageing for two days the conductivity had fallen to 10 S/cm in all samples.";

/// What the last place of `words` in the old text became.
fn carried(old: &str, new: &str, words: &str) -> Option<(String, usize)> {
    let (text, new) = (Text::new(old), Text::new(new));
    let start = text.point_at_byte(old.rfind(words).unwrap()).unwrap();
    let span = Alignment::new(&text, &new).place(Span::new(start, start + words.chars().count()))?;
    Some((new.slice(span).into(), span.start))
}

#[test]
fn a_mark_takes_in_what_a_better_reader_mends() {
    let old = [FILMS, AGEING].join("\n\n");
    let new = old.replace("mm", "μm").replace("1.84", "−1.84").replace("10 S", "10⁻³ S").replace("two days", "twodays");
    for (before, after) in [("350 mm", "350 μm"), ("1.84 eV", "−1.84 eV"), ("10", "10⁻³"), ("two days", "twodays")]
    {
        assert_eq!(carried(&old, &new, before).unwrap().0, after);
    }
}

#[test]
fn a_mark_follows_a_paragraph_that_moved() {
    let (old, new) = ([FILMS, CAPTION, AGEING].join("\n\n"), [CAPTION, AGEING, FILMS].join("\n\n"));
    assert_eq!(carried(&old, &new, "steel"), Some(("steel".into(), CAPTION.find("steel").unwrap())));
    assert_eq!(carried(&old, &new, "lithium").unwrap().1, new.find("lithium").unwrap());
}

#[test]
fn a_mark_on_words_that_are_gone_finds_no_place_even_if_they_stand_elsewhere() {
    let old = [FILMS, CAPTION, AGEING].join("\n\n");
    assert_eq!(carried(&old, &[FILMS, AGEING].join("\n\n"), "steel"), None);
    assert_eq!(carried(&old, &old.replace("lithium", "oxygen"), "lithium"), None);
}

#[test]
fn a_passage_that_gained_a_sentence_is_not_the_same() {
    let same = |new: &str| {
        let (old, new) = (Text::new(FILMS), Text::new(new));
        Alignment::new(&old, &new).same_passage(old.whole(), &[new.whole()]).is_some()
    };
    assert!(same(&FILMS.replace("mm", "μm")));
    assert!(!same(&[FILMS, AGEING].join(" ")));
}

#[test]
fn typed_readings_are_found_again_in_a_new_reading() {
    let (typed, fresh) =
        (Text::new("At −20 °C it was 5 wt% and \u{fffd}."), "At \u{fffd}20 \u{fffd}C it was 5 \u{fffd} and \u{fffd}.");
    let known = glyphs::known_from(&typed, &Text::new(fresh));
    assert_eq!(known, [(3, "−".into()), (7, "°".into()), (19, "wt%".into())].into());
}
