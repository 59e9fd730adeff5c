use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    ops::ControlFlow,
    path::Path,
    sync::Mutex,
};

use longarc_model::{DEFAULT_ENCODER, Error, Hub};

use crate::fixtures::{go_on, write_tiny_encoder};

/// Serves a tiny encoder's three files on the loopback, once. `alter` changes the weights' response.
fn serve(alter: fn(&mut Vec<u8>)) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let folder = tempfile::tempdir().unwrap();
        write_tiny_encoder(folder.path(), 0);
        for mut stream in listener.incoming().take(3).map(Result::unwrap) {
            let request: Vec<_> =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            let file = request[0].split(' ').nth(1).unwrap().rsplit('/').next().unwrap();
            let body = fs::read(folder.path().join(file)).unwrap();
            let head = format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
            let mut response = [head.into_bytes(), body].concat();
            if file == "model.safetensors" {
                alter(&mut response);
            }
            stream.write_all(&response).ok();
        }
    });
    endpoint
}

fn assert_nothing_is_left(home: &Path) {
    assert_eq!(fs::read_dir(home.join("longarc")).unwrap().count(), 0);
}

#[test]
fn an_encoder_downloads_once_with_progress() {
    let (home, heard) = (tempfile::tempdir().unwrap(), Mutex::new(Vec::new()));
    let hub = Hub::new(&serve(|_| {}), home.path());
    assert_eq!(hub.find(DEFAULT_ENCODER), None);
    let listen = |progress| {
        heard.lock().unwrap().push(progress);
        ControlFlow::Continue(())
    };
    let folder = hub.fetch(DEFAULT_ENCODER, &listen).unwrap();
    let size = fs::metadata(folder.join("model.safetensors")).unwrap().len();
    assert_eq!(heard.lock().unwrap().last().map(|last| (last.done, last.total)), Some((size, size)));
    assert_eq!(hub.fetch(DEFAULT_ENCODER, &|_| ControlFlow::Break(())).unwrap(), folder);
}

#[test]
fn a_broken_garbled_or_cancelled_download_leaves_no_file() {
    let home = tempfile::tempdir().unwrap();
    let fetch = |alter| Hub::new(&serve(alter), home.path()).fetch(DEFAULT_ENCODER, &go_on);
    assert!(matches!(fetch(|response| response.truncate(5000)), Err(Error::Offline { .. })));
    assert!(matches!(fetch(|response| response[100..200].fill(b'<')), Err(Error::UnfitEncoder { .. })));
    let midway = |progress: longarc_model::Progress| {
        if progress.done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    assert!(matches!(Hub::new(&serve(|_| {}), home.path()).fetch(DEFAULT_ENCODER, &midway), Err(Error::Cancelled)));
    assert_nothing_is_left(home.path());
}

#[test]
fn without_a_network_it_says_what_to_do_and_takes_a_folder() {
    let (home, brought) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let hub = Hub::new(&format!("http://{closed}"), home.path());
    assert!(hub.fetch(DEFAULT_ENCODER, &go_on).unwrap_err().to_string().contains("use that folder here"));
    assert!(hub.adopt(DEFAULT_ENCODER, brought.path()).unwrap_err().to_string().contains("config.json"));
    assert_nothing_is_left(home.path());

    write_tiny_encoder(brought.path(), 0);
    let folder = hub.adopt(DEFAULT_ENCODER, brought.path()).unwrap();
    fs::write(folder.join("config.json"), "damaged").unwrap();
    assert_eq!(hub.adopt(DEFAULT_ENCODER, brought.path()).unwrap(), folder);
    assert_ne!(fs::read(folder.join("config.json")).unwrap(), b"damaged");
    drop(brought);
    assert_eq!(hub.fetch(DEFAULT_ENCODER, &go_on).unwrap(), folder);
}
