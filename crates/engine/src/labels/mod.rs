//! What each edit makes of a schema. Labels are never removed, only retired, so no decision loses its label.

mod templates;

use std::hash::{DefaultHasher, Hash, Hasher};

use longarc_text::{Custom, EntityLabel, LabelId, Level, RelationLabel, Schema};

pub use self::templates::with_guidelines;
use crate::{Error, Result, wire::SchemaEdit};

/// The colours in the window's palette.
const HUES: usize = 8;
const DIGITS: &str = "1234567890";
const LONGEST_NAME: usize = 60;

/// What entity and relation labels have in common.
trait Label: Clone {
    fn id(&self) -> &LabelId;
    fn name(&self) -> &str;
    fn custom(&self) -> &Custom;
    fn custom_mut(&mut self) -> &mut Custom;
}

macro_rules! label {
    ($($kind:ty),*) => {$(
        impl Label for $kind {
            fn id(&self) -> &LabelId {
                &self.id
            }

            fn name(&self) -> &str {
                &self.name
            }

            fn custom(&self) -> &Custom {
                &self.custom
            }

            fn custom_mut(&mut self) -> &mut Custom {
                &mut self.custom
            }
        }
    )*};
}
label!(EntityLabel, RelationLabel);

/// The entity labels or the relation labels of a schema.
struct Labels<'a, L> {
    used: &'a mut Vec<L>,
    retired: &'a mut Vec<L>,
}

fn entities(schema: &mut Schema) -> Labels<'_, EntityLabel> {
    Labels { used: &mut schema.entities, retired: &mut schema.retired.entities }
}

fn relations(schema: &mut Schema) -> Labels<'_, RelationLabel> {
    Labels { used: &mut schema.relations, retired: &mut schema.retired.relations }
}

/// The schema after an edit, and the edit's name for undo.
pub fn edited(old: &Schema, edit: SchemaEdit, starter: &Schema) -> Result<(&'static str, Schema)> {
    let mut schema = old.clone();
    let is_entity = |id: &LabelId| old.entities.iter().chain(&old.retired.entities).any(|label| &label.id == id);
    let name = match edit {
        SchemaEdit::AddEntity { name } => {
            let (id, name) = (free_id(old, &name), name.trim().into());
            entities(&mut schema).add(EntityLabel { id, name, groups: true, custom: Custom::default() })?;
            "add label"
        }
        SchemaEdit::AddRelation { name } => {
            let (id, name, custom) = (free_id(old, &name), name.trim().into(), Custom::default());
            relations(&mut schema).add(RelationLabel { id, name, joins: Vec::new(), level: Level::Mention, custom })?;
            "add label"
        }
        SchemaEdit::SetEntity { label } => entities(&mut schema).set(label).and(Ok("change label"))?,
        SchemaEdit::SetRelation { label } => relations(&mut schema).set(label).and(Ok("change label"))?,
        SchemaEdit::Merge { label, into } => {
            match is_entity(&label) {
                true => entities(&mut schema).merge(&label, &into)?,
                false => relations(&mut schema).merge(&label, &into)?,
            }
            pass_on_joins(&mut schema, &label, &into);
            "merge labels"
        }
        SchemaEdit::Retire { label } if is_entity(&label) => {
            entities(&mut schema).retire(&label).and(Ok("retire label"))?
        }
        SchemaEdit::Retire { label } => relations(&mut schema).retire(&label).and(Ok("retire label"))?,
        SchemaEdit::Restore { label } if is_entity(&label) => {
            entities(&mut schema).restore(&label).and(Ok("restore label"))?
        }
        SchemaEdit::Restore { label } => relations(&mut schema).restore(&label).and(Ok("restore label"))?,
        SchemaEdit::UseTemplate { template } => {
            let template = templates::schema(template, starter);
            entities(&mut schema).replace_with(template.entities);
            relations(&mut schema).replace_with(template.relations);
            "use template"
        }
    };
    Ok((name, schema))
}

/// Exports name a label by its id, so that is made of its first name.
fn free_id(schema: &Schema, name: &str) -> LabelId {
    let stem = name.split_whitespace().collect::<Vec<_>>().join("_");
    let retired = schema.retired.entities.iter().map(Label::id).chain(schema.retired.relations.iter().map(Label::id));
    let taken: Vec<&str> = schema.ids().chain(retired).map(LabelId::as_str).collect();
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let free = [stem.clone()].into_iter().chain(numbered).find(|id| !taken.contains(&id.as_str()));
    free.unwrap_or_default().as_str().into()
}

/// What a merged label could join, or be joined by, the label that absorbs it can.
fn pass_on_joins(schema: &mut Schema, old: &LabelId, new: &LabelId) {
    let inherited = schema.retired.relations.iter().filter(|label| &label.id == old).flat_map(|label| &label.joins);
    let renamed = |id: &LabelId| if id == old { new.clone() } else { id.clone() };
    for label in &mut schema.relations {
        let inherited = inherited.clone().filter(|_| &label.id == new).cloned();
        for (head, tail) in label.joins.clone().into_iter().chain(inherited) {
            let join = (renamed(&head), renamed(&tail));
            if !label.joins.contains(&join) {
                label.joins.push(join);
            }
        }
    }
}

fn is_same_name(one: &str, other: &str) -> bool {
    let plain = |name: &str| name.replace('_', " ").trim().to_lowercase();
    plain(one) == plain(other)
}

fn gone() -> Error {
    Error::refused("That label is no longer there.")
}

impl<L: Label> Labels<'_, L> {
    fn position(&self, id: &LabelId) -> Result<usize> {
        self.used.iter().position(|label| label.id() == id).ok_or_else(gone)
    }

    fn check(&self, label: &L) -> Result<()> {
        let name = label.name().trim();
        if name.is_empty() || name.chars().count() > LONGEST_NAME {
            return Err(Error::refused(format!("A label needs a name, of at most {LONGEST_NAME} characters.")));
        }
        if self.used.iter().any(|other| other.id() != label.id() && is_same_name(other.name(), name)) {
            return Err(Error::refused(format!("There is already a label “{name}”. To make them one, merge them.")));
        }
        match label.custom().key {
            Some(key) if !key.is_ascii_digit() && !key.is_ascii_uppercase() => {
                Err(Error::refused("A label's key is a digit, or a letter from A to Z."))
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, label: L) -> Result<()> {
        self.check(&label)?;
        match self.retired.iter().find(|old| is_same_name(old.name(), label.name())).map(|old| old.id().clone()) {
            Some(old) => return self.restore(&old),
            None => self.used.push(label),
        }
        Ok(())
    }

    fn set(&mut self, label: L) -> Result<()> {
        self.check(&label)?;
        let position = self.position(label.id())?;
        let (key, old_key) = (label.custom().key, self.used[position].custom().key);
        let rivals = self.used.iter_mut().filter(|other| key.is_some() && other.custom().key == key);
        rivals.for_each(|other| other.custom_mut().key = old_key);
        self.used[position] = label;
        Ok(())
    }

    fn retire(&mut self, id: &LabelId) -> Result<()> {
        self.retired.push(self.used.remove(self.position(id)?));
        Ok(())
    }

    fn merge(&mut self, id: &LabelId, into: &LabelId) -> Result<()> {
        let absorbed = [std::slice::from_ref(id), &self.used[self.position(id)?].custom().absorbs].concat();
        self.retire(id)?;
        let position = self.position(into)?;
        self.used[position].custom_mut().absorbs.extend(absorbed);
        Ok(())
    }

    fn restore(&mut self, id: &LabelId) -> Result<()> {
        let mut label = self.retired.extract_if(.., |label| label.id() == id).next().ok_or_else(gone)?;
        if self.used.iter().any(|other| is_same_name(other.name(), label.name())) {
            return Err(Error::refused(format!("Another label is now called “{}”. Rename that first.", label.name())));
        }
        for other in self.used.iter_mut().map(Label::custom_mut) {
            if other.absorbs.contains(id) {
                other.absorbs.retain(|old| old != id && !label.custom().absorbs.contains(old));
            }
            label.custom_mut().key.take_if(|key| other.key == Some(*key));
        }
        self.used.push(label);
        Ok(())
    }

    /// A label that stays keeps its colour, and its guideline unless it is renamed.
    fn replace_with(&mut self, mut labels: Vec<L>) {
        self.retired.append(self.used);
        for label in &mut labels {
            let Some(old) = self.retired.extract_if(.., |old| old.id() == label.id()).next() else { continue };
            label.custom_mut().colour = old.custom().colour;
            if old.name() == label.name() {
                label.custom_mut().guideline.clone_from(&old.custom().guideline);
            }
        }
        *self.used = labels;
    }
}

/// Gives each label that lacks one a free digit as its key, and each entity label the least used colour.
pub fn dressed(mut schema: Schema) -> Schema {
    fn give_keys<L: Label>(labels: &mut [L]) {
        for key in DIGITS.chars() {
            if labels.iter().all(|label| label.custom().key != Some(key))
                && let Some(label) = labels.iter_mut().find(|label| label.custom().key.is_none())
            {
                label.custom_mut().key = Some(key);
            }
        }
    }
    give_keys(&mut schema.entities);
    give_keys(&mut schema.relations);
    while let Some(at) = schema.entities.iter().position(|label| label.custom.colour.is_none()) {
        let uses = |hue: &usize| schema.entities.iter().filter(|label| label.custom.colour == Some(*hue)).count();
        schema.entities[at].custom.colour = (0..HUES).min_by_key(uses);
    }
    schema
}

/// A hash of all that a schema does to the open suggestions and the facts of a paper that uses some labels. A change
/// to another label, or to a colour, key or guideline, leaves it as it is, and so costs that paper nothing.
pub fn bearing(schema: &Schema, is_used: impl Fn(&LabelId) -> bool) -> u64 {
    let bears = |id: &LabelId, custom: &Custom| is_used(id) || custom.absorbs.iter().any(&is_used);
    let mut hasher = DefaultHasher::new();
    for label in schema.entities.iter().filter(|label| bears(&label.id, &label.custom)) {
        (&label.id, &label.custom.absorbs, label.groups).hash(&mut hasher);
    }
    for label in schema.relations.iter().filter(|label| bears(&label.id, &label.custom)) {
        (&label.id, &label.custom.absorbs, &label.name, label.level as u8).hash(&mut hasher);
        let is_in_use = |id: &LabelId| schema.entity(id).is_some_and(|end| bears(id, &end.custom));
        label
            .joins
            .iter()
            .filter(|(head, tail)| is_in_use(head) && is_in_use(tail))
            .for_each(|it| it.hash(&mut hasher));
    }
    hasher.finish()
}
