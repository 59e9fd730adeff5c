//! Files as people and their programs save them.

use std::{fs, process::Command};

use longarc_formats::{EXTENSIONS, read};
use longarc_text::Annotated;
use tempfile::TempDir;

use crate::seeds::{Seed, zipped};

/// All that a user sees of each document. An annotated text keeps its line ends, so its offsets may differ.
fn seen(name: &str, content: impl AsRef<[u8]>) -> Vec<String> {
    let reading = read(name.as_ref(), content.as_ref()).unwrap_or_else(|error| panic!("{name}: {error}"));
    let show = |Annotated { document, marks, .. }: &Annotated| {
        let text = document.text();
        let mentions: Vec<_> = marks.mentions().map(|mention| (text.slice(mention.span), &mention.label)).collect();
        let lines: Vec<_> = text.as_str().split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
        format!("{lines:?} {:?} {mentions:?} {}", document.about(), marks.relations.len())
    };
    reading.documents.iter().map(show).collect()
}

fn seen_in(seed: &str) -> Vec<String> {
    seen(seed, Seed::named(seed).bytes())
}

fn text_of(seed: &str) -> String {
    String::from_utf8(Seed::named(seed).bytes()).unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_ending_has_a_seed() {
    let seeds = Seed::all();
    let names = seeds.iter().flat_map(|seed| seed.parts.iter().map(|part| &part.0).chain([&seed.name]));
    let endings: Vec<&str> = names.filter_map(|name| name.rsplit('.').next()).collect();
    let lacking: Vec<_> = EXTENSIONS.iter().copied().filter(|ending| !endings.contains(ending)).collect();
    assert_eq!(lacking, ["nxml", "htm", "markdown"], "only second spellings need none");
}

#[test]
fn every_text_reads_the_same_with_a_byte_order_mark_in_utf16_and_with_other_line_ends() {
    let savings: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_be_bytes),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
    ];
    for seed in Seed::all().iter().filter(|seed| !seed.name.ends_with(".pdf") && !seed.name.ends_with(".xlsx")) {
        let expected = seen(&seed.name, seed.bytes());
        for (number, save) in savings.iter().enumerate() {
            let saved = seed.changed(|_, part| save(str::from_utf8(part).unwrap()));
            assert_eq!(seen(&seed.name, saved), expected, "{}, saving {number}", seed.name);
        }
    }
}

#[test]
fn every_text_in_an_old_code_page_is_refused_with_the_way_out() {
    for seed in Seed::all().iter().filter(|seed| seed.parts.len() == 1 && !seed.name.ends_with(".pdf")) {
        let narrowed = |sign: char| if sign.is_ascii() { sign as u8 } else { 0xb0 };
        let saved: Vec<u8> = text_of(&seed.name).chars().map(narrowed).collect();
        let refusal = read(seed.name.as_ref(), &saved).unwrap_err().to_string();
        assert!(refusal.contains("save it again with the encoding UTF-8"), "{}: {refusal}", seed.name);
    }
}

#[test]
fn a_sheet_reads_the_same_under_any_delimiter_title_or_name() {
    let sheet = |delimiter: &str| {
        let rows = [["Title", "Year", "Abstract"], ["Steel", "2020", "\"It cracked; then, it rusted.\""]];
        rows.map(|row| row.join(delimiter) + "\r\n").concat()
    };
    let expected = seen("a.csv", sheet(","));
    assert!(expected[0].contains("It cracked; then, it rusted.") && expected[0].contains("2020"));
    for delimiter in [",", ";", "\t", "|"] {
        for above in [String::new(), format!("sep={delimiter}\r\n"), format!("Abstracts, 2020{delimiter}\r\n\r\n")] {
            assert_eq!(seen("a.csv", above.clone() + &sheet(delimiter)), expected, "{above}{delimiter}");
        }
    }
    assert_eq!(seen("a.csv", sheet(";").replace("2020", "2.020")), expected);
    assert_eq!(seen("Excel's Unicode text.txt", utf16(&sheet("\t"), u16::to_le_bytes)), expected);
    assert!(seen("a.txt", "Abstract\tSteel cracks.\n\nIt rusts.")[0].contains("Abstract Steel cracks."));
}

#[test]
fn a_list_is_read_under_a_publishers_lines_and_named_txt() {
    for (seed, above) in [
        ("list.ris", "Provider: A publisher\nContent: text/plain\n\n"),
        ("list.ciw", "My search\n\n"),
        ("list.bib", "% Encoding: UTF-8\n\n"),
    ] {
        assert_eq!(seen("export.txt", above.to_owned() + &text_of(seed)), seen_in(seed), "{seed}");
    }
}

#[test]
fn exports_that_were_joined_with_their_byte_order_marks_keep_every_record() {
    for seed in ["list.ris", "list.ciw", "list.bib", "list.csv", "corpus.jsonl"] {
        let joined = format!("\u{feff}{}", text_of(seed)).repeat(2);
        assert_eq!(seen(seed, joined), [seen_in(seed), seen_in(seed)].concat(), "{seed}");
    }
}

#[test]
fn bibtex_may_have_any_space_between_authors_and_commas_between_entries() {
    let saved = text_of("list.bib").replace(" and ", "\u{a0}and\n\t").replace("}}\n@", "}},@");
    assert_eq!(seen("a.bib", saved), seen_in("list.bib"));
}

#[test]
fn authors_are_parted_neither_inside_an_entity_nor_inside_a_name() {
    assert_eq!(seen("a.ris", text_of("list.ris").replace('ü', "&uuml;")), seen_in("list.ris"));
    assert!(seen_in("list.csv")[1].contains(r#"["Kim M.", "Yoo S."]"#));
}

#[test]
fn a_corpus_may_be_an_array_and_have_offsets_from_a_table() {
    let corpus = text_of("corpus.jsonl");
    let array = format!("[\n{}]", corpus.trim().replace('\n', ",\n"));
    let retyped = corpus.replace("\"start\": 2", "\"start\": 2.0").replace("\"end\": 5", "\"end\": \"5\"");
    for (name, saved) in [("a.json", &array), ("a.jsonl", &array), ("a.jsonl", &retyped)] {
        assert_eq!(seen(name, saved), seen_in("corpus.jsonl"));
    }
    for (right, wrong, cause) in [("\"end\": 5", "\"end\": 4.5", "a whole number"), ("0.5", "50", "the score 50")] {
        let refusal = read("a.jsonl".as_ref(), corpus.replace(right, wrong).as_bytes()).unwrap_err().to_string();
        assert!(refusal.starts_with("line 1: ") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_parts_of_an_archive_may_be_named_as_other_programs_name_them() {
    let renamed = |seed: &str, rename: fn(&str) -> String| {
        let parts = Seed::named(seed).parts.into_iter().map(|(name, content)| (rename(&name), content));
        zipped(&parts.chain([("__MACOSX/._paper.ann".into(), vec![0])]).collect::<Vec<_>>())
    };
    assert_eq!(
        seen("a.zip", renamed("standoff.zip", |name| format!("É/{name}").to_uppercase())),
        seen_in("standoff.zip")
    );
    let numbered = renamed("word.docx", |name| name.replace("document", "document2"));
    assert_eq!(seen("a.docx", numbered), seen_in("word.docx"));
}

#[test]
fn xhtml_keeps_the_text_after_an_empty_script_and_a_footnote_leaves_its_sentence_whole() {
    assert!(seen_in("page.xhtml")[0].contains("It conducts 10⁻³ S at 800 °C."));
    assert!(seen("a.md", "It cracked[^1] when hot.\n\n[^1]: In air.")[0].contains("It cracked [1] when hot."));
}

#[test]
fn the_command_reads_upper_case_endings_in_a_folder_with_spaces_and_accents() {
    let root = TempDir::new().unwrap();
    let folder = root.path().join("Mes données (copie 2)");
    fs::create_dir(&folder).unwrap();
    let seeds = Seed::all();
    let whole = seeds.iter().map(|seed| (seed.name.clone(), seed.bytes()));
    let unpacked = Seed::named("standoff.zip").parts.into_iter().map(|(name, content)| (format!("z {name}"), content));
    for (name, content) in whole.chain(unpacked) {
        fs::write(folder.join(format!("Härte 测 {}", name.to_uppercase())), content).unwrap();
    }
    fs::write(folder.join("~$open in Word.docx"), "owner").unwrap();
    fs::write(folder.join("ANNOTATION.CONF"), "[entities]").unwrap();
    let ran = Command::new(env!("CARGO_BIN_EXE_longarc")).arg("convert").arg(&folder).output().unwrap();
    let messages = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.success() && !messages.contains("left out, as Longarc"), "{messages}");
    let names = seeds.iter().map(|seed| seed.name.as_str()).chain(["standoff.zip"]);
    assert_eq!(seen("out.jsonl", ran.stdout), names.flat_map(seen_in).collect::<Vec<_>>());
}

#[test]
fn a_project_is_not_taken_for_a_paper() {
    assert!(read("Lab.LONGARC".as_ref(), b"SQLite").unwrap_err().to_string().contains("Open it, or merge it"));
}
