//! A sentence as SVG: its words on one line, with relations above, and entities and the tree below.

use std::collections::BTreeMap;

use longarc_facts::Fact;
use longarc_text::{LabelId, Marks, Mention, Relation, Schema, Scored, Span, Text, Tree, words};

use super::escaped;

const COLOURS: [&str; 8] = ["#0068a8", "#a86400", "#007d5c", "#b2417f", "#5a48b8", "#bd4700", "#247f9e", "#6d6a00"];
const GREY: &str = "#62676f";
const MARGIN: f32 = 14.;
const LEVEL: f32 = 20.;
const WORD_SIZE: f32 = 15.;
const LABEL_SIZE: f32 = 11.;
/// Longer runs of unmarked words are folded, in a figure without a tree.
const LONGEST_GAP: usize = 6;

pub struct Figure<'a> {
    schema: &'a Schema,
    words: Vec<(Span, String)>,
    /// Each with whether it is only suggested.
    mentions: BTreeMap<&'a Mention, bool>,
    relations: Vec<&'a Scored<Relation>>,
    /// Head, dependent and label. Words are counted through all the sentences.
    branches: Vec<(usize, usize, &'a str)>,
}

/// A labelled line between two places, on some level above or below the words.
struct Bracket {
    from: f32,
    to: f32,
    label: String,
    colour: &'static str,
    is_dashed: bool,
}

impl<'a> Figure<'a> {
    /// The sentences that `trees` are of, with the marks that lie within them.
    pub fn of_sentences(text: &Text, trees: &'a [Tree], marks: &'a Marks, schema: &'a Schema) -> Self {
        let whole = trees.iter().map(Tree::span).reduce(Span::join).unwrap_or(Span::new(0, 0));
        let (mut words, mut branches) = (Vec::new(), Vec::new());
        for tree in trees {
            let first = words.len();
            for (index, word) in tree.words.iter().enumerate() {
                words.push((word.span, text.slice(word.span).into()));
                let head = word.head.filter(|_| &*word.dependency != "punct");
                branches.extend(head.map(|head| (first + head, first + index, &*word.dependency)));
            }
        }
        let mentions = marks.mentions.iter().filter(|scored| whole.contains(scored.mark.span));
        let relations =
            marks.relations.iter().filter(|link| whole.contains(link.mark.head.span.join(link.mark.tail.span)));
        let mentions = mentions.map(|scored| (&scored.mark, scored.score.is_some())).collect();
        Self { schema, words, mentions, relations: relations.collect(), branches }
    }

    pub fn of_fact(fact: &'a Fact, schema: &'a Schema) -> Self {
        let mut mentions = BTreeMap::new();
        for link in &fact.marks {
            for end in [&link.mark.head, &link.mark.tail] {
                *mentions.entry(end).or_insert(true) &= link.score.is_some();
            }
        }
        let all = fact.excerpts.iter().flat_map(|excerpt| {
            let (text, start) = (Text::new(&*excerpt.text), excerpt.span.start);
            words(&text, text.whole())
                .into_iter()
                .map(move |word| (Span::new(start + word.start, start + word.end), text.slice(word).to_owned()))
        });
        let all: Vec<(Span, String)> = all.collect();
        let is_marked = |word: &(Span, String)| mentions.keys().any(|mention| mention.span.overlaps(word.0));
        let runs = all.chunk_by(|one, other| is_marked(one) == is_marked(other));
        let words = runs.flat_map(|run| match run {
            [first, .., last] if run.len() > LONGEST_GAP && !is_marked(first) => {
                vec![first.clone(), (Span::new(first.0.end, first.0.end), "…".into()), last.clone()]
            }
            _ => run.to_vec(),
        });
        Self { schema, words: words.collect(), mentions, relations: fact.marks.iter().collect(), branches: Vec::new() }
    }

    pub fn svg(&self) -> String {
        let slots = self.slots();
        let centre = |(left, right): (f32, f32)| (left + right) / 2.;
        let extent = |span: Span| {
            let covered = &slots[span.overlapped(&self.words, |word| word.0)];
            Some((covered.first()?.0, covered.last()?.1))
        };
        let tags = self.mentions.iter().filter_map(|(mention, &is_dashed)| {
            let name = self.schema.entity(&mention.label).map_or(mention.label.as_str(), |label| &label.name);
            let (from, to) = extent(mention.span)?;
            Some(Bracket { from, to, label: name.into(), colour: self.colour(&mention.label), is_dashed })
        });
        let arcs = self.relations.iter().filter_map(|Scored { mark, score }| {
            let name = self.schema.relation(&mark.label).map_or(mark.label.as_str(), |label| &label.name);
            let (from, to) = (centre(extent(mark.head.span)?), centre(extent(mark.tail.span)?));
            Some(Bracket::between(from, to, name.replace('_', " "), self.colour(&mark.tail.label), score.is_some()))
        });
        let branches = self.branches.iter().map(|&(head, word, label)| {
            Bracket::between(centre(slots[head]), centre(slots[word]), label.into(), GREY, false)
        });
        let [tags, arcs, branches] = [stacked(tags.collect()), stacked(arcs.collect()), stacked(branches.collect())];
        let depth = |stack: &[(f32, Bracket)]| stack.iter().map(|(level, _)| *level).fold(0., f32::max) * LEVEL;

        let baseline = MARGIN + depth(&arcs) + WORD_SIZE + 4.;
        let floor = baseline + depth(&tags) + 6.;
        let mut parts = Vec::new();
        for ((_, word), slot) in self.words.iter().zip(&slots) {
            parts.push(text(centre(*slot), baseline, word, WORD_SIZE, "#1f2328"));
        }
        for (level, tag) in &tags {
            let y = baseline + 5. + (level - 1.) * LEVEL;
            parts.push(tag.path(&format!("M{:.1} {y}H{:.1}", tag.from, tag.to)));
            parts.push(text(centre((tag.from, tag.to)), y + LABEL_SIZE + 1., &tag.label, LABEL_SIZE, tag.colour));
        }
        let sides = [(&arcs, baseline - WORD_SIZE, -1.), (&branches, floor, 1.)];
        let drawn = || {
            sides.iter().flat_map(|&(stack, foot, way)| {
                stack.iter().map(move |(level, it)| (it, foot, foot + way * level * LEVEL, way))
            })
        };
        parts.extend(drawn().map(|(bracket, foot, top, way)| bracket.line(foot, top, way)));
        parts.extend(drawn().map(|(bracket, _, top, _)| bracket.plate(top)));
        let right =
            tags.iter().chain(&arcs).map(|(_, bracket)| bracket.reach().1).chain(slots.last().map(|slot| slot.1));
        let (width, height) = ((right.fold(0., f32::max) + MARGIN).ceil(), floor + depth(&branches) + MARGIN);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle"><rect width="100%" height="100%" fill="#fff"/>{}</svg>"##,
            parts.concat()
        )
    }

    /// Each word's left and right edge. A word is as wide as the labels that stand by it alone.
    fn slots(&self) -> Vec<(f32, f32)> {
        let mut widths: Vec<f32> = self.words.iter().map(|(_, word)| width(word, WORD_SIZE)).collect();
        for &(_, word, label) in &self.branches {
            widths[word] = widths[word].max(width(label, LABEL_SIZE) + 14.);
        }
        for mention in self.mentions.keys() {
            if let [alone] = &mut widths[mention.span.overlapped(&self.words, |word| word.0)] {
                *alone = alone.max(width(mention.label.as_str(), LABEL_SIZE) + 6.);
            }
        }
        let gap = if self.branches.is_empty() { 5. } else { 14. };
        let slot = |left: &mut f32, width: f32| Some((std::mem::replace(left, *left + width + gap), *left - gap));
        widths.into_iter().scan(2. * MARGIN, slot).collect()
    }

    fn colour(&self, label: &LabelId) -> &'static str {
        let chosen = self.schema.entity(label).and_then(|label| label.custom.colour);
        let place = chosen.or(self.schema.entities.iter().position(|known| known.id == *label));
        place.map_or(GREY, |place| COLOURS[place % COLOURS.len()])
    }
}

impl Bracket {
    /// It leaves beside the middle of its head, so that it does not run into the arrow that arrives there.
    fn between(head: f32, to: f32, label: String, colour: &'static str, is_dashed: bool) -> Self {
        Self { from: head + 6f32.copysign(to - head), to, label, colour, is_dashed }
    }

    /// With its label, which may be wider.
    fn reach(&self) -> (f32, f32) {
        let half = (self.to - self.from).abs().max(width(&self.label, LABEL_SIZE) + 4.) / 2.;
        ((self.from + self.to) / 2. - half, (self.from + self.to) / 2. + half)
    }

    fn path(&self, steps: &str) -> String {
        let dashes = if self.is_dashed { r#" stroke-dasharray="4 3""# } else { "" };
        format!(r#"<path d="{steps}" fill="none" stroke="{}" stroke-width="1.2"{dashes}/>"#, self.colour)
    }

    fn line(&self, foot: f32, top: f32, way: f32) -> String {
        let Self { from, to, colour, .. } = self;
        let arrow = format!(r#"<path d="M{to:.1} {foot}l-3 {}h6z" fill="{colour}"/>"#, 6. * way);
        self.path(&format!("M{from:.1} {foot}V{top}H{to:.1}V{foot}")) + &arrow
    }

    fn plate(&self, top: f32) -> String {
        let (middle, width) = ((self.from + self.to) / 2., width(&self.label, LABEL_SIZE) + 4.);
        let plate = format!(
            r##"<rect x="{:.1}" y="{}" width="{width:.1}" height="12" fill="#fff"/>"##,
            middle - width / 2.,
            top - 6.
        );
        plate + &text(middle, top + 3.5, &self.label, LABEL_SIZE, self.colour)
    }
}

/// Short ones first, each one level beyond all that it overlaps.
fn stacked(mut brackets: Vec<Bracket>) -> Vec<(f32, Bracket)> {
    brackets.sort_by(|one, other| (one.to - one.from).abs().total_cmp(&(other.to - other.from).abs()));
    let mut stack: Vec<(f32, Bracket)> = Vec::new();
    for bracket in brackets {
        let (left, right) = bracket.reach();
        let under = stack.iter().filter(|(_, other)| other.reach().0 < right && left < other.reach().1);
        stack.push((under.map(|(level, _)| *level).fold(0., f32::max) + 1., bracket));
    }
    stack
}

fn text(x: f32, y: f32, words: &str, size: f32, colour: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y}" font-size="{size}" fill="{colour}">{}</text>"#, escaped(words))
}

/// An estimate, since the font is the viewer's.
fn width(words: &str, size: f32) -> f32 {
    let em = |sign: char| match sign {
        'i' | 'j' | 'l' | 'I' | 't' | 'f' | 'r' | '.' | ',' | '(' | ')' | '-' | ' ' => 0.32,
        'm' | 'w' | 'M' | 'W' | '%' | '…' | '\u{2e80}'.. => 0.92,
        'A'..='Z' => 0.72,
        _ => 0.57,
    };
    size * words.chars().map(em).sum::<f32>()
}
