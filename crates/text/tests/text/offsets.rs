use longarc_text::{About, Block, BlockKind, Document, Span, Text};
use proptest::prelude::*;

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn offsets_convert_both_ways(string in "[a μ⁻🔥\u{301}\r\n]{0,20}") {
        let text = Text::new(string.clone());
        for point in 0..=text.len() {
            let before: String = string.chars().take(point).collect();
            prop_assert_eq!(text.slice(Span::new(0, point)), &before);
            prop_assert_eq!(text.to_utf16(point), before.encode_utf16().count());
            prop_assert_eq!(text.point_at_byte(before.len()), Some(point));
            prop_assert_eq!(text.point_at_utf16(text.to_utf16(point)), Some(point));
        }
        for byte in 0..string.len() + 2 {
            prop_assert_eq!(text.point_at_byte(byte).is_some(), string.is_char_boundary(byte));
        }
    }
}

#[test]
fn a_document_checks_its_spans_when_made_and_when_read() {
    let block = |start, end| Block { span: Span::new(start, end), kind: BlockKind::Paragraph };
    let made = |blocks| Document::new(Text::new("One. Two."), blocks, vec![], About::default());
    assert!(made(vec![block(0, 10)]).unwrap_err().to_string().contains("outside the text"));
    assert!(made(vec![block(0, 6), block(5, 9)]).unwrap_err().to_string().contains("before the one before it"));

    let document = made(vec![block(0, 9)]).unwrap();
    let json = serde_json::to_string(&document).unwrap();
    assert_eq!(serde_json::from_str::<Document>(&json).unwrap(), document);
    assert!(serde_json::from_str::<Document>(&json.replace("One. Two.", "One.")).is_err());
}
