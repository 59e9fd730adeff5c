use longarc_store::{
    Action, Store,
    log::{Log, Value},
};
use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};
use tempfile::tempdir;
use tokio::runtime::Runtime;

use crate::{mark, paper, project, said, step};

type Edit = Vec<(usize, Option<bool>)>;

#[derive(Clone, Debug)]
enum Move {
    Edit(Edit),
    Undo,
    Redo,
    /// Takes in the other person's log as it stands.
    Merge,
}

/// Few subjects, so that edits collide.
fn edit() -> impl Strategy<Value = Edit> {
    vec((0..4usize, option::of(any::<bool>())), 1..4)
}

fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![4 => edit().prop_map(Move::Edit), 2 => Just(Move::Undo), 1 => Just(Move::Redo), 1 => Just(Move::Merge)]
}

fn action(edit: &Edit) -> Action {
    let verdict = |is_right| if is_right { Value::Accepted } else { Value::Rejected };
    step(edit.iter().map(|&(start, is_right)| (mark(start), is_right.map(verdict))))
}

async fn play(stores: &[Store; 2], moves: &[(usize, Move)]) {
    for (who, next) in moves {
        let store = &stores[*who];
        match next {
            Move::Edit(edit) => store.record(action(edit)).await.unwrap(),
            Move::Undo => drop(store.undo().await.unwrap()),
            Move::Redo => drop(store.redo().await.unwrap()),
            Move::Merge => {
                store.record_after(&stores[1 - who].events().await.unwrap(), Action::default()).await.unwrap()
            }
        }
    }
}

/// The indexes, which are kept up to date event by event, say what the whole log says.
async fn assert_indexed(store: &Store) {
    let state = Log::new(&store.events().await.unwrap()).state();
    assert_eq!(store.decisions(&paper()).await.unwrap(), state);
    let row = store.news(0, None).await.unwrap().unwrap().papers.remove(0);
    let count = |value: Value| state.values().filter(|live| **live == [value.clone()]).count();
    assert_eq!((row.accepted, row.rejected), (count(Value::Accepted), count(Value::Rejected)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn undo_restores_each_earlier_state_and_redo_each_later_one(
        past in vec((0..2usize, any_move()), 0..12),
        edits in vec(edit(), 1..8),
    ) {
        Runtime::new().unwrap().block_on(async {
            let folder = tempdir().unwrap();
            let stores = [project(&folder, "one").await, project(&folder, "other").await];
            play(&stores, &past).await;
            let mut states = vec![said(&stores[0]).await];
            for edit in &edits {
                stores[0].record(action(edit)).await.unwrap();
                states.push(said(&stores[0]).await);
            }
            // An edit that changes nothing is no step.
            states.dedup();
            stores[0].close().await;

            let store = project(&folder, "one").await;
            for earlier in states.iter().rev().skip(1) {
                store.undo().await.unwrap().unwrap();
                assert_eq!(&said(&store).await, earlier);
            }
            for later in &states[1..] {
                store.redo().await.unwrap().unwrap();
                assert_eq!(&said(&store).await, later);
            }
            assert_indexed(&store).await;
        });
    }

    #[test]
    fn the_union_of_two_logs_is_one_state_in_any_order(moves in vec((0..2usize, any_move()), 1..24)) {
        Runtime::new().unwrap().block_on(async {
            let folder = tempdir().unwrap();
            let stores = [project(&folder, "one").await, project(&folder, "other").await];
            play(&stores, &moves).await;
            let logs = [stores[0].events().await.unwrap(), stores[1].events().await.unwrap()];
            stores[0].record_after(&logs[1], Action::default()).await.unwrap();
            stores[1].record_after(&logs[0], Action::default()).await.unwrap();
            let (state, union) = (said(&stores[0]).await, stores[0].events().await.unwrap());
            assert_eq!(said(&stores[1]).await, state);

            stores[0].record_after(&logs[1], Action::default()).await.unwrap();
            assert_eq!(stores[0].events().await.unwrap(), union);
            assert_eq!(said(&stores[0]).await, state);

            // One event at a time, backwards, and with the clock turned round.
            let third = project(&folder, "third").await;
            for mut event in union.into_iter().rev() {
                event.time = -event.time;
                third.record_after(&[event], Action::default()).await.unwrap();
            }
            assert_eq!(said(&third).await, state);
            for store in [&stores[0], &stores[1], &third] {
                assert_indexed(store).await;
            }
        });
    }
}

#[tokio::test]
async fn live_events_that_disagree_are_a_conflict_until_one_supersedes_both() {
    let folder = tempdir().unwrap();
    let stores = [project(&folder, "one").await, project(&folder, "other").await];
    let ours = Move::Edit(vec![(0, Some(true)), (1, Some(true))]);
    let theirs = Move::Edit(vec![(0, Some(false)), (1, Some(true))]);
    play(&stores, &[(0, ours), (1, theirs), (0, Move::Merge)]).await;
    assert_eq!(said(&stores[0]).await[&mark(0)], [Value::Accepted, Value::Rejected]);
    assert_eq!(said(&stores[0]).await[&mark(1)], [Value::Accepted]);

    play(&stores, &[(0, Move::Edit(vec![(0, Some(true))])), (1, Move::Merge)]).await;
    assert_eq!(said(&stores[1]).await[&mark(0)], [Value::Accepted]);
}

#[tokio::test]
async fn undoing_what_a_colleague_has_replaced_revives_nothing() {
    let folder = tempdir().unwrap();
    let stores = [project(&folder, "one").await, project(&folder, "other").await];
    let set = |value| Move::Edit(vec![(0, value)]);
    let moves = [(0, set(Some(true))), (0, set(None)), (1, Move::Merge), (1, set(Some(false))), (0, Move::Undo)];
    play(&stores, &moves).await;
    play(&stores, &[(0, Move::Merge)]).await;
    assert_eq!(said(&stores[0]).await[&mark(0)], [Value::Rejected]);
}

#[tokio::test]
async fn an_offer_never_overrules_a_decision_and_is_not_repeated() {
    let folder = tempdir().unwrap();
    let store = project(&folder, "one").await;
    let reject = || store.record(step([(mark(0), Some(Value::Rejected))]));
    let offer = || store.record(Action { offers: [(mark(0), Value::Accepted)].into(), ..Action::default() });
    reject().await.unwrap();
    offer().await.unwrap();
    assert_eq!(said(&store).await[&mark(0)], [Value::Accepted, Value::Rejected]);
    reject().await.unwrap();
    offer().await.unwrap();
    assert_eq!(said(&store).await[&mark(0)], [Value::Rejected]);
}

#[tokio::test]
async fn a_new_action_ends_redo() {
    let folder = tempdir().unwrap();
    let store = project(&folder, "one").await;
    store.record(step([(mark(0), Some(Value::Accepted))])).await.unwrap();
    store.undo().await.unwrap().unwrap();
    store.record(step([(mark(1), Some(Value::Accepted))])).await.unwrap();
    assert_eq!(store.redo().await.unwrap(), None);
}

#[test]
fn a_subject_keeps_its_stored_form() {
    let stored =
        format!(r#"{{"mark":["{}",{{"kind":"mention","span":{{"start":0,"end":1}},"label":"Material"}}]}}"#, paper());
    assert_eq!(serde_json::to_string(&mark(0)).unwrap(), stored);
}
