//! Changes to a file that mostly keep its syntax, so that a parser gets past the first of them.

use std::ops::Range;

use rand::{
    Rng,
    seq::{IndexedMutRandom, IndexedRandom, IteratorRandom},
};
use rand_pcg::Pcg64;
use regex::bytes::regex;
use serde_json::{Deserializer, Value};

const MOST_BYTES: usize = 1 << 16;

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "2", "7", "-1", "0.5", "0.000001", "255", "256", "10000", "65536", "2147483648", "4294967295",
    "9223372036854775807", "18446744073709551615", "300000000000000000000000000000000000000", "1e308", "1e999", "NaN",
    "null",
];

#[rustfmt::skip]
const SIGNS: &[&str] = &[
    " ", "\n", "\n\n", "\r", "\r\n", "\t", "\u{a0}", "\u{ad}", "\u{200b}", "\u{2028}", "\u{feff}", "\u{301}", "\u{fffd}",
    "é", "İ", "ß", "ﬁ", "测", "😊", "²", "⁻", "₂", "½", "°", "−", "–", "-", "-\n", "±", "×", "~", "^", "_", ".", ",", ";", ":",
    "|", "/", "\\", "\"", "$", "%", "&", "*", "#", "(", ")", "[", "]", "{", "}", "<", ">", "&#0;", "&#xd800;", "\\ud800",
];

pub fn mutated(source: &[u8], random: &mut Pcg64) -> Vec<u8> {
    let changes = *[1, 1, 2, 3, 5, 8].choose(random).unwrap();
    let records: Result<Vec<Value>, _> = Deserializer::from_slice(source).into_iter().collect();
    if let Some(mut records) = records.ok().filter(|_| random.random_ratio(3, 4)) {
        (0..changes).for_each(|_| mutate_json(records.choose_mut(random).unwrap(), random));
        return records.iter().flat_map(|record| format!("{record}\n").into_bytes()).collect();
    }
    let mut bytes = source.to_vec();
    (0..changes).for_each(|_| mutate(&mut bytes, random));
    bytes
}

/// Changes one value, most often a leaf, and keeps its type.
fn mutate_json(json: &mut Value, random: &mut Pcg64) {
    let goes_deeper = random.random_ratio(7, 8);
    match json {
        Value::Array(items) if !items.is_empty() => match random.random_range(0..items.len()) {
            index if goes_deeper => mutate_json(&mut items[index], random),
            index if random.random() => drop(items.remove(index)),
            index => items.push(items[index].clone()),
        },
        Value::Object(fields) if !fields.is_empty() => match fields.keys().choose(random).unwrap().clone() {
            key if goes_deeper => mutate_json(&mut fields[&key], random),
            key => drop(fields.remove(&key)),
        },
        Value::String(text) => {
            let mut bytes = text.clone().into_bytes();
            mutate(&mut bytes, random);
            *text = String::from_utf8_lossy(&bytes).into();
        }
        Value::Bool(truth) => *truth ^= true,
        _ => *json = number(random).parse().unwrap_or_default(),
    }
}

fn number(random: &mut Pcg64) -> String {
    if random.random() { random.random_range(0..40).to_string() } else { NUMBERS.choose(random).unwrap().to_string() }
}

/// As a bad disk or a broken download leaves a file.
pub fn damaged(source: &[u8], random: &mut Pcg64) -> Vec<u8> {
    let mut bytes = source.to_vec();
    for _ in 0..random.random_range(1..3 + source.len() / 10_000) {
        let start = random.random_range(0..source.len());
        let end = source.len().min(start + *[1, 1, 4, 64].choose(random).unwrap());
        bytes[start..end].fill(*[0, 0xff, random.random()].choose(random).unwrap());
    }
    if random.random_ratio(1, 4) {
        bytes.truncate(random.random_range(0..source.len()));
    }
    bytes
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Pcg64) {
    let token = match random.random_range(0..5) {
        0 => regex!(r".*\n?"),
        1 | 2 => regex!(r#"</?\w[^<>]*>|"[^"\n]*"|\w+|\S"#),
        _ => regex!(r"[0-9]+|\p{L}+|(?s:.)"),
    };
    let tokens: Vec<Range<usize>> = token.find_iter(bytes).map(|found| found.range()).collect();
    if tokens.is_empty() {
        return;
    }
    let [here, there] = [(); 2].map(|()| extent(bytes, &tokens[random.random_range(0..tokens.len())..]));
    let (place, new) = match random.random_range(0..8) {
        0 => (here, Vec::new()),
        1 => (here, bytes[there].to_vec()),
        2 => (here.start..here.start, bytes[there].to_vec()),
        3 => {
            let times = *[2, 2, 3, 3, 10, 10, 100, 5000].choose(random).unwrap();
            (here.clone(), bytes[here.clone()].repeat(times.min(MOST_BYTES / here.len().max(1)).max(1)))
        }
        4 | 5 => {
            let numbers: Vec<_> = regex!(r"[0-9]+(\.[0-9]+)?").find_iter(bytes).map(|found| found.range()).collect();
            (numbers.choose(random).cloned().unwrap_or(here), number(random).into())
        }
        _ => (here.start..here.start, SIGNS.choose(random).unwrap().as_bytes().to_vec()),
    };
    if bytes.len() + new.len() <= 2 * MOST_BYTES {
        bytes.splice(place, new);
    }
}

/// The first token or, if it opens an element or a bracket, all up to its partner.
fn extent(bytes: &[u8], tokens: &[Range<usize>]) -> Range<usize> {
    let mut depth = 0;
    let last = tokens.iter().find(|token| {
        depth += match &bytes[token.start..token.end] {
            [b'<', b'/', .., b'>'] | b"}" | b"]" | b")" => -1,
            [b'<', .., b'/', b'>'] => 0,
            [b'<', .., b'>'] | b"{" | b"[" | b"(" => 1,
            _ => 0,
        };
        depth <= 0
    });
    tokens[0].start..last.unwrap_or(&tokens[0]).end
}
