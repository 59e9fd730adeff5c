use crate::support::{document, outline, read, zipped};

#[test]
fn word_is_read_with_its_styles_symbols_and_accepted_changes() {
    let body = "<w:document><w:p><w:pPr><w:pStyle w:val='Titel'/></w:pPr><w:r><w:t>Fine grains</w:t></w:r></w:p>
        <w:p><w:r><w:t>They were </w:t></w:r><w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins><w:r><w:t>35 </w:t></w:r></w:ins>
        <w:r><w:rPr><w:rFonts w:ascii='Symbol'/></w:rPr><w:t>m</w:t></w:r><w:r><w:t>m</w:t></w:r>
        <w:r><w:rPr><w:vertAlign w:val='superscript'/></w:rPr><w:t>2</w:t></w:r><w:r><w:instrText>ADDIN</w:instrText></w:r>
        <w:r><w:t> at 80</w:t><w:sym w:font='Symbol' w:char='F0B0'/><w:t>C.</w:t></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>A</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>12</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:document>";
    let styles = "<w:styles><w:style w:styleId='Titel'><w:name w:val='Title'/></w:style></w:styles>";
    let paper = document("a.docx", zipped(&[("word/document.xml", body), ("word/styles.xml", styles)]));
    assert_eq!(outline(&paper), ["Title: Fine grains", "Paragraph: They were 35 μm² at 80°C.", "Table: A\t12"]);
}

#[test]
fn excel_gives_one_document_a_row() {
    let cell = |place: &str, text: &str| format!("<c r='{place}' t='inlineStr'><is><t>{text}</t></is></c>");
    let sheet = format!(
        "<worksheet><sheetData><row r='1'>{}</row><row r='3'>{}{}</row><row r='4'><c r='B4'><v>2020</v></c>{}</row></sheetData></worksheet>",
        cell("A1", "My reading list"),
        cell("B3", "Year"),
        cell("C3", "Abstract"),
        cell("C4", "Steel is hard."),
    );
    let link = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id='r1' Target='{target}' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}'/></Relationships>"
        )
    };
    let book = zipped(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            "<workbook xmlns:r='r'><sheets><sheet name='List' sheetId='1' r:id='r1'/></sheets></workbook>",
        ),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/sheet1.xml")),
        ("xl/worksheets/sheet1.xml", &sheet),
    ]);
    let documents = read("a.xlsx", book).documents;
    assert_eq!((documents.len(), documents[0].document.about().year), (1, Some(2020)));
    assert_eq!(outline(&documents[0].document), ["Paragraph: Steel is hard."]);
}
