//! Runs a parser on seeded cases. `LONGARC_FUZZ_CASES` sets their number, and `LONGARC_FUZZ_SEED` draws others.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    env, fs,
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::Once,
    time::{Duration, Instant},
};

use rand::SeedableRng;
use rand_pcg::Pcg64;

thread_local! {
    /// The places and messages of the running case's panics, even of those that the parser catches.
    static PANICS: RefCell<Option<Vec<(String, String)>>> = const { RefCell::new(None) };
}

fn record_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let place = info.location().map(ToString::to_string).unwrap_or_default();
        let message = info.payload_as_str().unwrap_or_default().chars().take(300).collect();
        if PANICS.with_borrow_mut(|panics| panics.as_mut().map(|all| all.push((place, message)))).is_none() {
            usual(info);
        }
    }));
}

fn setting(name: &str, usual: u64) -> u64 {
    env::var(name).map_or(usual, |value| value.parse().unwrap())
}

/// `check` asserts what must hold, and says whether the case was understood. A parser that is `cost` times as slow as
/// the others gets so many times fewer cases. Returns the faults, each with a file that shows it.
pub fn faults(
    name: &str,
    cost: u64,
    mut case: impl FnMut(&mut Pcg64) -> Vec<u8>,
    mut check: impl FnMut(&[u8]) -> bool,
) -> Vec<String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(record_panics);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz");
    fs::create_dir_all(&folder).unwrap();
    let keep = |kind: &str, bytes: &[u8]| {
        let path = folder.join(format!("{kind}-{name}"));
        fs::write(&path, bytes).unwrap();
        path
    };
    let cases = setting("LONGARC_FUZZ_CASES", 200).div_ceil(cost);
    let mut random = Pcg64::seed_from_u64(setting("LONGARC_FUZZ_SEED", 1));
    let (mut faults, mut understood, mut slowest) = (BTreeMap::new(), 0, Duration::ZERO);
    for number in 0..cases {
        let bytes = case(&mut random);
        // A case that hangs or aborts the test can no longer be written afterwards.
        keep("last", &bytes);
        PANICS.set(Some(Vec::new()));
        let started = Instant::now();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| check(&bytes)));
        if started.elapsed() > slowest {
            slowest = started.elapsed();
            keep("slowest", &bytes);
        }
        // A library's panic is a refusal like any other, once the parser has caught it.
        let is_fault = |place: &String| outcome.is_err() || !place.contains("registry");
        for (place, message) in PANICS.take().into_iter().flatten().filter(|(place, _)| is_fault(place)) {
            let fault = || format!("{place}: {message} ({})", keep(&number.to_string(), &bytes).display());
            faults.entry(place.clone()).or_insert_with(fault);
        }
        understood += u64::from(outcome.unwrap_or(false));
    }
    println!("{name}: {understood} of {cases} cases were understood, and the slowest took {slowest:.0?}");
    let is_blind = cases >= 100 && understood * 20 < cases;
    faults.into_values().chain(is_blind.then(|| format!("{name}: too few cases get past the syntax"))).collect()
}

#[track_caller]
pub fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_panic_is_found_even_if_the_parser_catches_it() {
    let parser = |bytes: &[u8]| panic::catch_unwind(|| bytes[1]).is_ok();
    assert!(faults("catching", u64::MAX, |_| vec![0], parser)[0].contains("out of bounds"));
}
