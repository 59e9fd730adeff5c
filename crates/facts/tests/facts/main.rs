mod asking;
mod joining;
mod lab;
mod quantities;
mod rows;
mod samples;
mod updating;

use longarc_text::{Marks, Mention, Relation, Scored, Span};

/// The first place where `words` stand in `text`.
fn span(text: &str, words: &str) -> Span {
    let start = text[..text.find(words).unwrap_or_else(|| panic!("no {words}"))].chars().count();
    Span::new(start, start + words.chars().count())
}

/// Marks from lines like "YSZ reaches 12 GPa", with a score after " ?" for a suggestion.
fn marks(text: &str, lines: &[&str]) -> Marks {
    let ends = [
        ("has_form", "Material", "Form"),
        ("has_property", "Material", "Property"),
        ("has_value", "Property", "Value"),
        ("reaches", "Material", "Value"),
        ("measured_by", "Property", "Technique"),
        ("under", "Value", "Value"),
        ("acts_on", "Process", "Material"),
        ("raises", "Process", "Property"),
        ("lowers", "Process", "Property"),
        ("etches", "Acid", "Phase"),
    ];
    let mut marks = Marks::default();
    for line in lines {
        let (line, score) = line.split_once(" ?").map_or((*line, None), |(line, score)| (line, score.parse().ok()));
        let (label, head_label, tail_label) =
            ends.into_iter().find(|it| line.contains(&format!(" {} ", it.0))).unwrap();
        let (head, tail) = line.split_once(&format!(" {label} ")).unwrap();
        let head_label = if label == "under" && head.starts_with(char::is_alphabetic) { "Process" } else { head_label };
        let [head, tail] = [(head, head_label), (tail, tail_label)]
            .map(|(words, label)| Mention { span: span(text, words), label: label.into() });
        for end in [&head, &tail] {
            if !marks.mentions().any(|known| known == end) {
                marks.mentions.push(Scored { mark: end.clone(), score });
            }
        }
        marks.relations.push(Scored { mark: Relation { head, tail, label: label.into() }, score });
    }
    marks
}
