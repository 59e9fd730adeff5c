use longarc_text::About;

use crate::support::{document, outline, read};

const PAPER: [&str; 7] = [
    "Title: Hard Al2O3",
    "Boilerplate: Ann Lee",
    "Heading: 1 Results",
    "Paragraph: It conducts 10⁻³ S [4] when hot.",
    "Caption: Table 1 Grades.",
    "Table: Grade\tHardness\t\n\tcold\thot\nA\t12\t9",
    "Reference: Kim 2001",
];

const TABLE: &str = "<tr><th rowspan='2'>Grade</th><th colspan='2'>Hardness</th></tr><tr><td>cold</td><td>hot</td></tr>\
    <tr><td>A</td><td>12</td><td>9</td></tr>";

fn assert_is_the_paper(name: &str, source: &str) {
    let paper = document(name, source);
    assert_eq!(outline(&paper), PAPER);
    let about = About {
        title: Some("Hard Al2O3".into()),
        authors: vec!["Ann Lee".into()],
        year: Some(2020),
        doi: Some("10.1000/x1".into()),
    };
    assert_eq!(paper.about(), &about);
}

#[test]
fn jats() {
    assert_is_the_paper("a.xml", &format!(
        "<article><front><article-meta><article-id pub-id-type='doi'>10.1000/x1</article-id>
        <title-group><article-title>Hard Al<sub>2</sub>O<sub>3</sub></article-title></title-group>
        <contrib contrib-type='author'><name><surname>Lee</surname><given-names>Ann</given-names></name></contrib>
        <pub-date><year>2020</year></pub-date></article-meta></front>
        <body><sec><label>1</label><title>Results</title><p>It conducts 10<sup>&minus;3</sup>&#160;S<xref ref-type='bibr'>4</xref>
        <table-wrap><label>Table 1</label><caption><p>Grades.</p></caption><table>{TABLE}</table></table-wrap> when hot.</p></sec></body>
        <back><ref-list><ref><element-citation><surname>Kim</surname><year>2001</year></element-citation></ref></ref-list></back></article>"
    ));
}

#[test]
fn elsevier() {
    assert_is_the_paper("a.xml",
        "<full-text-retrieval-response><coredata><prism:doi>10.1000/x1</prism:doi><prism:coverDate>2020-01-31</prism:coverDate></coredata>
        <article><ce:floats><ce:table><ce:label>Table 1</ce:label><ce:caption><ce:simple-para>Grades.</ce:simple-para></ce:caption>
        <tgroup><colspec colname='a'/><colspec colname='b'/><colspec colname='c'/>
        <row><entry morerows='1'>Grade</entry><entry namest='b' nameend='c'>Hardness</entry></row><row><entry>cold</entry><entry>hot</entry></row>
        <row><entry>A</entry><entry>12</entry><entry>9</entry></row></tgroup></ce:table></ce:floats>
        <head><ce:title>Hard Al<ce:inf>2</ce:inf>O<ce:inf>3</ce:inf></ce:title>
        <ce:author><ce:given-name>Ann</ce:given-name><ce:surname>Lee</ce:surname></ce:author></head>
        <body><ce:section><ce:label>1</ce:label><ce:section-title>Results</ce:section-title><ce:para>It conducts
        <mml:math><mml:msup><mml:mn>10</mml:mn> <mml:mrow><mml:mo>-</mml:mo><mml:mn>3</mml:mn></mml:mrow></mml:msup></mml:math><ce:hsp/>S
        <ce:cross-ref refid='b4'>[4]</ce:cross-ref> when hot.</ce:para></ce:section></body>
        <tail><ce:bib-reference>Kim 2001</ce:bib-reference></tail></article></full-text-retrieval-response>",
    );
}

#[test]
fn tei() {
    assert_is_the_paper("a.xml",
        "<TEI><teiHeader><titleStmt><title>Hard Al2O3</title></titleStmt><sourceDesc><author><forename>Ann</forename><surname>Lee</surname></author>
        <date when='2020-01-31'/><idno type='DOI'>10.1000/x1</idno></sourceDesc></teiHeader>
        <text><div><head>1 Results</head><p>It conducts 10<hi rend='superscript'>−3</hi> S <ref type='bibr'>4</ref> when hot.</p></div>
        <figure type='table'><head>Table 1</head><label>1</label><figDesc>Grades.</figDesc><table><row><cell>Grade</cell><cell cols='2'>Hardness</cell></row>
        <row><cell/><cell>cold</cell><cell>hot</cell></row><row><cell>A</cell><cell>12</cell><cell>9</cell></row></table></figure>
        <biblStruct><surname>Kim</surname><date>2001</date></biblStruct></text></TEI>",
    );
}

#[test]
fn html_without_the_page_around_it() {
    assert_is_the_paper("a.html", &format!(
        "<meta name=citation_author content='Ann Lee'><meta name=citation_doi content=10.1000/x1><meta name=dc.date content=2020-01-31>
        <nav>Home</nav><p>We use cookies.<article><h1>Hard Al<sub>2</sub>O<sub>3</sub></h1><script>track()</script><div class=share-box>Share</div>
        <h2>1 Results</h2><p>It conducts 10<sup>&minus;3</sup> S<sup><a href=#ref-4>4</a></sup> when hot.
        <table><caption>Table 1 Grades.</caption>{TABLE}</table><ol class=references><li>Kim 2001</ol></article>"
    ));
}

#[test]
fn markdown() {
    let source = "# Hard Al<sub>2</sub>O<sub>3</sub>\n\nIt conducts $10^{-3}$ S\nwhen *hot*.\n\n|A|12|\n|-|-|\n|B|9|\n\n## References\n\nKim 2001";
    let expected = [
        "Title: Hard Al2O3",
        "Paragraph: It conducts 10⁻³ S when hot.",
        "Table: A\t12\nB\t9",
        "Reference: References",
        "Reference: Kim 2001",
    ];
    assert_eq!(outline(&document("a.md", source)), expected);
}

#[test]
fn a_bulk_file_of_patents_gives_one_document_each() {
    let patent = |title: &str| {
        format!(
        "<?xml version='1.0'?>\n<!DOCTYPE us-patent-grant SYSTEM 'grant.dtd' [ ]>\n<us-patent-grant><invention-title>{title}</invention-title>
        <claims><claim><claim-text>1. A phosphor:<claim-text>with Eu<sup>2+</sup>.</claim-text></claim-text></claim></claims></us-patent-grant>"
    )
    };
    let documents = read("week.xml", patent("Lamp") + &patent("Screen")).documents;
    assert_eq!(documents[1].id, "week-2");
    assert_eq!(
        outline(&documents[1].document),
        ["Title: Screen", "Heading: Claims", "Paragraph: 1. A phosphor: with Eu²⁺."]
    );
}

#[test]
fn an_outside_entity_is_marked_as_unread_and_not_fetched() {
    let source = "<!DOCTYPE article [<!ENTITY own SYSTEM 'Cargo.toml'>]><article><body><p>See &own; &amp; more.</p></body></article>";
    assert_eq!(document("a.xml", source).text().as_str(), "See \u{fffd} & more.");
}
