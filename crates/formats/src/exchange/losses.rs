use std::{collections::BTreeMap, fmt::Display};

const NAMED: usize = 5;
const NAME_LENGTH: usize = 60;

/// What a format cannot hold, or a file gets wrong: counted, and the first few of each kind named.
#[derive(Default)]
pub struct Losses(BTreeMap<&'static str, (usize, Vec<String>)>);

impl Losses {
    /// `kind` says what happened to such things, as in "Left out, being notes".
    pub(super) fn add(&mut self, kind: &'static str, name: impl Display) {
        let (count, names) = self.0.entry(kind).or_default();
        *count += 1;
        if names.len() <= NAMED {
            let name = name.to_string().replace(char::is_control, " ").chars().take(NAME_LENGTH).collect();
            names.extend((!names.contains(&name)).then_some(name));
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let warning = |(kind, (count, names)): (_, &(usize, Vec<String>))| {
            let more = if names.len() > NAMED { "; …" } else { "" };
            format!("{kind}: {count} ({}{more}).", names[..names.len().min(NAMED)].join("; "))
        };
        self.0.iter().map(warning).collect()
    }
}
