//! Searching the papers' full text. Reading all of it is quick enough, and finds what no index of words would.

use std::sync::Arc;

use longarc_text::{ContentHash, Span, flatten_lowered, raised};
use regex::{Match, Regex};

use crate::{Engine, Error, Result, project::worker, wire::Hit};

const MOST_TERMS: usize = 32;
const CONTEXT_BYTES: (usize, usize) = (50, 160);

impl Engine {
    /// The papers that hold every word, and every phrase in quotes.
    pub async fn search(&self, query: &str) -> Result<Vec<Hit>> {
        match terms(&flatten_lowered(query))? {
            terms if terms.is_empty() => Ok(Vec::new()),
            terms => self.scan(move |paper, text| hit(paper, text, &terms)).await,
        }
    }

    /// What `look` finds in each paper's text, in the order of import. The next texts are fetched meanwhile.
    pub(in crate::project) async fn scan<T: Send + 'static>(
        &self,
        look: impl Fn(ContentHash, &str) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Vec<T>> {
        let (look, mut found, mut texts) = (Arc::new(look), Vec::new(), self.0.store.texts_after(0).await?);
        while let Some(&(last, ..)) = texts.last() {
            let look = look.clone();
            let looking = move |_| Ok(Vec::from_iter(texts.into_iter().filter_map(|(_, id, text)| look(id, &text))));
            let (more, next) = tokio::join!(worker::run(looking), self.0.store.texts_after(last));
            found.extend(more?);
            texts = next?;
        }
        Ok(found)
    }
}

struct Term {
    pattern: Regex,
    /// A formula or an abbreviation keeps its case, and may stand inside another: Co is in LiCoO2, but not in CO2
    /// or Coating. Any other term finds the words that begin with it.
    is_symbol: bool,
}

fn terms(query: &str) -> Result<Vec<Term>> {
    let parts = query.split(['"', '“', '”']).enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part.trim()],
    });
    let terms: Option<Vec<Term>> = parts.filter(|part| !part.is_empty()).map(Term::new).take(MOST_TERMS + 1).collect();
    terms.filter(|terms| terms.len() <= MOST_TERMS).ok_or_else(|| Error::refused("That is too much to search for."))
}

impl Term {
    fn new(written: &str) -> Option<Self> {
        let capitals = written.chars().filter(|character| character.is_uppercase()).count();
        let is_capitalised = capitals == 1 && written.starts_with(char::is_uppercase) && written.chars().count() > 2;
        let is_symbol = capitals > 0 && !is_capitalised && !written.contains(' ');
        // A keyboard has no superscripts, and one kind of dash.
        let spellings = |character: char| match raised(character).filter(|_| character.is_ascii_digit()) {
            Some(raised) => format!("[{character}{raised}]"),
            None if "-‐–−".contains(character) => "[-‐–−⁻]".into(),
            None if "µμ".contains(character) => "[µμ]".into(),
            None if character == '+' => "[+⁺]".into(),
            None => regex::escape(&character.to_string()),
        };
        let words: Vec<String> = written.split_whitespace().map(|word| word.chars().map(spellings).collect()).collect();
        let pattern = Regex::new(&format!("{}{}", if is_symbol { "" } else { "(?i)" }, words.join(r"\s+"))).ok()?;
        Some(Self { pattern, is_symbol })
    }

    fn find<'a>(&self, text: &'a str) -> impl Iterator<Item = Match<'a>> {
        self.pattern.find_iter(text).filter(|found| {
            let (before, words, after) = (&text[..found.start()], found.as_str(), &text[found.end()..]);
            match self.is_symbol {
                true => !(words.ends_with(char::is_alphabetic) && after.starts_with(char::is_lowercase)),
                false if words.starts_with(char::is_numeric) => !before.ends_with(char::is_numeric),
                false => !(words.starts_with(char::is_alphabetic) && before.ends_with(char::is_alphabetic)),
            }
        })
    }
}

fn hit(paper: ContentHash, text: &str, terms: &[Term]) -> Option<Hit> {
    let counted = |term: &Term| {
        let mut all = term.find(text);
        Some((all.next()?, 1 + all.count()))
    };
    let found: Vec<(Match, usize)> = terms.iter().map(counted).collect::<Option<_>>()?;
    let (rarest, _) = found.iter().min_by_key(|(_, count)| *count)?;
    let start = text[..rarest.start()].chars().count();
    let before = &text[text.floor_char_boundary(rarest.start().saturating_sub(CONTEXT_BYTES.0))..rarest.start()];
    let after = &text[rarest.end()..text.floor_char_boundary(rarest.end() + CONTEXT_BYTES.1)];
    let before = match before.rsplit_once('\n') {
        Some((_, line)) => line.into(),
        None if before.len() == rarest.start() => before.into(),
        None => format!("…{}", before.split_once(' ').map_or(before, |(_, words)| words)),
    };
    Some(Hit {
        paper,
        count: found.iter().map(|(_, count)| count).sum(),
        span: Span::new(start, start + rarest.as_str().chars().count()),
        excerpt: [before, rarest.as_str().into(), after.lines().next().unwrap_or_default().into()],
    })
}
