//! The ids of the starter's labels, which give a relation its place in a row.

pub const MATERIAL: &str = "Material";
pub const PROPERTY: &str = "Property";
pub const PROCESS: &str = "Process";
pub const VALUE: &str = "Value";

pub const HAS_FORM: &str = "has_form";
pub const HAS_PROPERTY: &str = "has_property";
pub const HAS_VALUE: &str = "has_value";
pub const REACHES: &str = "reaches";
pub const MEASURED_BY: &str = "measured_by";
pub const UNDER: &str = "under";
pub const ACTS_ON: &str = "acts_on";
pub const PRODUCES: &str = "produces";
pub const RAISES: &str = "raises";
pub const LOWERS: &str = "lowers";
