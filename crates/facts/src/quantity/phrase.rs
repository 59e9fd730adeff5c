//! Values, bounds, ranges and lists. A phrase that could mean two different numbers gives none.

use regex::regex;

use super::{Qualifier, Quantity, Unit, numbers, rounded};

/// No value is longer, and the bound keeps the search for a range's middle quick.
const MOST_BYTES: usize = 400;
const MOST_QUALIFIER_BYTES: usize = 20;

/// The quantities in a phrase: one, or several for a list or a size. None if it is not understood.
pub fn quantities(phrase: &str) -> Vec<Quantity> {
    if phrase.len() > MOST_BYTES {
        return Vec::new();
    }
    let text = numbers::normalised(phrase);
    let text = unbracketed(text.trim_end_matches(['.', ',', ';', ' ']));
    let change = regex!(r"^(?i:by) ").find(text);
    let found = list(&text[change.map_or(0, |word| word.end())..]);
    let mut found = found.filter(|all| all.iter().all(Quantity::is_finite)).unwrap_or_default();
    found.iter_mut().for_each(|quantity| quantity.is_change = change.is_some());
    found
}

/// Without a bracket that has no partner.
fn unbracketed(text: &str) -> &str {
    match (text.contains(['(', '[']), text.contains([')', ']'])) {
        (true, false) => text.trim_start_matches(['(', '[']),
        (false, true) => text.trim_end_matches([')', ']']),
        _ => text,
    }
}

/// The qualifier that some words stand for.
pub fn qualifier(words: &str) -> Option<Qualifier> {
    Some(match words.to_lowercase().trim_end_matches('.') {
        "~" | "about" | "approximately" | "approx" | "ca" | "around" | "roughly" | "nearly" | "almost" | "close to" => {
            Qualifier::About
        }
        ">" | "above" | "over" | "exceeding" | "exceeded" | "exceeds" | "in excess of" | "beyond" => Qualifier::Above,
        "<" | "below" | "under" => Qualifier::Below,
        "≥" | "at least" | "no less than" | "not less than" | "min" | "minimum of" | "or more" => Qualifier::AtLeast,
        "≤" | "at most" | "no more than" | "not more than" | "up to" | "max" | "maximum of" | "or less" => {
            Qualifier::AtMost
        }
        "±" => Qualifier::Within,
        "=" => Qualifier::Exact,
        words => match words.strip_suffix(" than")? {
            "more" | "greater" | "higher" | "larger" | "longer" => Qualifier::Above,
            "less" | "lower" | "smaller" | "shorter" | "fewer" => Qualifier::Below,
            _ => return None,
        },
    })
}

/// In "above ∼5", the bound counts. Nobody hedges more than three times.
fn qualified(text: &str) -> (Qualifier, &str) {
    let mut hedges = std::iter::successors(leading_qualifier(text), |(_, rest)| leading_qualifier(rest)).take(3);
    let Some(outer) = hedges.next() else { return (Qualifier::Exact, text) };
    (outer.0, hedges.last().unwrap_or(outer).1)
}

fn leading_qualifier(text: &str) -> Option<(Qualifier, &str)> {
    let lead = text.char_indices().take_while(|(index, sign)| *index < MOST_QUALIFIER_BYTES && !sign.is_ascii_digit());
    let is_whole =
        |end: &usize| !(text[..*end].ends_with(char::is_alphabetic) && text[*end..].starts_with(char::is_alphabetic));
    let ends = lead.map(|(index, sign)| index + sign.len_utf8()).filter(is_whole);
    ends.filter_map(|end| Some((qualifier(&text[..end])?, text[end..].trim_start()))).last()
}

fn list(text: &str) -> Option<Vec<Quantity>> {
    if let Some(found) = regex!(r"^(?i:between) (.+) and (.+)$").captures(text) {
        return Some(vec![range(&found[1], &found[2])?]);
    }
    if let Some(found) = bracketed(text) {
        return Some(found);
    }
    let text = regex!(r"^(?i:(?:in the )?(?:range |ranging )?(?:from|of) )").replace(text, "");
    let (text, bound) = match regex!(r" (or more|or less|max|maximum)$").captures(&text) {
        Some(found) => (&text[..text.len() - found[0].len()], qualifier(&found[1]).or(Some(Qualifier::AtMost))),
        None => (&*text, None),
    };
    let items = regex!(r",? (?:and|or) |[,;] ").split(text);
    let items: Vec<Vec<Quantity>> = items.map(item).collect::<Option<_>>()?;
    // "1 and 2 × 10⁵" may or may not share the power.
    if regex!(r"^[^×^\p{L}]*(,| and| or) [^×^]*× ?10[^×]*$").is_match(text) {
        return None;
    }
    let mut all = sharing_units(items.concat());
    all.iter_mut().for_each(|quantity| quantity.qualifier = bound.unwrap_or(quantity.qualifier));
    Some(all)
}

/// "(2.4 ± 0.2) × 10¹⁸ cm⁻³" and "(3–5) nm".
fn bracketed(text: &str) -> Option<Vec<Quantity>> {
    let (outer, text) = qualified(text);
    let (inside, rest) = text.strip_prefix(['(', '['])?.split_once([')', ']'])?;
    let (power, rest) = numbers::power(rest).unwrap_or((1., rest));
    let unit = unit_of(rest)?;
    let finish = |quantity: Quantity| {
        let unit = if unit.symbol.is_empty() { quantity.unit.clone() } else { unit.clone() };
        let qualifier = if outer == Qualifier::Exact { quantity.qualifier } else { outer };
        Quantity { unit, qualifier, ..scaled(quantity, power) }
    };
    Some(list(inside)?.into_iter().map(finish).collect())
}

/// A number without a unit takes that of the next one.
fn sharing_units(mut all: Vec<Quantity>) -> Vec<Quantity> {
    for index in (1..all.len()).rev() {
        if all[index - 1].unit.symbol.is_empty() {
            all[index - 1].unit = all[index].unit.clone();
        }
    }
    all
}

fn item(text: &str) -> Option<Vec<Quantity>> {
    let is_power = numbers::bare_power(qualified(text).1).is_some();
    let alone = || single(text).map(|single| single.quantity);
    let middles = || regex!(r" up to | to | ?[-~→÷] ?").find_iter(text);
    let ranged = || middles().find_map(|middle| range(&text[..middle.start()], &text[middle.end()..]));
    let one = if is_power { alone().or_else(ranged) } else { ranged().or_else(alone) };
    one.map(|quantity| vec![quantity]).or_else(|| size(text)).or_else(|| bracketed(text))
}

fn range(left: &str, right: &str) -> Option<Quantity> {
    let (from, to) = (single(left)?, single(right)?);
    let (mut low, mut high) = (from.quantity, to.quantity);
    if low.unit.symbol.ends_with('%') && high.unit.symbol.is_empty() {
        high.unit = low.unit.clone();
    }
    if low.unit.symbol.is_empty() {
        low.unit = high.unit.clone();
        let mantissa = high.number / to.power;
        if from.power == 1. && to.power != 1. && mantissa != 1. && low.number < mantissa {
            low = scaled(low, to.power);
        }
    }
    // A flattened power beside a range's other end, as in "10-2-105 Hz", or a diffusivity of "10-12 cm2/s".
    let is_flat_power = regex!(r"^10[1-9]\b").is_match(right) && from.power != 1.;
    // A sweep spans decades, so "100 to 105 Hz" ends at 10⁵. In other units such a range is as a rule what it says.
    let is_flat_sweep =
        |end: &Quantity| end.unit.symbol == "Hz" && [103., 104., 105., 106., 107.].contains(&end.number);
    if is_flat_power || is_flat_sweep(&low) || is_flat_sweep(&high) || (left == "10" && high.unit.dimension == "m² s⁻¹")
    {
        return None;
    }
    let is_finer = low.unit.in_base(1., true) < high.unit.in_base(1., true);
    let unit = if is_finer { low.unit.clone() } else { high.unit.clone() };
    let (low, high) = (low.to(&unit)?, high.to(&unit).filter(|high| high.qualifier != Qualifier::Within)?);
    let is_about = [low.qualifier, high.qualifier].contains(&Qualifier::About);
    let qualifier = if is_about { Qualifier::About } else { Qualifier::Exact };
    let (number, upper) = (low.number.min(high.number), low.number.max(high.number));
    Some(Quantity { upper: Some(upper), qualifier, ..Quantity::exact(number, high.unit) })
}

/// The sides of "5 × 5 × 2 mm³".
fn size(text: &str) -> Option<Vec<Quantity>> {
    let sides: Vec<&str> = regex!(r" ?× ?| x ").split(text).collect();
    let (last, others) = sides.split_last().filter(|(_, others)| !others.is_empty())?;
    let last = regex!(r"m ?\^?[23]$").replace(last, "m");
    let sides = others.iter().copied().chain([&*last]).map(|side| single(side).filter(|side| side.power == 1.));
    let sides = sharing_units(sides.map(|side| Some(side?.quantity)).collect::<Option<_>>()?);
    sides.iter().all(|side| side.unit.dimension == sides[0].unit.dimension).then_some(sides)
}

struct Single {
    quantity: Quantity,
    /// The power of ten that it was printed with.
    power: f64,
}

fn single(text: &str) -> Option<Single> {
    let (qualifier, text) = qualified(text.trim());
    // The alloys 6005A and 316L are no current and no volume.
    if regex!(r"^(?:[1-8][0-9]{2}[1-9]A|3[0-4][1-9]L)$").is_match(text) {
        return None;
    }
    if regex!(r"^(?:(?i:(?:room|ambient)[- ]temperature|r\.t\.?)|RT)$").is_match(text) {
        let quantity = Quantity { qualifier: Qualifier::About, ..Quantity::exact(25., Unit::known("°C")?) };
        return Some(Single { quantity, power: 1. });
    }
    if let Some(found) = regex!(r"^(pH|HV|HR[A-H]|HB) ?(?:of |= ?)?([^A-Za-z]+)$").captures(text) {
        let [quantity] = <[Quantity; 1]>::try_from(item(&found[2])?).ok()?;
        return Some(Single { quantity: Quantity { unit: Unit::known(&found[1])?, ..quantity }, power: 1. });
    }
    if let Some((power, rest)) = numbers::bare_power(text) {
        return Some(Single { quantity: Quantity { qualifier, ..Quantity::exact(power, unit_of(rest)?) }, power });
    }
    let (number, mut rest) = numbers::leading(text)?;
    let digits = &text[..text.len() - rest.len()];
    let mut quantity = Quantity { qualifier, ..Quantity::exact(number, Unit::none()) };
    let mut first_unit = None;
    if let Some((before, after)) = rest.split_once('±') {
        let (first_power, before) = numbers::power(before).unwrap_or((1., before));
        let (uncertainty, after) = numbers::leading(after.trim_start_matches([' ', '-']))?;
        (quantity.uncertainty, rest) = (Some(uncertainty), after);
        first_unit = Some(unit_of(before)?).filter(|unit| !unit.symbol.is_empty());
        if first_power != 1. {
            let (power, after) = numbers::power(after)?;
            (quantity.number, quantity.uncertainty) =
                (rounded(number * first_power), Some(rounded(uncertainty * power)));
            rest = after;
        }
    } else if let Some((uncertainty, after)) = numbers::bracketed_uncertainty(digits, rest) {
        (quantity.uncertainty, rest) = (Some(uncertainty), after);
    }
    // "1024 × 1024" is a size.
    let (power, rest) = numbers::power(rest).filter(|_| number.abs() < 1000.).unwrap_or((1., rest));
    let mut quantity = Quantity { unit: unit_of(rest)?, ..scaled(quantity, power) };
    if let (Some(unit), Some(uncertainty)) = (first_unit, quantity.uncertainty) {
        let step = Quantity { is_change: true, ..Quantity::exact(uncertainty, quantity.unit.clone()) };
        quantity.uncertainty = Some(match (step.to(&unit), step.unit.symbol.as_str()) {
            (Some(step), _) => step.number,
            (None, "") => uncertainty,
            (None, "%") => rounded(quantity.number.abs() * uncertainty / 100.),
            _ => return None,
        });
        quantity.unit = unit;
    }
    (!is_flattened_power(digits, &quantity.unit)).then_some(Single { quantity, power })
}

/// "1014 cm-3" and "107 cycles" are most likely powers of ten that lost their height.
fn is_flattened_power(digits: &str, unit: &Unit) -> bool {
    let is_density = ["m⁻²", "m⁻³", "m⁻² s⁻¹"].contains(&unit.dimension.as_str());
    (is_density || unit.dimension == "cycles") && regex!(r"^10([3-9]|1[0-9]|2[0-4])$").is_match(digits)
}

fn scaled(quantity: Quantity, power: f64) -> Quantity {
    let scale = |number: f64| if power == 1. { number } else { rounded(number * power) };
    let (upper, uncertainty) = (quantity.upper.map(scale), quantity.uncertainty.map(scale));
    Quantity { number: scale(quantity.number), upper, uncertainty, ..quantity }
}

/// What follows a number is its unit, known or not, unless it holds more numbers.
fn unit_of(rest: &str) -> Option<Unit> {
    // The hyphen of "a 5-mm sheet".
    let text = regex!(r"^-([\p{L}%])").replace(rest, "$1");
    let text = text.trim();
    let may_be_unit = regex!(r"^(?:[\p{L}°%]|/ ?\p{L}|1 ?/ ?\p{L}|$)").is_match(text);
    let has_numbers = regex!(r"[0-9][0-9.]|[×±~<>≤≥=]|\b(?:to|and|or)\b|^[exX] ?[0-9]|^π").is_match(text);
    may_be_unit.then(|| Unit::known(text).or_else(|| (!has_numbers).then(|| Unit::unknown(text))))?
}
