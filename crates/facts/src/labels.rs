//! The ids of the starter's labels, which give a relation its place in a row.

pub const VALUE: &str = "Value";

pub const HAS_PROPERTY: &str = "has_property";
pub const HAS_VALUE: &str = "has_value";
pub const REACHES: &str = "reaches";
pub const UNDER: &str = "under";
