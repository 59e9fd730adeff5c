//! What the parsers make of damaged input, of files as people save them, and of files at the limits.

mod files;
mod fuzzer;
mod limits;
mod mutation;
mod saved;
mod seeds;
mod typed;
