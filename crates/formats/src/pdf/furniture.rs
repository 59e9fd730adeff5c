//! What a page bears besides the paper: running heads and feet, page and line numbers, stamps, rules of dots.

use std::collections::{BTreeSet, HashMap};

use regex::regex;

use super::lines::{GAP, Line};
use crate::prose::opens_reference;

/// The share of a page's height, at the top and at the bottom, in which heads and feet stand.
const MARGIN: f32 = 0.13;

/// Takes the furniture out of the sheets, and returns its text.
pub fn remove(sheets: &mut Vec<Vec<Line>>) -> Vec<String> {
    let mut removed = Vec::new();
    sheets.iter_mut().for_each(|lines| lines.retain(|line| !regex!(r"^[._\s]{20,}$").is_match(&line.text)));
    remove_sideways_scraps(sheets, &mut removed);
    sheets.iter_mut().for_each(remove_line_numbers);
    let mut places: HashMap<String, Vec<(f32, u32)>> = HashMap::new();
    for line in sheets.iter().flatten().filter(|line| is_in_margin(line)) {
        places.entry(wording(line)).or_default().push((line.baseline, line.frame.page));
    }
    let least_pages = if sheets.len() > 12 { 3 } else { 2 };
    let repeats = |line: &Line| {
        let mut pages = BTreeSet::new();
        let mut near =
            places.get(&wording(line)).into_iter().flatten().filter(|place| (place.0 - line.baseline).abs() < 3.0);
        near.any(|place| pages.insert(place.1) && pages.len() >= least_pages)
    };
    for lines in sheets.iter_mut() {
        // Furniture is set apart from the text: neither a line of a paragraph nor a row of a table.
        let is_furniture = |line: &Line| {
            is_in_margin(line)
                && (repeats(line) || is_page_number(line, lines))
                && !regex!(r"^(Table|TABLE|Fig|FIG)").is_match(&line.text)
        };
        let candidates: Vec<bool> = lines.iter().map(is_furniture).collect();
        let touches_text = |index: usize| {
            let line = &lines[index];
            let near = index.saturating_sub(4)..lines.len().min(index + 5);
            near.filter(|&other| !candidates[other]).map(|other| &lines[other]).any(|other| {
                let distance = (other.baseline - line.baseline).abs() / line.size;
                (0.5..1.4).contains(&distance)
                    && other.size == line.size
                    && other.area().shares_column_with(line.area())
            })
        };
        let verdicts: Vec<bool> = (0..lines.len()).map(|index| candidates[index] && !touches_text(index)).collect();
        let mut verdicts = verdicts.into_iter();
        removed.extend(lines.extract_if(.., |_| verdicts.next() == Some(true)).map(|line| line.text));
    }
    removed
}

/// Text that runs across the page's main direction is a stamp or an axis label, unless there is a table's worth.
fn remove_sideways_scraps(sheets: &mut Vec<Vec<Line>>, removed: &mut Vec<String>) {
    let amount = |lines: &[Line]| lines.iter().map(|line| line.phrase.len()).sum::<usize>();
    let mut most = HashMap::new();
    sheets.retain(|lines| !lines.is_empty());
    for lines in sheets.iter() {
        let most = most.entry(lines[0].frame.page).or_insert(0);
        *most = amount(lines).max(*most);
    }
    let is_scrap = |lines: &mut Vec<Line>| {
        let long_lines = lines.iter().filter(|line| line.phrase.len() > 30).count();
        lines[0].frame.turns != 0 && long_lines < 5 && (amount(lines) < most[&lines[0].frame.page] || most.len() > 1)
    };
    removed.extend(sheets.extract_if(.., is_scrap).flatten().map(|line| line.text));
}

/// A manuscript's line numbers count up the left margin, for most of the page.
fn remove_line_numbers(lines: &mut Vec<Line>) {
    let number = |line: &Line| {
        let (digits, rest) = line.text.split_once(GAP).unwrap_or((&line.text, ""));
        digits
            .parse::<u32>()
            .ok()
            .filter(|_| line.left < 0.16 * line.frame.width && !rest.contains(GAP) && !opens_reference(&line.text))
    };
    let numbers: Vec<u32> = lines.iter().filter_map(number).collect();
    let steps = numbers.windows(2).filter(|pair| pair[1].checked_sub(pair[0]) == Some(1)).count();
    if steps >= 3 && steps * 3 >= lines.len() && steps + 2 >= numbers.len() {
        lines.retain_mut(|line| number(line).is_none() || line.drop_first_cell());
    }
}

fn is_in_margin(line: &Line) -> bool {
    !(MARGIN..1.0 - MARGIN).contains(&(line.baseline / line.frame.height))
}

/// A line's letters, which stay the same while its page number changes.
fn wording(line: &Line) -> String {
    let letters: String = line.text.chars().filter(|character| character.is_alphabetic()).collect();
    if letters.len() < 2 && line.text.contains(char::is_whitespace) { line.text.clone() } else { letters }
}

fn is_page_number(line: &Line, lines: &[Line]) -> bool {
    let is_outermost = [lines.first(), lines.last()].into_iter().flatten().any(|outer| outer.baseline == line.baseline);
    is_outermost && regex!(r"^(?i:page )?(S?[0-9]{1,5}|[ivx]{1,5})( of [0-9]+)?$").is_match(&line.text)
}
