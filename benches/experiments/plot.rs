//! F1 against distance, as an SVG.

use longarc_text::DISTANCE_BANDS;

use crate::{
    bootstrap::{Outcome, Part, interval},
    corpus::Corpus,
};

/// Told apart with any common colour blindness.
const COLOURS: [&str; 6] = ["#0072b2", "#222222", "#009e73", "#e69f00", "#d55e00", "#cc79a7"];

pub fn by_distance(corpus: Corpus, outcomes: &[(&str, Outcome)]) -> String {
    let (x, y) = (|band: usize| 100. + 100. * band as f64, |f1: f64| 300. - 320. * f1);
    let text = |x: f64, y: f64, anchor: &str, text: &str| {
        format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>"#)
    };
    let mut shapes = vec![
        r#"<rect width="740" height="350" fill="white"/>"#.to_owned(),
        text(20., 24., "start", &format!("F1 on {corpus}, with 95% intervals")),
        text(x(2), 340., "middle", "words between the two ends"),
    ];
    for f1 in [0., 0.2, 0.4, 0.6, 0.8] {
        shapes.push(format!(r##"<path d="M50 {:.0}H550" stroke="#ddd"/>"##, y(f1)));
        shapes.push(text(42., y(f1).round() + 4., "end", &format!("{:.0}", 100. * f1)));
    }
    shapes.extend(DISTANCE_BANDS.iter().enumerate().map(|(band, name)| text(x(band), 320., "middle", name)));
    for (place, ((name, outcome), colour)) in outcomes.iter().zip(COLOURS).enumerate() {
        let (mut line, mut bars, legend) = (String::new(), String::new(), 60. + 22. * place as f64);
        for band in (0..DISTANCE_BANDS.len()).filter(|&band| outcome.total(&Part::band(band)).gold() > 0) {
            let (part, x) = (Part::band(band), x(band) + 5. * place as f64 - 2.5 * (outcomes.len() - 1) as f64);
            let [low, high] = interval(outcome.resampled(&part)).map(y);
            line += &format!("{x},{:.1} ", y(outcome.total(&part).f1().unwrap_or(0.)));
            bars += &format!("M{x} {low:.1}V{high:.1}");
        }
        shapes.extend([
            format!(r#"<path d="{bars}" stroke="{colour}" opacity="0.5"/>"#),
            format!(r#"<path d="M{line}M570 {legend}h22" fill="none" stroke="{colour}" stroke-width="2"/>"#),
            text(600., legend + 4., "start", name),
        ]);
    }
    let frame = r#"xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 350" font-family="sans-serif" font-size="13""#;
    format!("<svg {frame}>\n{}\n</svg>\n", shapes.join("\n"))
}
