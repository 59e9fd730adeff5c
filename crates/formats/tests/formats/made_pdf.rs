//! Small PDFs for the tests. Their fonts are `/R` (Times), `/B` (bold), `/S` (Symbol), `/Accents` and two that mislead.

const RESOURCES: &str = "<</Font<<
    /R<</Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>
    /B<</Subtype/Type1/BaseFont/Times-Bold/Encoding/WinAnsiEncoding>>
    /S<</Subtype/Type1/BaseFont/Symbol>>
    /Accents<</Subtype/Type1/BaseFont/Times-Roman/Encoding<</Differences[97/circumflex/caron]>>>>
    /Nameless<</Subtype/Type1/BaseFont/Times-Roman/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[120/g17]>>>>
    /Greek<</Subtype/Type1/BaseFont/AdvPS0001/FirstChar 109/LastChar 109/Widths[576]/ToUnicode 6 0 R
        /Encoding<</Differences[109/mu]>>/FontDescriptor<</FontFile3 5 0 R>>>>
    >>/XObject<</Scan 3 0 R/Loop 4 0 R>>>>";

/// One line in 10-point Times, `y` points from the top of the page.
pub fn line(x: u32, y: u32, text: &str) -> String {
    styled(x, y, "/R 10", text)
}

pub fn styled(x: u32, y: u32, font: &str, text: &str) -> String {
    format!("BT {font} Tf {x} {} Td ({text}) Tj ET\n", 800 - y)
}

pub fn column(x: u32, top: u32, lines: &[&str]) -> String {
    (top..).step_by(12).zip(lines).map(|(y, text)| line(x, y, text)).collect()
}

pub fn pdf(pages: &[impl AsRef<str>]) -> Vec<u8> {
    with_trailer(pages, "")
}

pub fn with_trailer(pages: &[impl AsRef<str>], trailer: &str) -> Vec<u8> {
    let stream = |entries: &str, data: &[u8]| {
        [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
    };
    let kids: String = (0..pages.len()).map(|index| format!("{} 0 R ", 7 + 2 * index)).collect();
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!("<</Type/Pages/MediaBox[0 0 600 800]/Resources{RESOURCES}/Count {}/Kids[{kids}]>>", pages.len()).into(),
        stream("/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8", b"x"),
        stream("/Subtype/Form/BBox[0 0 600 800]", b"/Loop Do /Loop Do"),
        stream("/Subtype/Type1C", (*hayro_font::StandardFont::Symbol.get_font_data().0).as_ref()),
        stream(
            "",
            b"begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <6d> <006d> endbfchar endcmap",
        ),
    ];
    for page in pages {
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2).into());
        objects.push(stream("", page.as_ref().as_bytes()));
    }
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::from("0000000000 65535 f \n"));
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 1, file.len());
    file.extend(
        format!("xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF")
            .bytes(),
    );
    file
}
