use proptest::prelude::*;

use crate::{
    made_pdf::{column, line, pdf, with_trailer},
    support::{read, refusal, seeded, zipped},
};

#[test]
fn each_refusal_names_its_cause() {
    let page = [line(50, 200, "The steel was hardened in oil.")];
    let key = "(0123456789abcdef0123456789abcdef)";
    let locked = with_trailer(&page, &format!("/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>"));
    let word = zipped(&[("word/document.xml", "<document/>")]);
    let cases: Vec<(&str, Vec<u8>, &str)> = vec![
        ("a.pdf", vec![], "is empty"),
        ("a.txt", " \r\n".into(), "is empty"),
        ("a.png", "x".into(), "does not read this kind"),
        ("a.txt", b"800 \xb0C".into(), "not UTF-8"),
        ("a.pdf", pdf(&["/Scan Do"]), "is a scan"),
        ("a.pdf", pdf(&[""]), "holds no text"),
        ("a.pdf", pdf(&["BT /Nameless 10 Tf 50 600 Td (xxxx) Tj ET"]), "do not say which letters"),
        ("a.pdf", locked, "locked with a password"),
        ("a.pdf", pdf(&page)[..60].into(), "cut off"),
        ("a.pdf", pdf(&[""; 5001]), "limit of 5000 pages"),
        ("a.pdf", "<!DOCTYPE html><p>Sign in".into(), "named .pdf, but it holds a web page"),
        ("a.txt", pdf(&page), "named .txt, but it holds a PDF"),
        ("a.docx", b"\xd0\xcf\x11\xe0".into(), "locked with a password"),
        ("a.docx", word[..word.len() / 2].into(), "cut off"),
        ("a.docx", zipped(&[("other.xml", "")]), "no Word document"),
        ("a.docx", word, "holds no text"),
        ("a.xml", "<article><body><p>The st".into(), "cut off"),
        ("a.xml", "<article>\n<p></q></article>".into(), "line 2"),
        ("a.xml", "<recipe/>".into(), "of no kind"),
        ("a.xml", "<p>".repeat(100_000).into(), "nested more than"),
        ("a.html", "<div>".repeat(300).into(), "nested more than"),
        ("a.html", "<div>".repeat(100_000).into(), "nested more than"),
        ("a.csv", "x,y\n1,2\n".into(), "no column holds"),
        ("a.csv", "id,text\n1,Fine.\n2,\"Open\n3,Lost.\n".into(), "line 3: a quotation mark"),
        ("a.ris", "TY  - JOUR\nTI  - Steel\nER  - \n".into(), "no record has an abstract"),
        ("a.bib", "@article{a,\n abstract = {Open".into(), "line 1: this entry's braces"),
        ("a.txt", vec![b'x'; (100 << 20) + 1], "limit of 100 MB"),
    ];
    for (name, content, cause) in cases {
        let message = refusal(name, content);
        assert!(message.contains(cause), "{name}: `{message}` lacks `{cause}`");
    }
}

#[test]
fn a_pdf_that_is_cut_off_keeps_its_first_pages_and_says_so() {
    let whole = pdf(&[line(50, 200, "The steel was hardened in oil."), line(50, 200, "It was then tempered.")]);
    let second_page = whole.windows(7).position(|window| window == b"9 0 obj").unwrap();
    let reading = read("a.pdf", &whole[..second_page]);
    assert_eq!(reading.documents[0].document.text().as_str(), "The steel was hardened in oil.");
    assert!(reading.warnings[0].contains("cut off"));
}

#[test]
fn two_accents_over_one_another_are_text_like_any_other() {
    let page = line(50, 200, "The steel was hardened in oil.") + "BT /Accents 10 Tf 50 400 Td [(a) 333 (b)] TJ ET";
    assert!(read("a.pdf", pdf(&[page])).documents[0].document.text().as_str().contains("ˆˇ"));
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A panic is caught and reported as broken rules, so that message must never be the outcome here.
    #[test]
    fn no_arrangement_of_text_on_a_page_is_a_fault(
        lines in prop::collection::vec((0..600_u32, 0..800_u32, "[A-Za-z0-9 .,-]{0,40}"), 1..40),
    ) {
        let page: String = lines.iter().map(|(x, y, text)| column(*x, *y % 700, &[text, text])).collect();
        let outcome = longarc_formats::read("a.pdf".as_ref(), &pdf(&[page])).map(drop);
        prop_assert!(matches!(outcome, Ok(()) | Err(longarc_formats::FormatError::NoText)), "{outcome:?}");
    }

    #[test]
    fn no_mixture_of_markup_is_a_fault(
        name in prop::sample::select(&["a.html", "a.md", "a.txt", "a.csv", "a.bib", "a.ris"][..]),
        source in r#"(<sup>|</sup>|<sub>|<a href='#ref1'>|</a>|<td>|<table>|<p>|@a\{|abstract=|TY  - |AB  - |[-−,;"{}$^\\\n .0-9aé\u{ad}\[\]]){1,60}"#,
    ) {
        let outcome = longarc_formats::read(name.as_ref(), source.as_bytes()).map(drop);
        prop_assert!(!matches!(outcome, Err(longarc_formats::FormatError::Damaged(_) | longarc_formats::FormatError::Document(_))), "{outcome:?}");
    }
}
