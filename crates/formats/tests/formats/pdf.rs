use crate::{
    made_pdf::{column, line, pdf, styled},
    support::{document, outline, read},
};

const LEFT: [&str; 3] = [
    "The coatings were sprayed on to steel and then",
    "aged in air for a long time, until their micro-",
    "structure was stable and the hardness had risen",
];
const RIGHT: [&str; 3] = [
    "to a value that no other coating in this study",
    "had reached, and there it stayed for as long as",
    "the microstructure was watched.",
];
const WHOLE: &str = "Paragraph: The coatings were sprayed on to steel and then aged in air for a long time, until their \
    microstructure was stable and the hardness had risen to a value that no other coating in this study had reached, \
    and there it stayed for as long as the microstructure was watched.";

fn blocks(pages: &[String]) -> Vec<String> {
    outline(&document("made.pdf", pdf(pages)))
}

fn shown(instructions: &str) -> String {
    document("made.pdf", pdf(&[format!("BT /R 10 Tf 50 600 Td {instructions} ET")])).text().as_str().into()
}

#[test]
fn columns_are_read_down_in_whatever_order_they_are_drawn() {
    let across: String = (0..3)
        .map(|row| line(50, 200 + 12 * row, LEFT[row as usize]) + &line(320, 200 + 12 * row, RIGHT[row as usize]))
        .collect();
    for page in [column(320, 200, &RIGHT) + &column(50, 200, &LEFT), across] {
        let title = styled(50, 150, "/B 18", "The ageing of sprayed coatings on steel in air");
        assert_eq!(blocks(&[page + &title]), ["Title: The ageing of sprayed coatings on steel in air", WHOLE]);
    }
}

#[test]
fn a_sentence_goes_on_past_furniture_a_footnote_and_a_figure() {
    let furniture = |number: &str| {
        line(50, 40, "Journal of Coatings 12")
            + &line(300, 780, number)
            + "BT /R 7 Tf 0 1 -1 0 20 300 Tm (Downloaded on 1 May) Tj ET\n"
    };
    let first =
        furniture("1") + &column(50, 600, &LEFT) + &styled(50, 680, "/R 7", "The steel was a gift from its maker.");
    let figure = styled(80, 150, "/R 6", "0 10 20 Time") + &styled(50, 180, "/R 8", "Figure 1. Hardness against time.");
    let expected =
        [WHOLE, "Caption: Figure 1. Hardness against time.", "Boilerplate: The steel was a gift from its maker."];
    assert_eq!(blocks(&[first, furniture("2") + &figure + &column(50, 220, &RIGHT)]), expected);
}

#[test]
fn a_manuscript_loses_its_line_numbers() {
    let lines = (0..).zip(LEFT.iter().chain(&RIGHT));
    let page =
        lines.map(|(row, text)| line(40, 200 + 24 * row, &(41 + row).to_string()) + &line(72, 200 + 24 * row, text));
    assert_eq!(blocks(&[page.collect()]), [WHOLE]);
}

#[test]
fn a_table_is_a_block_of_cells_outside_the_sentences() {
    let row = |y, cells: [&str; 3]| {
        [50, 150, 250].into_iter().zip(cells).map(|(x, cell)| line(x, y, cell)).collect::<String>()
    };
    let page =
        line(50, 200, "Table 1. Two alloys.") + &row(220, ["Alloy", "Si", "Fe"]) + &row(232, ["6005A", "0.68", "0.2"]);
    let paper = document("made.pdf", pdf(&[page]));
    assert_eq!(outline(&paper), ["Caption: Table 1. Two alloys.", "Table: Alloy\tSi\tFe\n6005A\t0.68\t0.2"]);
    assert!(paper.sentences().iter().all(|sentence| paper.blocks()[0].span.contains(*sentence)));
}

#[test]
fn height_on_the_line_tells_exponents_and_citations_from_subscripts() {
    let (up, down, level) = ("/R 7 Tf 4 Ts", "/R 7 Tf -2 Ts", "/R 10 Tf 0 Ts");
    let text = shown(&format!(
        "(Hot ZrO)Tj {down}(2)Tj {level}( conducts 10)Tj /S 7 Tf 4 Ts(-)Tj {up}(3)Tj {level}( S per cm.)Tj {up}(12,13)Tj"
    ));
    assert_eq!(text, "Hot ZrO2 conducts 10⁻³ S per cm. [12,13]");
}

#[test]
fn an_accent_that_is_drawn_apart_joins_its_letter() {
    assert_eq!(shown(r"[(The Mu)420(\250)-87(ller method)]TJ"), "The Müller method");
}

#[test]
fn a_glyph_is_read_by_its_shape_where_its_font_misnames_it() {
    assert_eq!(shown("(Grains of 350 )Tj /Greek 10 Tf(m)Tj /R 10 Tf(m grew.)Tj"), "Grains of 350 μm grew.");
}

#[test]
fn a_glyph_that_cannot_be_read_is_marked_and_reported() {
    let reading =
        read("made.pdf", pdf(&["BT /R 10 Tf 50 600 Td (It fell to )Tj /Nameless 10 Tf(x)Tj /R 10 Tf(1.84 eV.)Tj ET"]));
    assert_eq!(reading.documents[0].document.text().as_str(), "It fell to \u{fffd}1.84 eV.");
    assert_eq!(reading.warnings, ["1 character could not be read, and is shown as \u{fffd}."]);
}

#[test]
fn each_word_keeps_its_page_and_box_and_a_broken_word_has_two() {
    let paper = document("made.pdf", pdf(&[column(50, 600, &LEFT), column(50, 200, &RIGHT)]));
    let found = |word: &str| {
        paper.boxes().iter().find(|place| paper.text().slice(place.span) == word).map(|place| (place.page, place.rect))
    };
    assert_eq!(found("The"), Some((1, [50.0, 592.0, 65.6, 602.0])));
    assert_eq!(found("structure").map(|(page, rect)| (page, rect[0], rect[1])), Some((1, 50.0, 616.0)));
    assert_eq!(found("had").map(|(page, _)| page), Some(1));
    assert_eq!(found("watched.").map(|(page, _)| page), Some(2));
}

#[test]
fn a_page_that_is_printed_sideways_is_read_and_boxed_as_it_is_shown() {
    let paper = document("made.pdf", pdf(&[format!("0 1 -1 0 800 0 cm {}", column(50, 200, &[LEFT, RIGHT].concat()))]));
    assert_eq!(outline(&paper), [WHOLE]);
    assert_eq!(paper.boxes()[0].rect, [192.0, 734.5, 202.0, 750.0]);
    assert_eq!(paper.text().slice(paper.boxes()[1].span), "coatings");
}

#[test]
fn scanned_pages_are_named_and_the_others_kept() {
    let text = line(50, 200, "The steel was hardened in oil.");
    let reading = read("made.pdf", pdf(&[&text, "/Scan Do", "/Scan Do"]));
    assert_eq!(reading.documents[0].document.text().as_str(), "The steel was hardened in oil.");
    assert_eq!(reading.warnings, ["Pages 2–3 were skipped: there is a picture or scan, but no text."]);
}

#[test]
fn a_form_that_calls_itself_ends() {
    assert_eq!(
        blocks(&["/Loop Do ".to_owned() + &line(50, 200, "The steel was hard.")]),
        ["Paragraph: The steel was hard."]
    );
}
