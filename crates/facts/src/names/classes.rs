//! A project's names, with those that the user merged as one.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use serde::Serialize;
use ts_rs::TS;

use super::{Elements, Key, label_of};
use crate::{PaperFacts, paper::Used, said::Said};

/// What was said about pairs of keys, each pair in order.
pub type Merges = BTreeMap<(String, String), Said>;

#[derive(Default)]
pub struct Names {
    pub(crate) merges: Merges,
    parents: HashMap<Key, Key>,
    pub(super) classes: HashMap<Key, Class>,
}

#[derive(Default)]
pub(super) struct Class {
    /// Each key's spellings, with how often they are used and the elements that they speak of.
    pub spellings: BTreeMap<(Key, Arc<str>), (usize, Elements)>,
    pub text: Arc<str>,
    pub uses: usize,
    elements: Elements,
    searched: String,
}

impl Class {
    /// There is none, once no spelling is used.
    fn new(root: &Key, mut spellings: BTreeMap<(Key, Arc<str>), (usize, Elements)>) -> Option<Self> {
        spellings.retain(|_, (uses, _)| *uses > 0);
        let ((_, text), _) = spellings.iter().max_by_key(|((key, _), (uses, _))| (key == root, *uses))?;
        Some(Self {
            text: text.clone(),
            uses: spellings.values().map(|(uses, _)| uses).sum(),
            elements: spellings.values().fold(Elements::default(), |all, (_, more)| all | *more),
            searched: spellings.keys().map(|(_, text)| text.to_lowercase() + "\n").collect(),
            spellings,
        })
    }
}

/// A name as the window lists it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct NameClass {
    pub key: Key,
    pub label: String,
    pub text: Arc<str>,
    pub uses: usize,
    /// The names that were merged into it, each with its key.
    pub merged: Vec<(Key, Arc<str>)>,
}

impl Names {
    pub fn new(merges: Merges) -> Self {
        let mut names = Self::default();
        for ((one, other), said) in &merges {
            if let Said::Same(kept) = said {
                let [kept, gone] = if kept == one { [one, other] } else { [other, one] };
                let [kept, gone] = [kept, gone].map(|key| names.root(&key.as_str().into()).clone());
                if kept != gone {
                    names.parents.insert(gone, kept);
                }
            }
        }
        Self { merges, ..names }
    }

    pub fn root<'a>(&'a self, key: &'a Key) -> &'a Key {
        std::iter::successors(Some(key), |key| self.parents.get(*key)).last().unwrap_or(key)
    }

    /// Takes some papers' names out of the counts, and puts others' in. It costs as much as those papers have names.
    pub fn recount(&mut self, gone: &[&PaperFacts], come: &[&PaperFacts]) {
        let mut touched = HashSet::new();
        for (papers, sign) in [(come, 1), (gone, -1)] {
            for Used { name, count, elements } in papers.iter().flat_map(|paper| &paper.names) {
                let root = self.root(&name.key).clone();
                let spellings = &mut self.classes.entry(root.clone()).or_default().spellings;
                let (uses, _) = spellings.entry((name.key.clone(), name.text.clone())).or_insert((0, *elements));
                *uses = uses.saturating_add_signed(sign * *count as isize);
                touched.insert(root);
            }
        }
        for root in touched {
            let class = self.classes.remove(&root).and_then(|class| Class::new(&root, class.spellings));
            self.classes.extend(class.map(|class| (root, class)));
        }
    }

    /// The name that a root goes by.
    pub fn text(&self, root: &str) -> &str {
        self.classes.get(root).map_or("", |class| &class.text)
    }

    pub fn elements(&self, root: &str) -> Elements {
        self.classes.get(root).map(|class| class.elements).unwrap_or_default()
    }

    /// The roots with a spelling that holds a lower-case word.
    pub fn holding(&self, word: &str) -> HashSet<&str> {
        self.classes.iter().filter(|(_, class)| class.searched.contains(word)).map(|(root, _)| &**root).collect()
    }

    pub fn class(&self, root: &Key) -> NameClass {
        let class = self.classes.get(root);
        let mut merged: Vec<_> =
            class.iter().flat_map(|class| class.spellings.keys()).filter(|it| &it.0 != root).cloned().collect();
        merged.dedup_by_key(|(key, _)| key.clone());
        let uses = class.map_or(0, |class| class.uses);
        NameClass { key: root.clone(), label: label_of(root).into(), text: self.text(root).into(), uses, merged }
    }

    /// The names that hold some words: an exact match, and then the most used.
    pub fn find(&self, words: &str, most: usize) -> Vec<NameClass> {
        let words = words.trim().to_lowercase();
        let mut found: Vec<_> = self.classes.iter().filter(|(_, class)| class.searched.contains(&words)).collect();
        found.sort_by_cached_key(|(root, class)| (class.text.to_lowercase() != words, usize::MAX - class.uses, *root));
        found.into_iter().take(most).map(|(root, _)| self.class(root)).collect()
    }
}
