//! What is done with whole papers: finding them, showing their pages, and reading them again.

mod pages;
