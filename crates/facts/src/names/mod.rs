//! How names come together: by their spelling, by the user's merges, and never for a name that is one paper's own.

mod classes;
mod elements;
mod hints;

use std::sync::Arc;

use longarc_text::{ContentHash, flatten_lowered, normalised};
use regex::regex;
use serde::{Deserialize, Serialize};

pub use self::{
    classes::{Merges, NameClass, Names},
    elements::{Elements, element},
    hints::NameHint,
};
use crate::labels::{MATERIAL, PROCESS};

/// A label, a colon and a spelling; and for a local name, "@" and its paper.
pub type Key = Arc<str>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name {
    pub key: Key,
    pub text: Arc<str>,
}

impl Name {
    pub fn new(label: &str, written: &str, paper: &ContentHash) -> Self {
        let text = written.split_whitespace().collect::<Vec<_>>().join(" ");
        let spelling = spelling(&if label == PROCESS { process_noun(&text) } else { text.clone() });
        // A corpus's label may hold a colon, which must not be taken for the key's own.
        let (is_local, label) = (is_local(label, &text), label.replace(':', "∶"));
        let key = match is_local {
            true => format!("{label}:{spelling}@{:.12}", paper.as_str()),
            false => format!("{label}:{spelling}"),
        };
        Self { key: key.into(), text: text.into() }
    }
}

pub fn label_of(key: &str) -> &str {
    key.split(':').next().unwrap_or_default()
}

/// One spelling for singular and plural, and for both sides of the Atlantic.
pub fn spelling(name: &str) -> String {
    const RESPELLED: [(&str, &str); 7] = [
        ("ised", "ized"),
        ("isation", "ization"),
        ("ising", "izing"),
        ("luminium", "luminum"),
        ("ulph", "ulf"),
        ("fibre", "fiber"),
        ("’", "'"),
    ];
    let word = |word: &str| {
        let word = RESPELLED.iter().fold(flatten_lowered(word), |word, (from, to)| word.replace(from, to));
        let word = regex!(r"([a-z]{3})ies$").replace(&word, "${1}y");
        regex!(r"(ss)es$|([a-z]{2}[^sui]|[A-Z]{3})s$").replace(&word, "$1$2").into_owned()
    };
    normalised(&name.split([' ', '-', '–', '−']).map(word).collect::<Vec<_>>().join(" "))
}

/// "aged", "aging" and "Ageing" are all "ageing".
pub fn process_noun(name: &str) -> String {
    let noun = |word: &str| match normalised(word).as_str() {
        "aged" | "aging" => "ageing".into(),
        "treated" | "treating" => "treatment".into(),
        "dried" => "drying".into(),
        "held" => "holding".into(),
        "anneal" | "quench" | "cast" => format!("{}ing", word.to_lowercase()),
        plain => regex!(r"^(\p{Ll}{2,}[^e])ed$").replace(plain, "${1}ing").into_owned(),
    };
    name.split([' ', '-']).map(noun).collect::<Vec<_>>().join(" ")
}

/// Whether a name says nothing of what the thing is: "the coating", "samples".
pub fn is_generic(name: &str) -> bool {
    let generic = regex!(
        r"(?i)^(?:(?:the|this|these|our|all|both|as[- ]\w+|reference|control|base|thin|bulk) )*(?:sample|specimen|material|alloy|film|coating|powder|composite|layer|substrate|catalyst|electrode|membrane|product|compound|cell|device|batch)(?:e?s)?$"
    );
    generic.is_match(name)
}

/// "Sample A" in one paper is not "sample A" in another.
pub fn is_local(label: &str, name: &str) -> bool {
    let coded = regex!(r"^(?:(.+?) (?:[Nn]o\.? ?|#)?)?([A-Z]|[IVX]{2,3}|[A-Z]?-?#?[0-9]{1,2}[a-z]?)$").captures(name);
    let is_code = coded.is_some_and(|found| match found.get(1) {
        Some(noun) => is_generic(noun.as_str()) || noun.as_str().eq_ignore_ascii_case("steel"),
        None => name == "B" || Elements::of(name).is_empty(),
    });
    label == MATERIAL && (is_code || is_generic(name))
}
