use longarc_store::{Automatic, MODELS_KEPT, ModelRow, log::Value};
use longarc_text::ContentHash;
use tempfile::tempdir;

use crate::{mark, project, step};

#[tokio::test]
async fn old_models_thin_out_but_the_one_in_use_and_its_base_stay() {
    let folder = tempdir().unwrap();
    let store = project(&folder, "one").await;
    let hash = |number: u8| ContentHash::of([number]);
    for number in 1..=100 {
        let base = (number == 30).then(|| hash(29));
        assert_eq!(store.add_model(&[number], base.as_ref(), &number, number == 30).await.unwrap(), u32::from(number));
    }
    let rows: Vec<ModelRow<u8>> = store.models().await.unwrap();
    let kept: Vec<u8> = rows.iter().map(|row| row.story).collect();
    assert_eq!(kept.len(), MODELS_KEPT);
    assert!([29, 30, 99, 100].iter().all(|number| kept.contains(number)), "{kept:?}");
    assert!(kept.iter().any(|number| (31..80).contains(number)), "{kept:?}");
    assert_eq!(store.model(&hash(29)).await.unwrap(), Some(vec![29]));

    let dropped = (1..).find(|number| !kept.contains(number)).unwrap();
    assert!(!store.adopt_model(Some(hash(dropped))).await.unwrap());
    assert_eq!(store.add_model(&[29], None, &0, true).await.unwrap(), 29);
    assert_eq!(store.models().await.unwrap(), rows);
    assert_eq!(store.undo().await.unwrap(), None);
}

#[tokio::test]
async fn decisions_are_counted_from_when_the_switch_was_set() {
    let folder = tempdir().unwrap();
    let store = project(&folder, "one").await;
    store.record(step([(mark(0), Some(Value::Accepted))])).await.unwrap();
    assert_eq!(store.automatic().await.unwrap(), None);
    store.set_automatic(Some(5)).await.unwrap();
    store.record(step([(mark(1), Some(Value::Accepted)), (mark(2), Some(Value::Rejected))])).await.unwrap();
    assert_eq!(store.automatic().await.unwrap(), Some(Automatic { every: 5, decisions: 2 }));
}
