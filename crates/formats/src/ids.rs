use std::{collections::HashMap, io};

use longarc_text::{Marks, Mention};

/// Each mention's number, from 1.
pub fn numbered(marks: &Marks) -> HashMap<&Mention, usize> {
    marks.mentions().zip(1..).collect()
}

/// The names by which written files refer to mentions: `e1`, `e2` and so on, the same in every format.
pub struct MentionIds<'a>(HashMap<&'a Mention, usize>);

impl<'a> MentionIds<'a> {
    pub fn new(marks: &'a Marks) -> Self {
        Self(numbered(marks))
    }

    pub fn of(&self, mention: &Mention) -> io::Result<String> {
        let number = self.0.get(mention).ok_or_else(|| io::Error::other("a relation ends on an unlisted mention"))?;
        Ok(format!("e{number}"))
    }
}
