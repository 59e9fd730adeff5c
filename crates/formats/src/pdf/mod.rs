//! PDF. A file gives only glyphs and their places, so the text is rebuilt in steps:
//! `content` → `decode` → `rows` → `lines` → `furniture` → `stacks` → `pieces` → `roles` → `tables` → `flow`.

mod about;
mod content;
mod decode;
mod flow;
mod fonts;
mod furniture;
mod lines;
mod measure;
mod pieces;
mod roles;
mod rows;
mod shapes;
mod sheet;
mod stacks;
mod tables;

use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro_syntax::{LoadPdfError, Pdf};

pub use self::decode::symbol;
use self::{content::Interpreter, fonts::Sign, sheet::Sheet, stacks::Body};
use crate::{DOUBTFUL, FormatError, builder::Builder};

const MAX_PAGES: usize = 5_000;
/// A page with a picture and no more glyphs than a stamp has is a scan.
const STAMP_GLYPHS: usize = 20;

pub fn read(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Builder, FormatError> {
    let is_cut_off = !bytes[bytes.len().saturating_sub(2048)..].windows(5).any(|window| window == b"%%EOF");
    let broken =
        || if is_cut_off { FormatError::CutOff } else { FormatError::Damaged("its pages cannot be found".into()) };
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => FormatError::Locked,
        LoadPdfError::Invalid => broken(),
    })?;
    if pdf.pages().len() > MAX_PAGES {
        return Err(FormatError::PastLimit(format!("{MAX_PAGES} pages")));
    }
    let Pages { sheets, signs, mut skipped } = draw(&pdf)?;
    let sheets = drop_undecodable(sheets, &signs, &mut skipped.undecodable);
    let mut sheets: Vec<_> = sheets.into_iter().map(|sheet| lines::lines(sheet, &signs)).collect();
    let furniture = furniture::remove(&mut sheets);
    if sheets.iter().all(Vec::is_empty) {
        return Err(match skipped {
            _ if is_cut_off || pdf.pages().is_empty() => broken(),
            Skipped { undecodable, .. } if !undecodable.is_empty() => FormatError::Undecodable,
            Skipped { has_images: true, .. } => FormatError::Scanned,
            Skipped { damaged, .. } if !damaged.is_empty() => {
                FormatError::Damaged("none of its pages can be read".into())
            }
            _ => FormatError::NoText,
        });
    }
    if is_cut_off {
        warnings.push("The file is cut off, so pages may be missing or misread. Download it again.".into());
    }
    warnings.extend(skipped.warnings());

    let body = Body::of(&sheets);
    let mut cast = Vec::new();
    for lines in sheets {
        let pieces = pieces::pieces(stacks::stacks(lines, body), body).into_iter();
        let roles: Vec<_> = pieces.as_slice().iter().map(|piece| roles::by_itself(piece, body)).collect();
        let start = cast.len();
        cast.extend(pieces.zip(roles));
        tables::gather(&mut cast[start..], body);
    }
    let (pieces, mut roles): (Vec<_>, Vec<_>) = cast.into_iter().unzip();
    roles::settle(&pieces, &mut roles, body, about::stated(&pdf.metadata().title).as_deref());
    let about = about::about(pdf.metadata(), &pieces, &roles, &furniture);
    let mut builder = flow::build(pieces, roles, body);
    builder.about = about;
    Ok(builder)
}

struct Pages {
    sheets: Vec<Sheet>,
    signs: Vec<Sign>,
    skipped: Skipped,
}

/// The numbers of the pages that the user must be told about.
#[derive(Default)]
struct Skipped {
    scanned: Vec<u32>,
    damaged: Vec<u32>,
    undecodable: Vec<u32>,
    recognised: Vec<u32>,
    has_images: bool,
}

fn draw(pdf: &Pdf) -> Result<Pages, FormatError> {
    let (mut interpreter, mut sheets, mut skipped) = (Interpreter::new(), Vec::new(), Skipped::default());
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let drawing = catch_unwind(AssertUnwindSafe(|| interpreter.draw(page, number)));
        if interpreter.is_exhausted() {
            return Err(FormatError::PastLimit(content::LIMITS.into()));
        }
        let is_lost = page.raw().contains_key("Contents") && page.page_stream().is_none();
        let Some(drawing) = drawing.ok().filter(|_| !is_lost) else {
            skipped.damaged.push(number);
            continue;
        };
        let glyphs: usize = drawing.sheets.iter().map(|sheet| sheet.glyphs.len()).sum();
        skipped.has_images |= drawing.has_image;
        if drawing.has_image && glyphs <= STAMP_GLYPHS {
            skipped.scanned.push(number);
            continue;
        }
        skipped.damaged.extend(drawing.lacks_text.then_some(number));
        skipped.recognised.extend(drawing.is_recognised.then_some(number));
        sheets.extend(drawing.sheets);
    }
    Ok(Pages { signs: interpreter.fonts.into_signs(&sheets), sheets, skipped })
}

fn drop_undecodable(mut sheets: Vec<Sheet>, signs: &[Sign], pages: &mut Vec<u32>) -> Vec<Sheet> {
    let is_undecodable = |sheet: &mut Sheet| {
        let doubtful = sheet.glyphs.iter().filter(|glyph| signs[glyph.sign as usize].text.starts_with(DOUBTFUL));
        doubtful.count() * 2 > sheet.glyphs.len()
    };
    pages.extend(
        sheets.extract_if(.., is_undecodable).filter(|sheet| sheet.frame.turns == 0).map(|sheet| sheet.frame.page),
    );
    sheets
}

impl Skipped {
    fn warnings(&self) -> impl Iterator<Item = String> {
        let causes = [
            (&self.scanned, "skipped: there is a picture or scan, but no text"),
            (&self.damaged, "skipped in whole or in part: the file is damaged there"),
            (&self.undecodable, "skipped: the fonts do not say which letters they draw"),
            (
                &self.recognised,
                "read from the text laid over a scan, which may hold mistakes: check numbers against the page",
            ),
        ];
        causes.into_iter().filter(|(pages, _)| !pages.is_empty()).map(|(pages, cause)| {
            let ranges = pages.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
                [first, .., last] => format!("{first}–{last}"),
                _ => run[0].to_string(),
            });
            let (noun, verb) = if pages.len() == 1 { ("Page", "was") } else { ("Pages", "were") };
            format!("{noun} {} {verb} {cause}.", ranges.collect::<Vec<_>>().join(", "))
        })
    }
}
