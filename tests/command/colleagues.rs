//! Files from someone else do nothing on their own.

use std::{fs, io::ErrorKind, net::TcpListener};

use longarc_model::{DEFAULT_ENCODER, Hub};

use crate::{Shell, TEXT};

/// The starter, saying that it needs another encoder. The name is as long as the default's, so nothing else moves.
fn model_needing(shell: &Shell, encoder: &str) {
    let mut bytes = include_bytes!("../../assets/starter.safetensors").to_vec();
    let at = bytes.windows(encoder.len()).position(|name| name == DEFAULT_ENCODER.as_bytes()).unwrap();
    bytes[at..at + encoder.len()].copy_from_slice(encoder.as_bytes());
    fs::write(shell.0.path().join("theirs"), bytes).unwrap();
}

#[test]
fn the_encoder_that_a_model_names_is_neither_fetched_nor_read_unasked() {
    const THEIRS: &str = "colleagues-laboratory/all-MiniLM-L6-v2";
    let shell = Shell::with(&[("a.txt", TEXT)]);
    model_needing(&shell, THEIRS);
    let hub = TcpListener::bind("127.0.0.1:0").unwrap();
    hub.set_nonblocking(true).unwrap();
    let endpoint = format!("http://{}", hub.local_addr().unwrap());
    let expect_refusal = || {
        let ran = shell.run_with("extract a.txt --model theirs", &[("HF_ENDPOINT", &endpoint)]);
        assert!(!ran.is_success && ran.stderr.contains(THEIRS) && ran.stderr.contains("--encoder"), "{}", ran.stderr);
        assert_eq!(hub.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    };
    expect_refusal();

    let (ours, folder) = (
        Hub::from_env().fetch(DEFAULT_ENCODER, &|_| std::ops::ControlFlow::Continue(())).unwrap(),
        shell.0.path().join(THEIRS),
    );
    fs::create_dir_all(&folder).unwrap();
    for file in fs::read_dir(ours).unwrap().flatten() {
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    expect_refusal();
    assert!(shell.succeed(&format!("extract a.txt --model theirs --encoder {THEIRS}")).contains("Material"));
}

#[test]
#[cfg(unix)]
fn a_files_name_does_not_steer_the_terminal() {
    let shell = Shell::with(&[("papers/\u{1b}[2J.txt", "")]);
    shell.fail("convert papers", "papers/\u{fffd}[2J.txt");
}
