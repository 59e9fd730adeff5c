//! Documents, spans, words, annotations and their scorer. This crate does no I/O.

mod coverage;
mod document;
mod entities;
mod hash;
mod heights;
mod marks;
mod schema;
mod score;
mod sentences;
mod span;
mod text;
mod tree;
mod words;

pub use coverage::Coverage;
pub use document::{About, Block, BlockKind, Document, DocumentError, WordBox};
pub use entities::{Entities, Entity, normalised};
pub use hash::ContentHash;
pub use heights::{flatten_lowered, flatten_raised, raised, unraised};
pub use marks::{Annotated, Mark, Marks, Mention, Reason, Relation, Scored};
pub use schema::{Custom, EntityLabel, LabelId, Level, RelationLabel, Retired, Schema};
pub use score::{Calibration, Counts, DISTANCE_BANDS, Judge, Scores, wilson};
pub use sentences::sentences;
pub use span::Span;
pub use text::Text;
pub use tree::{Tree, TreeWord};
pub use words::{words, words_between};
