//! From marks to facts: quantities, names, and the table with its plots and graph. This crate does no I/O.

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}

mod join;
mod labels;
mod quantity;

pub use join::{Joined, JoinedCondition, join};
pub use quantity::{Qualifier, Quantity, Unit, quantities, quantities_at};
