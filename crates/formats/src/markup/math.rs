//! A formula of MathML, or of Word, as a line of text.

use super::tree::Element;
use crate::builder::{Height, Phrase};

pub fn write(element: &Element, height: Height, out: &mut Phrase) {
    let inner = |script| if height == Height::Level { script } else { height };
    let mut parts = element.elements();
    let mut write_next = |height, out: &mut Phrase| parts.next().into_iter().for_each(|part| write(part, height, out));
    match element.name.as_str() {
        "annotation" | "annotation-xml" | "mphantom" => {}
        "mspace" => out.push_char(' '),
        "mtext" | "t" => out.push_str(&element.text(), height),
        "mi" | "mn" | "mo" => {
            let text = element.text().trim().replace('-', "−");
            let space = if height == Height::Level
                && ["=", "×", "±", "≈", "<", ">", "≤", "≥", "→"].contains(&text.as_str())
            {
                " "
            } else {
                ""
            };
            out.push_str(&format!("{space}{text}{space}"), height);
        }
        "msub" | "munder" | "msubsup" | "munderover" => [height, inner(Height::Lowered), inner(Height::Raised)]
            .into_iter()
            .for_each(|height| write_next(height, out)),
        "msup" => [height, inner(Height::Raised)].into_iter().for_each(|height| write_next(height, out)),
        "sub" => write_all(element, inner(Height::Lowered), out),
        "sup" => write_all(element, inner(Height::Raised), out),
        "mfrac" | "f" => {
            for (index, term) in element.elements().filter(|term| term.name != "fPr").enumerate() {
                let mut written = Phrase::default();
                write(term, height, &mut written);
                let is_simple = written.iter().all(|letter| {
                    letter.character.is_alphanumeric() || letter.character == '.' || letter.height != height
                });
                out.push_str(
                    &format!("{}{}", if index > 0 { "/" } else { "" }, if is_simple { "" } else { "(" }),
                    height,
                );
                out.extend(written.iter().copied());
                out.push_str(if is_simple { "" } else { ")" }, height);
            }
        }
        name @ ("mfenced" | "d" | "msqrt" | "rad") => {
            let given = |attribute, usual| {
                Some(element.attribute(attribute)).filter(|given| !given.is_empty()).unwrap_or(usual)
            };
            out.push_str(given("open", if matches!(name, "msqrt" | "rad") { "√(" } else { "(" }), height);
            write_all(element, height, out);
            out.push_str(given("close", ")"), height);
        }
        name => {
            write_all(element, height, out);
            out.push_str(if name == "mtd" { " " } else { "" }, height);
        }
    }
}

fn write_all(element: &Element, height: Height, out: &mut Phrase) {
    element.elements().for_each(|child| write(child, height, out));
}
