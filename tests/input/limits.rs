//! Each stated limit, just below and just above. The large ones take minutes, and run with `--ignored`.
#![cfg(unix)]

use std::{
    fs::{self, File},
    process::{Command, Stdio},
};

use longarc_facts::quantities;
use longarc_text::{Text, sentences};
use tempfile::TempDir;

use crate::seeds::{Seed, zipped};

const MB: usize = 1 << 20;
const SENTENCE: &str = "The steel was quenched in oil at 800 °C, and its hardness rose to 12 GPa. ";

/// What the command prints about a file, and whether it read it. The system ends either of its processes after so many
/// seconds of processor time, or at so many gigabytes of data.
fn convert(name: &str, write: impl FnOnce(&std::path::Path), seconds: usize, gigabytes: usize) -> (bool, String) {
    let folder = TempDir::new().unwrap();
    write(&folder.path().join(name));
    let capped = format!("ulimit -t {seconds} && ulimit -d {} && exec \"$@\"", gigabytes << 20);
    let mut command = Command::new("sh");
    command.args(["-c", &capped, "sh", env!("CARGO_BIN_EXE_longarc"), "convert", name]).current_dir(&folder);
    let ran = command.stdout(Stdio::null()).output().unwrap();
    (ran.status.success(), format!("{}: {}", ran.status, String::from_utf8_lossy(&ran.stderr)))
}

#[track_caller]
fn assert_is_read(name: &str, content: impl AsRef<[u8]>, gigabytes: usize) -> String {
    let (is_read, messages) = convert(name, |path| fs::write(path, content).unwrap(), 60, gigabytes);
    assert!(is_read, "{name}: {messages}");
    messages
}

#[track_caller]
fn assert_is_refused(name: &str, content: impl AsRef<[u8]>, gigabytes: usize, limit: &str) {
    let (is_read, messages) = convert(name, |path| fs::write(path, content).unwrap(), 30, gigabytes);
    assert!(!is_read && messages.contains(limit), "{name}: {messages}");
}

/// As many items as fit, then white space, to just this size.
fn filled(opening: &str, item: &str, closing: &str, size: usize) -> String {
    let room = size - opening.len() - closing.len();
    [opening, &item.repeat(room / item.len()), &" ".repeat(room % item.len()), closing].concat()
}

/// Its pages all draw `content`. `objects` are numbered from 5.
fn pdf(pages: usize, resources: &str, content: &str, objects: &[Vec<u8>]) -> Vec<u8> {
    let first_page = 5 + objects.len();
    let kids: String = (first_page..first_page + pages).map(|number| format!("{number} 0 R ")).collect();
    let opening = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        format!("<</Type/Pages/MediaBox[0 0 600 800]/Resources 3 0 R/Count {pages}/Kids[{kids}]>>").into(),
        format!("<<{resources}>>").into(),
        stream("", content.as_bytes()),
    ];
    let page = b"<</Type/Page/Parent 2 0 R/Contents 4 0 R>>".to_vec();
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::from("0000000000 65535 f \n"));
    for (number, object) in (1..).zip(opening.iter().chain(objects).chain(std::iter::repeat_n(&page, pages))) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (first_page + pages, file.len());
    file.extend(
        format!("xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF").bytes(),
    );
    file
}

fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

const TIMES: &str = "/Font<</R<</Subtype/Type1/BaseFont/Times-Roman>>>>";
/// Six instructions.
const LINE: &str = "BT /R 10 Tf 12 TL 50 680 Td (The steel was hardened.) Tj ET ";

fn text_of(name: &str, content: impl AsRef<[u8]>) -> Option<String> {
    Some(longarc_formats::read(name.as_ref(), content.as_ref()).ok()?.documents[0].document.text().as_str().into())
}

#[test]
fn a_file_past_its_size_is_refused_unread() {
    for (name, megabytes) in [("a.txt", 100), ("a.xml", 100), ("a.pdf", 1024), ("a.docx", 1024), ("a.jsonl", 1024)] {
        let size = (megabytes * MB + 1) as u64;
        let (is_read, messages) = convert(name, |path| File::create(path).unwrap().set_len(size).unwrap(), 2, 1);
        assert!(!is_read && messages.contains(&format!("{name}: the file is past the limit of {megabytes} MB")));
    }
}

#[test]
fn elements_nest_200_deep() {
    let xml = |depth: usize| {
        format!("<article><body>{}Steel.{}</body></article>", "<p>".repeat(depth - 2), "</p>".repeat(depth - 2))
    };
    let html = |depth: usize| format!("<html><body>{}Steel.", "<div>".repeat(depth - 2));
    for (name, below, above) in [("a.xml", xml(200), xml(201)), ("a.html", html(200), html(201))] {
        assert_is_read(name, below, 2);
        assert_is_refused(name, above, 2, "nested more than 200 deep");
    }
}

#[test]
fn forms_in_a_pdf_nest_12_deep() {
    let nested = |depth: usize| {
        let calls = |index: usize| format!("{TIMES}/XObject<</F {} 0 R>>", 5 + index);
        let form = |index: usize| {
            let content = if index == depth { LINE } else { "/F Do" };
            stream(&format!("/Subtype/Form/Resources<<{}>>", calls(index)), content.as_bytes())
        };
        pdf(1, &calls(0), "/F Do", &(1..=depth).map(form).collect::<Vec<_>>())
    };
    assert_is_read("a.pdf", nested(12), 2);
    assert_is_refused("a.pdf", nested(13), 2, "damaged");
}

#[test]
fn a_sheet_has_its_header_in_30_rows_and_its_text_in_256_columns() {
    let under = |notes: usize| text_of("a.csv", "A note\n".repeat(notes) + "Year,Abstract\n2020,It cracked.");
    assert_eq!([under(29), under(30)], [Some("It cracked.".into()), None]);
    let in_column = |letters: &str| {
        let moved = |part: &[u8]| str::from_utf8(part).unwrap().replace("r=\"C", &format!("r=\"{letters}"));
        text_of("a.xlsx", Seed::named("list.xlsx").changed(|_, part| moved(part).into()))
    };
    assert_eq!([in_column("IV").is_some(), in_column("IW").is_some()], [true, false]);
}

#[test]
fn a_sentence_has_400_words_and_a_value_400_bytes() {
    let count = |words: String| {
        let text = Text::new(words);
        sentences(&text, text.whole()).len()
    };
    assert_eq!([count("steel ".repeat(400)), count("steel ".repeat(401))], [1, 2]);
    assert_eq!(count(format!("steel.{}", ")".repeat(1000))), 3);
    assert_eq!([400, 401].map(|bytes| quantities(&format!("{:<bytes$}", "12 GPa")).len()), [1, 0]);
}

#[test]
#[ignore = "large"]
fn lists_and_markup_of_100_mb() {
    let passage = SENTENCE.repeat(20);
    let patent = format!("<us-patent-grant><abstract><p>{passage}Al<sub>2</sub></p></abstract></us-patent-grant>\n");
    assert_is_read("a.csv", filled("Title,Abstract\n", &format!("Steel,\"{passage}\"\n"), "", 100 * MB), 3);
    assert_is_read("a.xml", filled("", &patent, "", 100 * MB), 3);
}

#[test]
#[ignore = "large"]
fn a_part_of_100_mb() {
    let word = |size| {
        let paragraph = format!("<w:p><w:r><w:t>{SENTENCE}</w:t></w:r></w:p><!--{}-->", "x".repeat(1000));
        zipped(&[("word/document.xml", filled("<w:document>", &paragraph, "</w:document>", size))])
    };
    assert_is_read("a.docx", word(100 * MB), 3);
    assert_is_refused("a.docx", word(100 * MB + 1), 2, "limit of 100 MB");
    assert_is_refused("a.zip", zipped(&[("a.json", " ".repeat(100 * MB + 1))]), 2, "limit of 100 MB");
}

#[test]
#[ignore = "large"]
fn a_pdf_and_a_corpus_of_1024_mb() {
    assert_is_read("a.pdf", pdf(1, TIMES, LINE, &[stream("/Subtype/Image", &vec![0; 1024 * MB - 1000])]), 4);
    let text = SENTENCE.repeat(100);
    let line = serde_json::json!({"text": text, "sentences": [[0, 73]]}).to_string() + "\n";
    assert_is_read("a.jsonl", filled("", &line, "", 1024 * MB), 4);
}

#[test]
#[ignore = "large"]
fn a_paper_of_20_million_characters() {
    let book = format!("{:.999}.\n\n", SENTENCE.repeat(14)).repeat(20_000);
    assert_is_read("a.txt", &book, 3);
    assert_is_refused("a.txt", book + "X", 3, "limit of 20 million characters");
}

#[test]
#[ignore = "large"]
fn a_pdf_of_5000_pages_and_20_million_characters() {
    let line = format!("({:.99}.) ' ", SENTENCE.replace('°', "").repeat(2));
    let page = format!("BT /R 10 Tf 12 TL 50 680 Td {} ET ", line.repeat(39));
    assert_is_read("a.pdf", pdf(5000, TIMES, &page, &[]), 3);
    assert_is_refused("a.pdf", pdf(5001, TIMES, &page, &[]), 2, "limit of 5000 pages");
    assert_is_refused("a.pdf", pdf(2565, TIMES, &page.repeat(2), &[]), 3, "limit of 20 million characters");
}

#[test]
#[ignore = "large"]
fn a_pdf_of_50_million_instructions() {
    let page = |instructions: usize| LINE.to_owned() + &"n ".repeat(instructions - 6);
    assert_is_read("a.pdf", pdf(50, TIMES, &page(1_000_000), &[]), 2);
    assert_is_refused("a.pdf", pdf(50, TIMES, &page(1_000_001), &[]), 2, "50 million drawing instructions");
}

#[test]
#[ignore = "large"]
fn a_pdf_of_10000_glyphs_without_a_name() {
    let program = stream("/Subtype/Type1C", (*hayro_font::StandardFont::Symbol.get_font_data().0).as_ref());
    let names = stream("", b"begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <00> <ff> <e000> endbfrange endcmap");
    let with_glyphs = |count: usize| {
        let font = |number: usize| {
            format!(
                "/F{number}<</Subtype/Type1/BaseFont/Signs{number}/FontDescriptor<</FontFile3 5 0 R>>\
                 /ToUnicode 6 0 R/Encoding<</Differences[0{}]>>/FirstChar 0/LastChar 99/Widths[{}]>>",
                "/plusminus".repeat(100),
                "549 ".repeat(100),
            )
        };
        let glyph = |index: usize| {
            let (row, column) = (index / 100, index % 100);
            format!("BT /F{row} 4 Tf {} {} Td <{column:02x}> Tj ET\n", 50 + 4 * column, 680 - 5 * row)
        };
        let fonts = format!("/Font<<{}>>", (0..=100).map(font).collect::<String>());
        pdf(1, &fonts, &(0..count).map(glyph).collect::<String>(), &[program.clone(), names.clone()])
    };
    assert!(!assert_is_read("a.pdf", with_glyphs(10_000), 2).contains("could not be read"));
    assert!(assert_is_read("a.pdf", with_glyphs(10_001), 2).contains("1 character could not be read"));
}
