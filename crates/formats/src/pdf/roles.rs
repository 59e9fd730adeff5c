//! What part each piece plays in the paper.

use regex::regex;

use super::{lines::Line, measure::is_same_size, pieces::Piece, stacks::Body};
use crate::prose::{
    ends_sentence, is_front_matter, is_known_heading, is_notice, opens_caption, opens_list_item, opens_reference,
    small_word_share,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Title,
    Heading,
    Prose,
    Caption,
    /// Authors and their addresses, footnotes, licences.
    Aside,
    Cell,
    /// No sentences: the labels of a chart, a displayed formula, a table without a caption.
    Loose,
}

/// Corrects the roles that the pieces have by themselves, in the light of the whole paper.
pub fn settle(pieces: &[Piece], roles: &mut [Role], body: Body, stated_title: Option<&str>) {
    if let Some(title) = title(pieces, body, stated_title) {
        roles[title] = Role::Title;
        set_front_matter_aside(pieces, roles, title);
    }
    // A heading leads to text, unlike a label in a chart or the head of a table.
    for index in (0..roles.len()).rev() {
        let leads_on = matches!(roles.get(index + 1), Some(Role::Prose | Role::Heading));
        let is_numbered = regex!(r"^[0-9]+(\.[0-9]+)*\.?\s+\p{Lu}\p{L}{2}").is_match(&pieces[index].text)
            && pieces[index].size() > 0.96 * body.size;
        if roles[index] == Role::Heading && !leads_on && !is_numbered && !is_known_heading(&pieces[index].text) {
            roles[index] = Role::Loose;
        }
    }
    set_small_print_aside(pieces, roles, body);
}

pub fn by_itself(piece: &Piece, body: Body) -> Role {
    let text = &piece.text;
    let words: usize = piece.lines.iter().map(Line::words).sum();
    let rows = piece.lines.iter().filter(|line| line.gaps() > usize::from(opens_list_item(&line.text))).count();
    let is_in_body = is_same_size(piece.size(), body.size);
    let is_worded = words * 3 >= text.split_whitespace().count() || words > 12;
    if is_caption(piece, body) {
        Role::Caption
    } else if rows * 2 > piece.lines.len() {
        Role::Loose
    } else if is_known_heading(text) || (words > 0 && is_heading(piece, body)) {
        Role::Heading
    } else if is_in_body
        && piece.lines.len() == 1
        && piece.is_first
        && !piece.is_indented
        && piece.is_last
        && ends_sentence(text)
        && words > 0
    {
        // The last line of a paragraph, alone at the top of a column.
        Role::Prose
    } else if (is_worded && (words >= 6 || (words >= 2 && (ends_sentence(text) || opens_list_item(text)))))
        || (is_in_body && piece.lines.len() > 1 && piece.first().text.len() > 40 && rows == 0)
    {
        Role::Prose
    } else {
        Role::Loose
    }
}

fn is_caption(piece: &Piece, body: Body) -> bool {
    let is_set_apart = piece.is_first || piece.first().lead.0 != body.face || !is_same_size(piece.size(), body.size);
    opens_caption(&piece.text) && is_set_apart
}

fn is_heading(piece: &Piece, body: Body) -> bool {
    let (text, first) = (&piece.text, piece.first());

    let is_numbered = regex!(r"^([0-9]{1,2}(\.[0-9]{1,2})*\.?|[IVX]+\.|[A-H]\.)\s+\p{Lu}").is_match(text);
    let is_large = piece.size() > 1.08 * body.size;
    let has_own_face = piece.lines.iter().all(|line| line.face != body.face && line.face == first.face);
    let is_in_capitals = !text.contains(char::is_lowercase) && regex!(r"\p{Lu}{5}").is_match(text);
    let stands_out =
        is_large || has_own_face || is_in_capitals || (is_numbered && piece.lines.len() == 1 && piece.is_last);
    let is_a_sentence =
        text.ends_with(['.', ',', ';']) && !(has_own_face && (is_numbered || text.split(' ').count() <= 5));
    let least_size =
        if first.face.is_bold || is_in_capitals || (is_numbered && !opens_reference(text)) { 0.8 } else { 0.96 };
    let opens_well = is_numbered || regex!(r"^\W{0,2}(\p{Lu}|[0-9]\p{L}|[α-ω]-|p[H-]|n-)").is_match(text);
    stands_out
        && opens_well
        && !is_a_sentence
        && piece.lines.len() <= 3
        && text.len() < 160
        && piece.size() > least_size * body.size
        && !is_notice(text)
        && !text.contains('=')
}

/// The piece that the file's own record names, or else the largest few words on the first page.
fn title(pieces: &[Piece], body: Body, stated: Option<&str>) -> Option<usize> {
    let letters = |text: &str| text.to_lowercase().replace(|character: char| !character.is_ascii_alphabetic(), "");
    let first_page = pieces.first()?.page();
    let opening = || pieces.iter().enumerate().take_while(|(_, piece)| piece.page() <= first_page + 1);
    let stated = stated.map(letters).filter(|stated| stated.len() > 10);
    let named = opening().filter(|(_, piece)| stated.as_ref().is_some_and(|stated| *stated == letters(&piece.text)));
    // A journal's name is often set a little larger than the title, but is shorter.
    let weight = |piece: &Piece| piece.size() * (piece.text.len().min(70) as f32).powf(0.2);
    let larger = |one: &(usize, &Piece), other: &(usize, &Piece)| {
        weight(one.1).total_cmp(&weight(other.1)).then(other.0.cmp(&one.0))
    };
    let large = opening().filter(|(index, piece)| {
        let stands_out = piece.size() > 1.1 * body.size || (*index < 3 && piece.first().face.is_bold);
        let is_banner =
            regex!(r"(?i)^(journal of|the journal|physical review|applied physics|contents lists|accepted manuscript)")
                .is_match(&piece.text);
        let is_worded = piece.lines.iter().map(Line::words).sum::<usize>() * 3 >= piece.text.split_whitespace().count();
        let has_room =
            piece.text.split_whitespace().count() >= 4 || (*index == 0 && piece.is_last && piece.text.contains(' '));
        piece.page() == first_page
            && stands_out
            && !is_banner
            && has_room
            && is_worded
            && piece.lines.len() <= 6
            && !is_known_heading(&piece.text)
    });
    named.max_by(larger).or_else(|| large.max_by(larger)).map(|(index, _)| index)
}

/// Before the title, and from there to the first real paragraph, stand the journal's name and the authors'.
fn set_front_matter_aside(pieces: &[Piece], roles: &mut [Role], title: usize) {
    let is_running_text = |index: usize| {
        let text = &pieces[index].text;
        roles[index] == Role::Prose && !is_front_matter(text)
    };
    let on_page = (title + 1..pieces.len()).take_while(|&index| pieces[index].page() == pieces[title].page());
    let end = on_page.take_while(|&index| !is_running_text(index)).last().map_or(title, |last| last);
    let is_front = |index: usize| match index < title {
        true => !is_running_text(index) || pieces[index].text.len() < 300,
        false => {
            index > title
                && !is_known_heading(&pieces[index].text)
                && !(index == end && is_heading_of_text(pieces, roles, index))
        }
    };
    let front: Vec<usize> =
        (0..=end).filter(|&index| !matches!(roles[index], Role::Cell | Role::Caption) && is_front(index)).collect();
    front.into_iter().for_each(|index| roles[index] = Role::Aside);
}

fn is_heading_of_text(pieces: &[Piece], roles: &[Role], index: usize) -> bool {
    let text = &pieces[index].text;
    roles[index] == Role::Heading
        && text.starts_with(|character: char| character.is_ascii_digit())
        && !text.contains(',')
}

/// Small type is part of the paper in an abstract and under a heading of its own. Elsewhere it is a note.
fn set_small_print_aside(pieces: &[Piece], roles: &mut [Role], body: Body) {
    let (mut flowing_size, mut has_begun) = (None, false);
    for (piece, role) in pieces.iter().zip(roles) {
        match role {
            Role::Heading => flowing_size = None,
            Role::Prose => {
                let is_small = piece.size() < 0.96 * body.size;
                let is_opening = piece.page() == pieces[0].page();
                let is_running_text = small_word_share(&piece.text) > 0.55 && !is_notice(&piece.text);
                let goes_on = flowing_size.is_none_or(|size| is_same_size(size, piece.size()));
                let is_long = is_running_text && piece.text.len() > if has_begun && is_opening { 600 } else { 400 };
                let is_note = match is_opening {
                    true => {
                        (is_small && !is_long && !(goes_on && is_running_text))
                            || (is_notice(&piece.text) && piece.text.len() < 500)
                    }
                    false => (is_small && !goes_on && !is_long) || (is_notice(&piece.text) && piece.text.len() < 1200),
                };
                if is_note {
                    *role = Role::Aside;
                } else if !is_small || goes_on {
                    (flowing_size, has_begun) = (Some(piece.size()), true);
                }
            }
            _ => {}
        }
    }
}
