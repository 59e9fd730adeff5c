use std::collections::{BTreeSet, HashMap};

use longarc_text::{Annotated, Coverage, Mention, Scored, Span, Text, words};
use regex::{Captures, regex};

use super::SCORE_FEATURE;
use crate::{
    exchange::{
        Losses, Piece, Writer,
        units::padding,
        writing::{FileStems, count_groups, count_levels, count_verdicts},
    },
    ids::numbered,
};

/// Every INCEpTION project can add this layer from its list.
const SPAN_LAYER: &str = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity";
const RELATION_LAYER: &str = "webanno.custom.Relation";

#[derive(Default)]
pub struct WebannoWriter {
    stems: FileStems,
}

/// A token's stacked values in each column: a span's identifier, label and score, and a relation's label, score and
/// source.
type Row = [Vec<String>; 6];

impl Writer for WebannoWriter {
    fn paper(&mut self, paper: &Annotated, losses: &mut Losses) -> Vec<Piece> {
        count_verdicts(paper, losses);
        count_levels(paper, losses);
        count_groups(paper, losses);
        let (text, sentences) = (paper.document.text(), sentences(paper));
        let edges: BTreeSet<usize> = paper.marks.mentions().flat_map(|it| [it.span.start, it.span.end]).collect();
        let mut tokens: Vec<(Span, String)> = Vec::new();
        for (number, sentence) in (1..).zip(&sentences) {
            let pieces = words(text, *sentence).into_iter().flat_map(|word| cut(word, &edges));
            tokens.extend(pieces.zip(1..).map(|(token, place)| (token, format!("{number}-{place}"))));
        }
        let rows = rows(paper, &tokens, losses);

        let has_scores = rows.iter().flat_map(|row| [&row[2], &row[4]]).flatten().any(|score| !score.starts_with('*'));
        let score = if has_scores { format!("|{SCORE_FEATURE}") } else { String::new() };
        let mut content = format!(
            "#FORMAT=WebAnno TSV 3.3\n#T_SP={SPAN_LAYER}|identifier|value{score}\n\
             #T_RL={RELATION_LAYER}|value{score}|BT_{SPAN_LAYER}\n\n"
        );
        let mut restored = String::new();
        for (index, sentence) in sentences.iter().enumerate() {
            let before = index.checked_sub(1).map_or(0, |last| sentences[last].end);
            restored.extend([padding(sentence.start - before).as_str(), text.slice(*sentence)]);
            content.push('\n');
            for line in text.slice(*sentence).split('\n') {
                content += &format!("#Text={}\n", escaped(line, regex!(r"[\\\t\r\f\x08]")));
            }
            for place in sentence.overlapped(&tokens, |token| token.0) {
                let (token, name) = &tokens[place];
                let (start, end) = (text.to_utf16(token.start), text.to_utf16(token.end));
                content += &format!("{name}\t{start}-{end}\t{}\t", escaped_value(text.slice(*token)));
                for (_, values) in
                    rows[place].iter().enumerate().filter(|(column, _)| has_scores || ![2, 4].contains(column))
                {
                    content += &if values.is_empty() { "_\t".into() } else { values.join("|") + "\t" };
                }
                content.push('\n');
            }
        }
        if restored != text.as_str() {
            losses.add("Texts whose white space between sentences is not kept", &paper.id);
        }
        vec![Piece::File { name: format!("{}.tsv", self.stems.next(&paper.id)), content }]
    }

    fn close(&mut self) -> Vec<Piece> {
        Vec::new()
    }
}

fn rows(paper: &Annotated, tokens: &[(Span, String)], losses: &mut Losses) -> Vec<Row> {
    let (text, numbers) = (paper.document.text(), numbered(&paper.marks));
    let mut rows = vec![Row::default(); tokens.len()];
    let mut first_token: HashMap<&Mention, usize> = HashMap::new();
    let written = |score: &Option<f32>| score.map_or("*".into(), |score| score.to_string());
    for Scored { mark, score } in &paper.marks.mentions {
        if trimmed(text, mark.span) != mark.span {
            losses.add("Spans written without the white space at their edge", text.slice(mark.span));
        }
        for place in mark.span.overlapped(tokens, |token| token.0) {
            first_token.entry(mark).or_insert(place);
            for (column, value) in ["*".into(), escaped_value(mark.label.as_str()), written(score)].iter().enumerate() {
                rows[place][column].push(format!("{value}[{}]", numbers[mark]));
            }
        }
    }
    for Scored { mark, score } in &paper.marks.relations {
        let (Some(&head), Some(&tail)) = (first_token.get(&mark.head), first_token.get(&mark.tail)) else {
            losses.add("Relations left out, as an end is only white space", &mark.label);
            continue;
        };
        let source = format!("{}[{}_{}]", tokens[head].1, numbers[&mark.head], numbers[&mark.tail]);
        for (column, value) in (3..).zip([escaped_value(mark.label.as_str()), written(score), source]) {
            rows[tail][column].push(value);
        }
    }
    rows
}

/// All of the text but white space, cut at those edges of sentences and blocks that no mention crosses.
fn sentences(paper: &Annotated) -> Vec<Span> {
    let (document, text) = (&paper.document, paper.document.text());
    let insides = paper.marks.mentions().map(|mention| Span::new(mention.span.start + 1, mention.span.end));
    let insides = Coverage::new(insides.collect());
    let is_free = |edge: &usize| Span::new(*edge, edge + 1).overlapped(insides.annotated(), |it| *it).is_empty();
    let parts = document.sentences().iter().copied().chain(document.blocks().iter().map(|block| block.span));
    let edges = parts.flat_map(|part| [part.start, part.end]).filter(is_free).collect();
    cut(text.whole(), &edges).into_iter().map(|part| trimmed(text, part)).filter(|part| !part.is_empty()).collect()
}

fn cut(span: Span, edges: &BTreeSet<usize>) -> Vec<Span> {
    let inner = edges.range(span.start..span.end).copied().filter(|&edge| edge > span.start);
    let points: Vec<usize> = [span.start].into_iter().chain(inner).chain([span.end]).collect();
    points.windows(2).map(|pair| Span::new(pair[0], pair[1])).collect()
}

fn trimmed(text: &Text, span: Span) -> Span {
    let start = span.end - text.slice(span).trim_start().chars().count();
    Span::new(start, start + text.slice(span).trim().chars().count())
}

fn escaped_value(value: &str) -> String {
    escaped(value, regex!(r"->|[\\\[\]|_;*\t\n\r]"))
}

fn escaped(text: &str, special: &regex::Regex) -> String {
    let escape = |found: &Captures| match &found[0] {
        "\u{c}" => "\\f".into(),
        "\u{8}" => "\\b".into(),
        control @ ("\t" | "\n" | "\r") => control.escape_default().to_string(),
        other => format!("\\{other}"),
    };
    special.replace_all(text, escape).into()
}
