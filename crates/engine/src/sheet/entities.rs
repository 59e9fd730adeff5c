//! Which mentions are one entity. Each starts at the name that the text gives it, unless the user placed it, and the
//! user's merges and splits lead on from there. Mentions that end at the same member are one entity.

use std::collections::{BTreeMap, HashSet};

use longarc_store::log::Member;
use longarc_text::{Entities, Entity, LabelId, Mark, Mention, Relation, normalised};

use super::Sheet;
use crate::{Error, Result, wire::Status};

/// The entities of some labels as they now stand. It costs as much as those labels have mentions.
pub(super) struct Grouping<'a> {
    sheet: &'a Sheet,
    /// Those that are shown and not rejected, in the order of the text.
    mentions: Vec<&'a Mention>,
    named: Entities<'a>,
}

/// What the log is to say: each member, and where it leads.
type Links = Vec<(Member, Member)>;

fn relabelled(member: &Member, label: &LabelId) -> Member {
    match member {
        Member::Name(_, name) => Member::Name(label.clone(), name.clone()),
        Member::Mention(mention) => Member::Mention(Mention { span: mention.span, label: label.clone() }),
    }
}

fn label_of(member: &Member) -> &LabelId {
    match member {
        Member::Name(label, _) | Member::Mention(Mention { label, .. }) => label,
    }
}

impl Sheet {
    pub(super) fn grouping(&self, is_wanted: impl Fn(&LabelId) -> bool) -> Grouping<'_> {
        let standing = self.shown.iter().filter(|(_, (status, _))| *status != Status::Rejected);
        let mentions =
            standing.map_while(|(mark, _)| if let Mark::Mention(mention) = mark { Some(mention) } else { None });
        let mentions: Vec<&Mention> = mentions.filter(|mention| is_wanted(&mention.label)).collect();
        let named = Entities::new(self.document.text(), &self.schema, mentions.iter().copied());
        Grouping { sheet: self, mentions, named }
    }

    /// Where a member leads, whether that was said of its label or of one that it absorbs.
    pub(super) fn link(&self, member: &Member) -> Option<Member> {
        let mut absorbed = self.schema.entity(label_of(member)).filter(|label| label.groups)?.custom.absorbs.iter();
        let next =
            self.links.get(member).or_else(|| absorbed.find_map(|old| self.links.get(&relabelled(member, old))))?;
        Some(relabelled(next, self.schema.current_entity(label_of(next))))
    }

    /// The arcs between two entities on which that relation was decided. One that went with a rejected end says
    /// nothing about the entities.
    pub(super) fn arcs_between_decided_entities(&self) -> HashSet<Relation> {
        let stands = |arc: &&Relation| {
            self.decision(&Mark::Relation((*arc).clone())).is_some()
                && [&arc.head, &arc.tail].iter().all(|end| !self.is_decided(end, Status::Rejected))
        };
        let decided: Vec<&Relation> = self.between_entities.iter().filter(stands).collect();
        if decided.is_empty() {
            return HashSet::new();
        }
        let labels: HashSet<&LabelId> = decided.iter().flat_map(|arc| [&arc.head.label, &arc.tail.label]).collect();
        let grouping = self.grouping(|label| labels.contains(label));
        let pair = |arc: &Relation| (grouping.entity(&arc.head), grouping.entity(&arc.tail), arc.label.clone());
        let decided: HashSet<_> = decided.into_iter().map(pair).collect();
        let arcs = self.between_entities.iter().flat_map(|arc| self.with_heirs(arc));
        arcs.filter(|arc| decided.contains(&pair(arc))).collect()
    }
}

impl Grouping<'_> {
    fn name(&self, mention: &Mention) -> Option<Member> {
        match self.named.of(mention) {
            Entity::Named(label, name) => Some(Member::Name(label, name)),
            Entity::Alone(_) => None,
        }
    }

    /// Two people's merges can make a ring, which then is one entity.
    fn entity(&self, mention: &Mention) -> Member {
        let own = Member::Mention(mention.clone());
        let mut last = self.sheet.link(&own).or_else(|| self.name(mention)).unwrap_or(own);
        let mut passed = Vec::new();
        while let Some(next) = self.sheet.link(&last) {
            passed.push(last);
            if let Some(ring) = passed.iter().position(|member| *member == next) {
                return passed.drain(ring..).fold(next, Member::min);
            }
            last = next;
        }
        last
    }

    /// The entities among some mentions. One of a single mention is listed only if that was split off.
    pub fn groups<'a>(&self, mentions: impl Iterator<Item = &'a Mention>) -> Vec<Vec<Mention>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        mentions.for_each(|mention| groups.entry(self.entity(mention)).or_default().push(mention.clone()));
        let is_split_off = |entity: &Member| matches!(entity, Member::Mention(_)) && self.sheet.link(entity).is_some();
        let groups = groups.into_iter().filter(|(entity, group)| group.len() > 1 || is_split_off(entity));
        let mut groups: Vec<_> = groups.map(|(_, group)| group).collect();
        groups.sort();
        groups
    }

    /// All mentions of a mention's entity, in the order of the text.
    pub fn fellows(&self, mention: &Mention) -> Vec<Mention> {
        let entity = self.entity(mention);
        self.mentions.iter().copied().filter(|other| self.entity(other) == entity).cloned().collect()
    }

    /// Each mention gets a link of its own, so that no later reading of the text can part them. Mentions that come
    /// later follow by name.
    pub fn merging(&self, one: &Mention, other: &Mention) -> Result<Links> {
        if self.name(one).and(self.name(other)).is_none() {
            return Err(Error::refused("Each mention with this label stands alone, so it cannot be merged."));
        }
        if one.label != other.label {
            return Err(Error::refused("Only mentions with the same label can be one entity."));
        }
        let entity = self.entity(other);
        let mentions = [one, other].into_iter().flat_map(|end| self.fellows(end)).map(Member::Mention);
        Ok(mentions.chain([self.entity(one)]).map(|member| (member, entity.clone())).collect())
    }

    /// Parts a mention, or all of its name, from the rest of its entity.
    pub fn splitting(&self, mention: &Mention, with_namesakes: bool) -> Result<Links> {
        let name = |mention: &Mention| normalised(self.sheet.document.text().slice(mention.span));
        let leaves = |other: &Mention| other == mention || with_namesakes && name(other) == name(mention);
        let (leaving, staying): (Vec<_>, Vec<_>) = self.fellows(mention).into_iter().partition(leaves);
        if staying.is_empty() {
            return Err(Error::refused("There is nothing to split it from."));
        }
        let to_first = |mentions: &[Mention]| -> Links {
            mentions.iter().map(|it| (Member::Mention(it.clone()), Member::Mention(mentions[0].clone()))).collect()
        };
        let mut links = to_first(&leaving);
        match self.entity(mention) {
            // The rest may lead through one that leaves.
            Member::Mention(_) => links.extend(to_first(&staying)),
            name => {
                let placed = staying.into_iter().map(Member::Mention).filter(|it| self.sheet.link(it).is_some());
                links.extend(placed.map(|member| (member, name.clone())));
            }
        }
        Ok(links)
    }
}
