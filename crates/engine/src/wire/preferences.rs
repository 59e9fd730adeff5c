//! What the window remembers on this computer, outside any project.

use std::path::PathBuf;

use longarc_text::ContentHash;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Order;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Preferences {
    pub look: Look,
    /// The latest first.
    pub recent: Vec<Place>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Look {
    /// Steps up or down from the usual size of text.
    pub zoom: i8,
    /// Without one, the system's.
    pub theme: Option<Theme>,
    /// Whether Read has the whole page beside the text.
    pub shows_page: bool,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Light,
    Dark,
}

/// Where the user left off in a project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Place {
    pub project: PathBuf,
    pub screen: String,
    pub paper: Option<ContentHash>,
    /// The first character on screen.
    pub offset: usize,
}
