use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use longarc_engine::{
    Hub,
    wire::{Edit, Effort, EncoderState, Notice, Origin, Outcome, Status},
};
use longarc_model::DEFAULT_ENCODER;
use serde_json::json;
use tempfile::TempDir;

use crate::{Lab, TEXT, having, mention};

const CARGO: [&str; 6] = ["iron", "zinc", "copper", "gold", "tin", "lead"];
const CITIES: [&str; 5] = ["Oslo", "Lima", "Cairo", "Paris", "Delhi"];

/// A finished document for each cargo and city, with two labels that the starter lacks.
fn shipments(verb: &str) -> String {
    let document = |(cargo, city)| {
        let text = format!("Pure {cargo} was {verb} from {city} to Bern, Rome and Riga.");
        let entities = [cargo, city, "Bern", "Rome", "Riga"].map(|name| {
            let (start, label) = (text.find(name).unwrap(), if name == cargo { "Cargo" } else { "City" });
            json!({"id": name, "start": start, "end": start + name.len(), "label": label})
        });
        format!("{}\n", json!({"text": text, "entities": entities}))
    };
    CARGO.into_iter().flat_map(|cargo| CITIES.map(|city| (cargo, city))).map(document).collect()
}

async fn in_use(lab: &Lab) -> u32 {
    lab.engine.versions().await.unwrap().into_iter().find(|version| version.is_in_use).unwrap().number
}

#[tokio::test]
async fn a_better_model_is_adopted_and_a_clearly_worse_one_only_kept() {
    let mut lab = Lab::online().await;
    lab.import("shipped.jsonl", &(shipments("shipped") + &shipments("flown"))).await;
    let unfinished = "Pure silver was shipped from Kiev to Rome.";
    let paper = lab.paper(unfinished).await;
    assert_eq!(lab.engine.scoreboard().await.unwrap().cards, []);
    let retrained = lab.engine.retrain(Effort::Quick).await.unwrap();
    assert!(retrained.message.contains("48 finished passages. Version 1 is in use, and is better"), "{retrained:?}");

    let board = lab.engine.scoreboard().await.unwrap();
    assert_eq!((board.test.passages, board.test.marks, board.cards.len()), (12, 60, 2));
    assert_eq!((board.cards[0].confusions[0].title.as_str(), board.cards[0].confusions[0].count), ("Misses City", 48));
    assert!(board.cards[1].entities.f1.unwrap().low > 0.8);
    let added = lab.engine.differences(1).await.unwrap().unwrap().added.commonest;
    assert!(added.iter().any(|finding| finding.title == "Cargo" && finding.examples[0].quote[1] == "silver"));

    let slip = mention(unfinished, "Rome", "City");
    lab.read(&paper).await;
    lab.engine.edit(&paper, Edit::Reject { mark: slip.clone() }).await.unwrap();
    let doubt = lab.engine.doubts().await.unwrap().commonest.remove(0);
    assert_eq!((doubt.title.as_str(), &doubt.examples[0].mark), ("Rejected, but looks like City", &slip));

    // Without the papers that taught it, the next model knows neither label.
    let set_aside: Vec<_> = board.cards[0].confusions[1].examples.iter().map(|example| &example.paper).collect();
    for taught in lab.engine.papers().await.unwrap().iter().filter(|it| it.id != paper && !set_aside.contains(&&it.id))
    {
        lab.engine.remove_papers(vec![taught.id.clone()]).await.unwrap();
    }
    let retrained = lab.engine.retrain(Effort::Quick).await.unwrap();
    assert_eq!((retrained.outcome, in_use(&lab).await), (Outcome::NotAdopted, 1), "{retrained:?}");
    assert_eq!(lab.engine.scoreboard().await.unwrap().test, board.test);

    let silver = mention(unfinished, "silver", "Cargo");
    assert!(having(&lab.read(&paper).await, Status::Suggested).contains(&silver));
    lab.engine.use_version(0).await.unwrap();
    assert!(!having(&lab.read(&paper).await, Status::Suggested).contains(&silver));
    lab.engine.use_version(2).await.unwrap();
    assert!(lab.engine.use_version(3).await.unwrap_err().to_string().contains("no version 3"));
    assert_eq!(in_use(&lab).await, 2);
}

/// A hub that has the default encoder under any name, and the paths that it was asked for.
fn mirror(folder: &TempDir) -> (Hub, Arc<Mutex<Vec<String>>>) {
    let source = Hub::from_env().fetch(DEFAULT_ENCODER, &|_| std::ops::ControlFlow::Continue(())).unwrap();
    let (listener, asked) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let hub = Hub::new(&format!("http://{}", listener.local_addr().unwrap()), &folder.path().join("hub"));
    let log = asked.clone();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap();
            log.lock().unwrap().push(path.to_owned());
            let (status, body) = match fs::read(source.join(path.rsplit('/').next().unwrap())) {
                Ok(body) => ("200 OK", body),
                Err(_) => ("404 Not Found", Vec::new()),
            };
            write!(stream, "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", body.len()).unwrap();
            stream.write_all(&body).ok();
        }
    });
    (hub, asked)
}

#[tokio::test]
async fn the_encoder_of_a_colleagues_model_is_downloaded_only_when_the_user_says_so() {
    const THEIRS: &str = "colleagues-laboratory/all-MiniLM-L6-v2";
    let folder = TempDir::new().unwrap();
    let (hub, asked) = mirror(&folder);
    let mut lab = Lab::open(folder, hub).await;
    let path = lab.folder.path().join("theirs.safetensors");
    lab.engine.export_model(0, &path).await.unwrap();
    let mut bytes = fs::read(&path).unwrap();
    let at = bytes.windows(THEIRS.len()).position(|name| name == DEFAULT_ENCODER.as_bytes()).unwrap();
    bytes[at..at + THEIRS.len()].copy_from_slice(THEIRS.as_bytes());
    fs::write(&path, bytes).unwrap();

    assert_eq!(lab.engine.load_model(path).await.unwrap(), 1);
    let paper = lab.paper(TEXT).await;
    let wanted = EncoderState::Wanted { name: THEIRS.into(), is_public: true };
    lab.wait_for(|notice| matches!(notice, Notice::Overview { overview } if overview.encoder == wanted).then_some(()))
        .await;
    lab.engine.edit(&paper, crate::add("TiO2", "Material")).await.unwrap();
    assert!(lab.engine.retrain(Effort::Quick).await.unwrap_err().to_string().contains(THEIRS));
    assert_eq!(*asked.lock().unwrap(), Vec::<String>::new());

    lab.engine.download_encoder();
    assert_ne!(having(&lab.read(&paper).await, Status::Suggested), []);
    assert_eq!(lab.engine.retrain(Effort::Quick).await.unwrap().outcome, Outcome::Adopted);
    assert!(asked.lock().unwrap().iter().all(|path| path.contains(THEIRS)));
}

#[tokio::test]
async fn a_file_that_is_no_model_is_refused_and_changes_nothing() {
    let lab = Lab::offline().await;
    let whole = lab.folder.path().join("whole.safetensors");
    lab.engine.export_model(0, &whole).await.unwrap();
    let bytes = fs::read(&whole).unwrap();
    for (name, content) in [("empty", &bytes[..0]), ("cut short", &bytes[..bytes.len() / 2]), ("text", TEXT.as_bytes())]
    {
        let error = lab.engine.load_model(lab.file(name, content)).await.unwrap_err().to_string();
        assert!(error.contains(name) && error.contains("not a Longarc model"), "{error}");
    }
    assert_eq!(lab.engine.versions().await.unwrap().pop().unwrap().origin, Origin::Starter);
}
