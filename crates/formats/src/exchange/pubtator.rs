//! PubTator: a title and an abstract, then mentions, and relations between their concepts.

use longarc_text::Annotated;
use regex::regex;

use super::{
    Losses, Source, Tool,
    draft::{Draft, Joins, Link, StatedSpan},
    units::Unit,
};
use crate::FormatError;

pub const TOOL: Tool = Tool {
    name: "PubTator",
    recognises: |source| {
        source.extension == "pubtator" || regex!(r"^[^\s|]+\|t\|.*[\r\n][^\s|]+\|a\|").is_match(source.opening())
    },
    read,
};

fn read(source: &Source, losses: &mut Losses) -> Result<Vec<Annotated>, FormatError> {
    let mut drafts: Vec<Draft> = Vec::new();
    for (number, line) in source.lines().filter(|(_, line)| !line.trim().is_empty()) {
        let passage = regex!(r"(?s)^([^\s|]+)\|([ta])\|(.*)").captures(line).map(|found| found.extract().1);
        if let Some([id, "t", title]) = passage {
            drafts.push(Draft::new(id, title));
            drafts.last_mut().into_iter().for_each(|draft| draft.about.title = Some(title.into()));
            continue;
        }
        let cause = || FormatError::Line { line: number, cause: "a title, as in `123|t|…`, must come first".into() };
        let draft = drafts.last_mut().ok_or_else(cause)?;
        match (passage, line.trim_end().split('\t').collect::<Vec<_>>().as_slice()) {
            (Some([id, _, text]), _) if id == draft.id => draft.text.extend([" ", text]),
            (None, [id, start, end, quote, label, rest @ ..])
                if *id == draft.id
                    && let (Ok(start), Ok(end)) = (start.parse(), end.parse()) =>
            {
                let span = StatedSpan { quote: Some((*quote).into()), ..StatedSpan::new("", *label, start, end) };
                draft.spans.push(span.of_concepts(rest.first().unwrap_or(&"")));
            }
            (None, [id, label, head, tail, ..]) if *id == draft.id && label.parse::<usize>().is_err() => {
                draft.links.push(Link { joins: Joins::Concepts, ..Link::new(*head, *tail, *label) });
            }
            _ => losses.add("Lines left out, as they cannot be read", format!("line {number}")),
        }
    }
    drafts.into_iter().filter_map(|draft| draft.finish(&[Unit::Points, Unit::Bytes], losses).transpose()).collect()
}
