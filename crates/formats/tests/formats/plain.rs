use crate::support::{document, outline};

const CLEAN: &str = "Introduction\n\nThe high-entropy coating was sprayed at 800 °C and then aged in air for 100 h. \
    Its hardness rose to 12 GPa, and the coating did not crack.\n\nNo high-entropy oxide had done so.";

#[test]
fn text_reads_the_same_however_it_was_saved_or_wrapped() {
    let expected = document("a.txt", CLEAN);
    assert_eq!(expected.text().as_str(), CLEAN);
    assert_eq!(outline(&expected)[0], "Heading: Introduction");
    let wrapped = "Introduction\n\nThe high-\nentropy coating was sprayed at 800 °C and then aged in air for\n100 h. Its hardness rose to 12 GPa, and the \
        coat-\ning did not crack.\nNo high-entropy oxide had done so.\n";
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace("\n\n", "\r"),
        format!("\u{feff}{CLEAN}\n"),
        CLEAN.replace(" °C", "\u{a0}℃"),
        wrapped.into(),
    ];
    for variant in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(document("a.txt", variant), expected);
    }
}

#[test]
fn a_sentence_that_ends_with_its_line_does_not_end_a_wrapped_paragraph() {
    let wrapped = "The steel was quenched in oil and tempered at\n600 °C, and its hardness then fell by a third.\nIt did not crack.";
    assert_eq!(document("a.txt", wrapped).blocks().len(), 1);
}

#[test]
fn ligatures_are_spelled_out_and_superscripts_kept() {
    assert_eq!(document("a.txt", "A ﬁlm of TiO₂, 10³ µm wide").text().as_str(), "A film of TiO2, 10³ μm wide");
}
