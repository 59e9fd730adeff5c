use longarc_text::About;

use crate::support::{outline, read};

#[test]
fn every_kind_of_list_gives_the_same_record_and_reports_one_without_an_abstract() {
    let ris = "TY  - JOUR\nAU  - Müller, A.\nAU  - Lee, B.\nTI  - Hard Al<sub>2</sub>O<sub>3</sub>\nPY  - 2020///\n\
        AB  - At 10<sup>-3</sup> Pa, 5&#37; of\ngrains grew.\nDO  - 10.1000/x1\nER  - \n\nTY  - JOUR\nTI  - Erratum\nER  - \n";
    let bibtex = r#"Scopus export
        @ARTICLE{De Müller2020, author = {M{\"u}ller, A. and Lee, B.}, title = "Hard {Al$_2$O$_{3}$}", year = 2020,
          Funding Text 1 = {None, really}, doi = {10.1000/x1}, abstract = {At $10^{-3}$~Pa, 5\% of
          grains grew.}}
        @misc{De Müller2020, title = {Erratum}}"#;
    let science = "FN Clarivate\nVR 1.0\nPT J\nAU Müller, A.\n   Lee, B.\nTI Hard\n   Al2O3\nAB At 10⁻³ Pa, 5% of grains grew.\nPY 2020\n\
        DI 10.1000/x1\nER\n\nPT J\nTI Erratum\nER\n\nEF";
    let tabbed = "PT\tAU\tTI\tAB\tPY\tDI\nJ\tMüller, A.; Lee, B.\tHard Al2O3\tAt 10⁻³ Pa, 5% of grains grew.\t2020\t10.1000/x1\nJ\t\t\"Erratum\t\t\t\n";
    let scopus = "\u{feff}Authors,Title,Year,DOI,Abstract\r\n\"Müller, A.; Lee, B.\",Hard Al<inf>2</inf>O<inf>3</inf>,2020,10.1000/x1,\
        \"At 10⁻³ Pa, 5% of grains grew.\"\r\n,Erratum,,,[No abstract available]\r\n";
    let typed = "My list\n\ntitle;ABSTRACT ;author;doi;year\n;;;;\nHard Al2O3;At 10⁻³ Pa, 5% of grains grew.;\"Müller, A.; Lee, B.\";\
        https://doi.org/10.1000/x1;2020\nErratum;;;;\n";
    let authors = vec!["Müller, A.".into(), "Lee, B.".into()];
    let about = About { title: Some("Hard Al2O3".into()), authors, year: Some(2020), doi: Some("10.1000/x1".into()) };
    for (name, source) in
        [("a.ris", ris), ("a.bib", bibtex), ("a.txt", science), ("a.txt", tabbed), ("a.csv", scopus), ("a.csv", typed)]
    {
        let reading = read(name, source);
        let paper = &reading.documents[0].document;
        assert_eq!(outline(paper), ["Title: Hard Al2O3", "Paragraph: At 10⁻³ Pa, 5% of grains grew."], "{source}");
        assert_eq!(paper.about(), &about, "{source}");
        assert_eq!(reading.warnings, ["Skipped 1 of 2 records, for want of an abstract."], "{source}");
    }
}

#[test]
fn a_column_of_text_is_found_whatever_its_heading() {
    let expected = ["The steel was quenched, then tempered.", "The oxide was sintered at 1400 °C."];
    for source in [
        "Nr;Befund;Wert\n1;The steel was quenched, then tempered.;3,5\n2;The oxide was sintered at 1400 °C.;4\n",
        "1,\"The steel was quenched, then tempered.\"\n2,The oxide was sintered at 1400 °C.\n",
        "text\nThe steel was quenched, then tempered.\nThe oxide was sintered at 1400 °C.\n",
    ] {
        let documents = read("a.csv", source).documents;
        assert_eq!(
            documents.iter().map(|paper| paper.document.text().as_str()).collect::<Vec<_>>(),
            expected,
            "{source}"
        );
    }
}

#[test]
fn a_web_of_science_export_is_still_a_list_after_a_spreadsheet_has_saved_it() {
    for saved in [
        "My search\n\nPT\tAU\tTI\tAB\nJ\tLee\tHard\tGrains grew.\n",
        "ab;ti;pt\nGrains grew.;Hard;J\n",
        "\"PT\",\"TI\",\"AB\"\n\"J\",\"Hard\",\"Grains grew.\"\n",
    ] {
        let reading = longarc_formats::read("savedrecs.txt".as_ref(), saved.as_bytes()).unwrap();
        assert_eq!(reading.documents[0].document.text().as_str(), "Hard\n\nGrains grew.", "{saved}");
    }
}
