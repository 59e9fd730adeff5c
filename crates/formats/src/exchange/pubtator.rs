//! PubTator: a title and an abstract, then mentions, and relations between their concepts.

use longarc_text::Annotated;
use regex::regex;

use super::{
    Losses, Source, Tool,
    draft::{Draft, Joins, Link, StatedSpan},
    units::Unit,
};
use crate::FormatError;

const UNITS: [Unit; 2] = [Unit::Points, Unit::Bytes];

pub const TOOL: Tool = Tool {
    name: "PubTator",
    recognises: |source| {
        source.extension == "pubtator" || regex!(r"^[^\s|]+\|t\|.*[\r\n][^\s|]+\|a\|").is_match(source.opening())
    },
    read,
};

fn read(source: &Source, losses: &mut Losses) -> Result<Vec<Annotated>, FormatError> {
    let mut drafts = Vec::new();
    for (number, line) in source.lines().filter(|(_, line)| !line.trim().is_empty()) {
        let passage = regex!(r"(?s)^([^\s|]+)\|([ta])\|(.*)").captures(line).map(|found| found.extract().1);
        if let Some([id, "t", title]) = passage {
            drafts.push((Draft::new(id, title), title));
            continue;
        }
        let cause = || FormatError::Line { line: number, cause: "a title, as in `123|t|…`, must come first".into() };
        let (draft, _) = drafts.last_mut().ok_or_else(cause)?;
        match (passage, line.trim_end().split('\t').collect::<Vec<_>>().as_slice()) {
            (Some([id, _, text]), _) if id == draft.id => draft.text.extend([" ", text.trim_end()]),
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
    let finish = |(mut draft, title): (Draft, &str)| {
        draft.about.title = Some(title.trim_end().into());
        // The offsets count spaces after a title only if they were there when it was marked.
        draft.prefer_text(draft.text.replacen(title, title.trim_end(), 1), &UNITS);
        draft.finish(&UNITS, losses).transpose()
    };
    drafts.into_iter().filter_map(finish).collect()
}
