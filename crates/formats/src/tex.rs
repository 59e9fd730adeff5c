//! The little TeX that stands in abstracts and inline formulas: `Al$_2$O$_3$ at $10^{-3}$~\AA`.

use regex::regex;

use crate::builder::{Height, Phrase};

const SIGNS: &str = "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ \
    mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Pi Π \
    Sigma Σ Phi Φ Psi Ψ Omega Ω times × cdot · pm ± mp ∓ circ ◦ degree ° celsius °C sim ∼ simeq ≃ approx ≈ le ≤ leq ≤ \
    ge ≥ geq ≥ ll ≪ gg ≫ ne ≠ neq ≠ less < greater > lt < gt > minus − endash – emdash — infty ∞ propto ∝ to → \
    rightarrow → prime ′ sqrt √ sum ∑ int ∫ partial ∂ ldots … AA Å aa å o ø O Ø l ł L Ł ss ß i i ae æ copyright ©";
const ACCENTS: &str =
    "` \u{300} ' \u{301} ^ \u{302} ~ \u{303} \" \u{308} r \u{30a} v \u{30c} c \u{327} bar \u{304} overline \u{304}";

/// Commands that only choose a font or a size.
fn is_silent(name: &str) -> bool {
    regex!(
        r"(?x)^(math[a-z]+|text(|it|bf|rm|sf|tt|sc|normal|style)|rm|it|bf|em|emph|[mh]box|ensuremath|left|
        right|operatorname|boldsymbol|displaystyle|ce|[()\[\]!/-])$"
    )
    .is_match(name)
}

fn look_up(table: &'static str, name: &str) -> Option<&'static str> {
    let mut entries = table.split(' ');
    std::iter::from_fn(|| entries.next().zip(entries.next())).find(|entry| entry.0 == name).map(|entry| entry.1)
}

/// Reads a formula, with or without the dollar signs around it.
pub fn formula(source: &str) -> Phrase {
    // Some publishers wrap each formula in a document of its own.
    let source = source.rsplit(r"\begin{document}").next().unwrap_or(source).replace(r"\end{document}", "");
    text(&format!("${}$", source.trim().trim_matches('$')))
}

/// An unknown command stays as it is written.
pub fn text(source: &str) -> Phrase {
    let mut phrase = Phrase::default();
    // A lone dollar sign is a price.
    let has_math = source.replace(r"\$", "").matches('$').count().is_multiple_of(2);
    let mut groups: Vec<Scope> = Vec::new();
    let (mut next, mut is_math, mut after_word) = (Scope::default(), false, false);
    for token in regex!(r"(?s)\\[a-zA-Z]+|\\.|---?|.").find_iter(source).map(|token| token.as_str()) {
        let height = next.height.or(groups.last().and_then(|group| group.height));
        let name = token.strip_prefix('\\').unwrap_or_default();
        let is_swallowed = token.trim().is_empty() && (after_word || (is_math && height.is_some()));
        after_word = name.starts_with(char::is_alphabetic) && name != "times";
        let mut write = |text: &str, scope: Scope| {
            phrase.push_str(text, height.unwrap_or_default());
            phrase.push_str(scope.ending, height.unwrap_or_default());
        };
        match token {
            _ if is_swallowed || is_silent(name) => {}
            "$" if has_math => is_math = !is_math,
            "^" if is_math => next.height = Some(Height::Raised),
            "_" if is_math => next.height = Some(Height::Lowered),
            r"\textsuperscript" => next.height = Some(Height::Raised),
            r"\textsubscript" => next.height = Some(Height::Lowered),
            r"\frac" => next.ending = "/",
            "{" => groups.push(Scope { height, ..std::mem::take(&mut next) }),
            "}" => write("", groups.pop().unwrap_or_default()),
            _ => match look_up(ACCENTS, name) {
                Some(accent) => next.ending = accent,
                None => write(spelled(token, name, is_math), std::mem::take(&mut next)),
            },
        }
    }
    phrase
}

/// How a group, or the next sign, is set, and what is written after it.
#[derive(Default)]
struct Scope {
    height: Option<Height>,
    ending: &'static str,
}

fn spelled<'a>(token: &'a str, name: &'a str, is_math: bool) -> &'a str {
    match token {
        "-" if is_math => "−",
        "--" => "–",
        "---" => "—",
        "~" | r"\," | r"\;" | r"\:" | r"\ " | r"\\" | r"\quad" => " ",
        r"\%" | r"\&" | r"\$" | r"\_" | r"\#" | r"\{" | r"\}" => name,
        _ => look_up(SIGNS, name.trim_start_matches("text").trim_start_matches("up")).unwrap_or(token),
    }
}
