use std::{fs, io::Cursor, path::Path, sync::Arc};

use calamine::{Data, Reader, Xlsx};
use longarc_facts::{Decisions, FactQuery, PaperFacts, PaperSamples, SampleEdit, Table};
use longarc_formats::facts::{Figure, Worksheet, xlsx};
use longarc_text::{Annotated, Schema, Tree, TreeWord, words};

const LINE: &str = r#"{"text": "=A1 & <b> reach 5 MPa", "entities": [
    {"id": "m", "label": "Material", "start": 0, "end": 3}, {"id": "v", "label": "Value", "start": 16, "end": 21}],
    "relations": [{"head": "m", "tail": "v", "label": "reaches", "score": 0.5}]}"#;

fn paper() -> Annotated {
    longarc_formats::read(Path::new("a.jsonl"), LINE.replace('\n', "").as_bytes()).unwrap().documents.remove(0)
}

fn table(paper: &Annotated, decisions: &Decisions) -> Table {
    let mut table = Table::default();
    table.update(vec![Arc::new(PaperFacts::new(paper, &Schema::default(), decisions))], Default::default());
    table
}

#[test]
fn a_workbook_has_numbers_as_numbers_and_no_formulas() {
    let table = table(&paper(), &Decisions::default());
    let listing = table.listing(&FactQuery::default()).unwrap();
    let mut workbook = Xlsx::new(Cursor::new(xlsx(vec![Worksheet::of_facts("Values", &listing)]).unwrap())).unwrap();
    let cells = workbook.worksheet_range("Values").unwrap();
    let expected = [Data::String("suggested".into()), Data::String("=A1".into()), Data::Float(5.)];
    assert_eq!([0, 1, 5].map(|column| cells[(1, column)].clone()), expected);
    assert!(workbook.worksheet_formula("Values").unwrap().is_empty());
}

#[test]
fn a_figure_is_xml_with_the_words_the_arcs_and_the_tree() {
    let paper = paper();
    let text = paper.document.text();
    let word = |(index, span): (usize, _)| TreeWord { span, head: index.checked_sub(1), dependency: "nmod".into() };
    let trees = [Tree { words: words(text, text.whole()).into_iter().enumerate().map(word).collect() }];
    let svg = Figure::of_sentences(text, &trees, &paper.marks, &Schema::default()).svg();
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert_eq!(svg.matches(">nmod<").count(), trees[0].words.len() - 1);
    assert!(
        [">&amp;<", ">&lt;<", ">reaches<", ">Material<", "dasharray"].iter().all(|part| svg.contains(part)),
        "{svg}"
    );
}

#[test]
fn real_tables_of_composition_are_read_from_pdf_and_xml() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/papers");
    let steel = "C 0.36–0.4, Mn 1.3–1.45, Si 0.5–0.65, P ≤0.025, S 0.05–0.065, Cr 0.1–0.2, N 0.013–0.017, Cu 0.25, \
                 Mo ≤0.05, Al 0.01–0.03, Ni ≤0.15, V 0.08–0.12";
    let aluminium = "Si 0.68, Fe 0.2, Cu 0.01, Mn 0.11, Mg 0.57, Cr 0.04, Zn 0.01, Ti 0.018";
    for (name, sample, expected) in
        [("scirep-steel-hardening", "steel", steel), ("mdpi-aluminium-6005a", "EN AW-6005A", aluminium)]
    {
        for ending in ["pdf", "jats.xml"] {
            let path = folder.join(format!("{name}.{ending}"));
            let Ok(bytes) = fs::read(&path) else { return eprintln!("skipped: there is no ../shared/data") };
            let paper = longarc_formats::read(&path, &bytes).unwrap().documents.remove(0);
            let mut draft = PaperSamples::new(&paper, &Schema::default(), &Decisions::default()).tables.remove(0);
            draft.sample = "steel".into();
            let plan = SampleEdit::ReadTable { table: draft }.plan(&paper.document, &Decisions::default()).unwrap();
            let said = plan.said.into_iter().map(|((_, topic), said)| (topic, Vec::from_iter(said))).collect();
            let sheet =
                table(&paper, &Decisions { said, ..Decisions::default() }).sample_sheet(&FactQuery::default()).unwrap();
            let row = sheet.rows.iter().find(|row| row.cells[0].text == sample).unwrap();
            let shares = sheet.headings.iter().zip(&row.cells).filter_map(|(heading, cell)| {
                let element = heading.strip_suffix(" (wt%)")?;
                assert!(paper.document.text().slice(cell.source.unwrap()).contains(char::is_numeric));
                Some(format!("{element} {}", cell.text.strip_suffix(" wt%")?))
            });
            assert_eq!(shares.collect::<Vec<_>>().join(", "), expected, "{name}.{ending}");
        }
    }
}
