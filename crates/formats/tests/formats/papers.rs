//! Real papers, from beside the checkout.

use std::{fs, path::Path, sync::Arc};

use longarc_text::{BlockKind, Document};
use regex::{Captures, Regex};

use crate::support::{document, read, shared};

const TWINS: [&str; 5] = [
    "frontiers-mg-electrolyte",
    "mdpi-aluminium-6005a",
    "rsc-porous-battery",
    "scirep-steel-hardening",
    "wiley-fencn-battery",
];

fn paper(folder: &Path, name: &str) -> Arc<Document> {
    document(name, fs::read(folder.join(name)).unwrap())
}

fn comparable(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('\u{b5}', "μ")
}

#[test]
fn every_hard_passage_is_read_exactly_and_placed_on_its_page() {
    let Some(folder) = shared("papers") else { return };
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 31);
    for passages in rows.chunk_by(|one, next| one[0] == next[0]) {
        let paper = paper(&folder, passages[0][0]);
        // Tabs and line ends are single characters, so the offsets hold.
        let text = paper.text().as_str().replace(['\t', '\n'], " ");
        for row in passages {
            let mut pages = text.match_indices(row[2]).map(|(byte, _)| {
                let start = paper.text().point_at_byte(byte).unwrap();
                paper.boxes().iter().find(|word| word.span.end > start).unwrap().page.to_string()
            });
            assert!(pages.any(|page| row[1].split('-').next() == Some(&page)), "{row:?}");
        }
    }
}

/// The text of a JATS body's paragraphs. It is made without the readers, so that no fault of theirs cancels out.
fn reference_text(jats: &str) -> String {
    let replaced = |text: &str, pattern: &str, with: &dyn Fn(&Captures) -> String| {
        Regex::new(pattern).unwrap().replace_all(text, with).into_owned()
    };
    let mut text = jats[jats.find("<body>").unwrap()..jats.find("</body>").unwrap()].to_owned();
    text = replaced(&text, "&#x([0-9a-fA-F]+);", &|code| {
        char::from_u32(u32::from_str_radix(&code[1], 16).unwrap())
            .unwrap()
            .to_string()
            .replace('<', "&lt;")
            .replace('>', "&gt;")
    });
    for name in ["fig", "table-wrap", "disp-formula", "inline-formula", "title", "label", "supplementary-material"] {
        text = replaced(&text, &format!("(?s)<{name}[ >].*?</{name}>"), &|_| "¶".into());
    }
    text = replaced(&text, r#"(?s)<sup>\s*<xref.*?</sup>|<xref[^>]*ref-type="(bibr|ref)".*?</xref>|</p>"#, &|_| {
        "¶".into()
    });
    text = replaced(&text, "<sup>([^<]*)</sup>", &|raised| {
        let raise = |flat| {
            "0123456789+−–-"
                .chars()
                .zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻".chars())
                .find(|pair| pair.0 == flat)
                .map_or(flat, |pair| pair.1)
        };
        raised[1].chars().map(raise).collect()
    });
    comparable(&replaced(&text, "<[^>]*>", &|_| String::new()).replace("&lt;", "<").replace("&gt;", ">"))
}

#[test]
fn the_numbers_of_a_paper_stand_unchanged_in_its_pdf() {
    let Some(folder) = shared("papers") else { return };
    let numbers =
        Regex::new(r"(?:^|[^\p{L}0-9.])([−+]?[0-9]+(?:\.[0-9]+)?[⁺⁻⁰¹²³⁴-⁹]*(?: ?[\p{L}°%×±][\p{L}⁺⁻⁰¹²³⁴-⁹]*)?)")
            .unwrap();
    let (mut all, mut missed) = (0, Vec::new());
    for twin in TWINS {
        let text = comparable(paper(&folder, &format!("{twin}.pdf")).text().as_str());
        let mut unused: Vec<&str> = numbers.captures_iter(&text).map(|found| found.get(1).unwrap().as_str()).collect();
        let reference = reference_text(&fs::read_to_string(folder.join(format!("{twin}.jats.xml"))).unwrap());
        // Each number of the PDF answers for one of the XML only.

        for number in numbers.captures_iter(&reference).map(|found| found.get(1).unwrap().as_str()) {
            all += 1;
            match unused.iter().position(|other| *other == number) {
                Some(same) => drop(unused.swap_remove(same)),
                None => missed.push(format!("{twin}: {number}")),
            }
        }
    }
    println!("{} of {all} numbers stand unchanged. Missed: {missed:?}", all - missed.len());
    assert!(all > 700 && missed.len() * 100 <= all * 3);
}

#[test]
fn a_pdf_gives_the_title_authors_and_doi_of_its_twin() {
    let Some(folder) = shared("papers") else { return };
    for twin in TWINS {
        let [pdf, jats] =
            ["pdf", "jats.xml"].map(|extension| paper(&folder, &format!("{twin}.{extension}")).about().clone());
        let title = |about: &longarc_text::About| about.title.clone().unwrap();
        assert_eq!(
            (title(&pdf), pdf.doi.unwrap().to_lowercase()),
            (title(&jats), jats.doi.clone().unwrap().to_lowercase())
        );
        assert_eq!(pdf.authors, jats.authors);
    }
}

#[test]
fn every_paper_has_a_title_and_prose_with_its_references_set_apart() {
    let Some(folder) = shared("papers") else { return };
    let others = [
        "aps-perovskite-thermal.pdf",
        "springer-barrier-coating.jats.xml",
        "elsevier-metallic-glass.xml",
        "grobid-nature-plants.tei.xml",
        "acs-jmedchem.html",
        "nature-npj.html",
    ];
    let twins = TWINS.iter().flat_map(|twin| [format!("{twin}.pdf"), format!("{twin}.jats.xml")]);
    for name in twins.chain(others.map(String::from)) {
        let reading = read(&name, fs::read(folder.join(&name)).unwrap());
        let paper = &reading.documents[0].document;
        let count = |kind| paper.blocks().iter().filter(|block| block.kind == kind).count();
        let counts = [BlockKind::Title, BlockKind::Paragraph, BlockKind::Caption, BlockKind::Reference].map(count);
        assert!(counts[0] == 1 && counts[1] >= 10 && counts[2] >= 2 && counts[3] >= 10, "{name}: {counts:?}");
        assert!(paper.about().doi.is_some() && paper.about().year.is_some(), "{name}");
        assert_eq!(reading.warnings, [""; 0], "{name}");
    }
}

#[test]
fn real_exports_and_a_patent_are_read() {
    let Some(folder) = shared("papers") else { return };
    for (name, documents, passage) in [
        ("scopus.csv", 1, "The paper describes a mathematical model"),
        ("web-of-science.txt", 3, "figure-of-merit of -192.6 dBc/Hz"),
        ("uspto-20180000016.xml", 1, "Eu²⁺-activated nitride"),
        ("word-tables.docx", 1, "formatting with x² and H2O"),
    ] {
        let reading = read(name, fs::read(folder.join(name)).unwrap());
        assert_eq!(reading.documents.len(), documents, "{name}");
        assert!(reading.documents[0].document.text().as_str().contains(passage), "{name}");
    }
}
