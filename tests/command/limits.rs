//! Files that would take all the memory or time that there is.

use std::fs;

use crate::{Shell, TEXT, lines};

/// A PDF of a few hundred bytes whose page unpacks to 128 bytes, times 64 for each further round.
fn bomb(rounds: usize) -> Vec<u8> {
    // As run lengths, the two bytes 129 and 129 say "128 times 129", and so the output unpacks again.
    let filters = "/RunLengthDecode".repeat(rounds);
    // Each round must end in 128, so it holds the ends of those after it.
    let ends = (1..rounds).fold(vec![128], |later, _| [&[later.len() as u8 - 1], &later[..], &[128]].concat());
    let data = [&[129, 129], &ends[..]].concat();
    let length = data.len();
    let opening = format!(
        "%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 2 0 R>>\nendobj\n2 0 obj\n<</Type/Pages/Count 1/Kids[3 0 R]>>\nendobj\n\
         3 0 obj\n<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>\nendobj\n\
         4 0 obj\n<</Length {length}/Filter[{filters}]>>\nstream\n"
    );
    [opening.as_bytes(), &data, b"\nendstream\nendobj\ntrailer<</Root 1 0 R>>\n%%EOF"].concat()
}

#[test]
fn a_pdf_that_unpacks_hugely_is_refused_and_the_next_file_is_read() {
    let shell = Shell::with(&[("b.txt", TEXT)]);
    fs::write(shell.0.path().join("a.pdf"), bomb(7)).unwrap();
    let ran = shell.run_with("convert a.pdf b.txt", &[("LONGARC_READ_MEGABYTES", "150")]);
    assert!(ran.stderr.contains("a.pdf: reading the file takes more than the limit of 150 MB"), "{}", ran.stderr);
    assert!(!ran.is_success);
    assert_eq!(lines(&ran.stdout)[0]["text"], TEXT);
}

#[test]
fn a_file_that_takes_too_long_is_refused() {
    let ran = Shell::with(&[("a.txt", TEXT)]).run_with("import p.longarc a.txt", &[("LONGARC_READ_SECONDS", "0")]);
    assert!(!ran.is_success && ran.stderr.contains("a.txt: reading the file takes more than the limit of 0 seconds"));
}
