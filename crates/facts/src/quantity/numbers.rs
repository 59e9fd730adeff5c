//! One number, however it is printed.

use longarc_text::unraised;
use regex::regex;

use super::rounded;

/// Unicode has no raised slash, so a letter that looks like one stands in.
const RAISED_SLASH: char = 'ᐟ';

pub fn raised(flat: &str) -> String {
    flat.chars()
        .map(|sign| if sign == '/' { RAISED_SLASH } else { longarc_text::raised(sign).unwrap_or(sign) })
        .collect()
}

/// The plain form of a full-width character.
pub fn narrow(sign: char) -> char {
    if ('！'..='～').contains(&sign) { char::from_u32(u32::from(sign) - 0xfee0).unwrap_or(sign) } else { sign }
}

/// One spelling for each sign, single spaces, and `^` before raised characters.
pub fn normalised(text: &str) -> String {
    let mut plain = String::new();
    let mut was_raised = false;
    for sign in text.chars().map(narrow) {
        let flat = if sign == RAISED_SLASH { Some('/') } else { unraised(sign) };
        if flat.is_some() && !was_raised {
            plain.push('^');
        }
        was_raised = flat.is_some();
        match flat.unwrap_or(sign) {
            '−' | '–' | '—' | '‐' | '‑' | '‒' => plain.push('-'),
            '∼' | '˜' | '≈' | '≃' | '≅' => plain.push('~'),
            '◦' | 'º' | '˚' | '∘' => plain.push('°'),
            '⋅' | '∙' | '•' => plain.push('·'),
            '\u{b5}' => plain.push('μ'),
            '\u{2126}' => plain.push('Ω'),
            '\u{212b}' => plain.push('Å'),
            '⩽' | '≦' => plain.push('≤'),
            '⩾' | '≧' => plain.push('≥'),
            '℃' => plain.push_str("°C"),
            '½' => plain.push_str("^1/2"),
            '\u{200b}' | '\u{ad}' => {}
            other => plain.push(other),
        }
    }
    let spelled =
        [("+/-", "±"), ("+-", "±"), ("<=", "≤"), (">=", "≥"), ("A°", "Å"), ("A\u{30a}", "Å"), ("^1/^2", "^1/2")];
    let plain = spelled.iter().fold(plain, |plain, (from, to)| plain.replace(from, to));
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The number at the start of `text`, and the rest. Commas that could mean two things give nothing.
pub fn leading(text: &str) -> Option<(f64, &str)> {
    const WORDS: [&str; 12] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let digits = regex!(
        r"^(?:([-+]) ?)?([0-9]{1,3}(?: [0-9]{3})+\b|[0-9]+(?:,[0-9]+)*|)(\.[0-9]+)?([eE][-+][0-9]{1,3}|E[0-9]{1,2}\b|e[0-9]{1,2}$)?"
    );
    let found = digits.captures(text)?;
    let part = |index| found.get(index).map_or("", |part| part.as_str());
    if part(2).is_empty() && part(3).is_empty() {
        let word = text.split([' ', '-']).next()?;
        let index = WORDS.iter().position(|known| known.eq_ignore_ascii_case(word))?;
        return Some((index as f64 + 1., &text[word.len()..]));
    }
    let groups: Vec<&str> = part(2).split(',').collect();
    let is_grouped = groups[0].len() <= 3 && !groups[0].starts_with('0') && groups[1..].iter().all(|it| it.len() == 3);
    let whole = match groups[..] {
        [whole] => whole.replace(' ', ""),
        // "100,200,300" is as likely a list.
        [first, _, .., last] if first.len() == 3 && last != "000" => return None,
        _ if is_grouped => groups.concat(),
        [whole, fraction] if part(3).is_empty() && (whole.len() == 1 || fraction.len() == 1) => {
            format!("{whole}.{fraction}")
        }
        _ => return None,
    };
    let number: f64 = format!("{}{whole}{}{}", part(1), part(3), part(4)).parse().ok()?;
    number.is_finite().then_some((number, &text[part(0).len()..]))
}

/// The factor of a leading "× 10⁻³" or "million", and the rest. Flattened text prints 10¹⁸ as "1018".
pub fn power(text: &str) -> Option<(f64, &str)> {
    if let Some(word) = regex!(r"^ (thousand|million|billion)\b").find(text) {
        let factor = [("th", 1e3), ("mi", 1e6), ("bi", 1e9)].iter().find(|it| word.as_str()[1..].starts_with(it.0))?.1;
        return Some((factor, &text[word.end()..]));
    }
    let rest = text.trim_start().strip_prefix(['×', 'x', 'X', '*', '·'])?.trim_start();
    power_of_ten(rest, regex!(r"^10(?: ?\^\+?| )?(- ?\^?[0-9]{1,2}|[1-9][0-9]?|\^0)"))
}

/// A leading "10⁻³" that has no factor before it. Flat, only a falling "10-3" or a spaced "10 14" can be one.
pub fn bare_power(text: &str) -> Option<(f64, &str)> {
    power_of_ten(text, regex!(r"^10(?: ?\^\+?(-?\^?[0-9]{1,2})| ?(- ?(?:10|[1-9]))| ([1-9][0-9]?))"))
}

fn power_of_ten<'a>(text: &'a str, shape: &regex::Regex) -> Option<(f64, &'a str)> {
    let found = shape.captures(text)?;
    let exponent = found.iter().skip(1).flatten().next()?.as_str().replace([' ', '^'], "");
    let rest = &text[found[0].len()..];
    (!regex!(r"^\.?[0-9]").is_match(rest)).then_some((format!("1e{exponent}").parse().ok()?, rest))
}

/// The uncertainty that "5.431(2)" puts on its last digits, and the rest.
pub fn bracketed_uncertainty<'a>(number: &str, rest: &'a str) -> Option<(f64, &'a str)> {
    let found = regex!(r"^ ?\(([0-9]{1,2})\)").captures(rest)?;
    let decimals = number.split_once('.')?.1.len();
    Some((rounded(found[1].parse::<f64>().ok()? / 10f64.powi(decimals as i32)), &rest[found[0].len()..]))
}
