//! What the wording of a line or paragraph says about its part in a paper.

use regex::regex;

/// Whether the text ends as a sentence does, perhaps with a bracket or a citation mark after the stop.
pub fn ends_sentence(text: &str) -> bool {
    let marked = text.trim_end_matches(|character: char| character.is_ascii_digit() || ",–−-[] ".contains(character));
    let is_decimal = marked.len() < text.len() && regex!(r"(^|[^\p{L}0-9])[0-9]+\.$").is_match(marked);
    let stop = marked.trim_end_matches([')', '”', '’', '"']);
    let word = stop.rsplit([' ', '(']).next().unwrap_or_default();
    stop.ends_with(['.', '!', '?'])
        && !is_decimal
        && !["Fig.", "Figs.", "Eq.", "Ref.", "ref.", "al.", "e.g.", "i.e.", "vs.", "ca."].contains(&word)
}

/// `Figure 3. Hardness…`, but not `Figure 3 shows…`.
pub fn opens_caption(text: &str) -> bool {
    regex!(
        r"(?x)^((Supplementary|Extended\ Data)\ )?(Fig(ure)?|FIG(URE)?|Table|TABLE|Scheme|SCHEME|Chart)\.?\s*
        ([A-S]?\.?[0-9]+([.-][0-9]+)?|[IVX]+)
        # The number stands alone, has punctuation after it, or is followed by the start of a sentence.
        (\s*$|\s*[.:|—]([^0-9]|$)|\s+([–-]\ |\(\W*[Cc]ont|(\(?[aA]\)\ +|a\ )?\p{Lu}))"
    )
    .is_match(text)
}

pub fn opens_list_item(text: &str) -> bool {
    regex!(
        r"(?x)^([•▪◦●■□*]|[-–]\s|\[[0-9a-z*]+\]\s|\(?([0-9]{1,3}|[a-z]|[ivx]+)\)\s|([0-9]{1,3}(\.[0-9]+)*|
        [IVX]+|[A-H])\.?\t|[0-9]{1,3}\.\s)"
    )
    .is_match(text)
}

/// A numbered reference: `[12] A. Smith…` or `12. Smith, A.…`.
pub fn opens_reference(text: &str) -> bool {
    regex!(
        r"(?x)^(\[[0-9]{1,3}\]|\([0-9]{1,3}\)|[0-9]{1,3}\.?)\s+(\(?a\)\s)?(\p{Lu}\.[\s-]?\p{Lu}|
        \p{Lu}[\p{L}’'-]+,?\ \p{Lu}{1,2}[.,])"
    )
    .is_match(text)
}

/// The share of the words that begin with a small letter: high in sentences, low in names and addresses.
pub fn small_word_share(text: &str) -> f32 {
    let words = || text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
    words().filter(|word| word.starts_with(char::is_lowercase)).count() as f32 / words().count().max(1) as f32
}

/// What a publisher prints on a first page.
pub fn is_notice(text: &str) -> bool {
    regex!(
        r"(?x)^\W*((Received|Accepted|Published)(:|\ on|\ by|\ in\ revised|\ [0-9]|\ \p{Lu})|Available\ online|
        DOI|doi|Key\ ?[wW]ords?|KEY\ ?WORDS|Citation|Cite\ this|Copyright|PACS|How\ to\ cite|
        Reprints\ and|Publisher.s\ [Nn]ote|https?:|www\.)|Creative\ Commons|
        [Ee]-?[Mm]ails?(\ address(es)?)?:|[Cc]orresponding\ [Aa]uthor|[Cc]orrespondence(\ should|:)|
        contributed\ equally|[Ss]upplementary\ information\ \(ESI"
    )
    .is_match(text)
}

/// Whether a passage under a paper's title is names, addresses or dates, and not yet the paper itself.
pub fn is_front_matter(text: &str) -> bool {
    let is_address = regex!(
        r"(?x)Universi|Department|Departamento|Institut|Laborator|School\ of|College|Faculty|Cent(er|re)\b|
        @"
    )
    .is_match(text);
    let is_running = small_word_share(text) > 0.55 && text.len() > if is_address { 300 } else { 100 };
    let is_sentence = ends_sentence(text) && !is_address && small_word_share(text) > 0.2;
    (is_notice(text) && text.len() < 600) || !(is_running || is_sentence)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Body,
    References,
    /// Acknowledgements, declarations and the like.
    BackMatter,
}

/// The section that a customary heading opens.
pub fn known_section(heading: &str) -> Option<Section> {
    if heading.len() > 80 {
        return None;
    }
    let name = regex!(r"^\W*([0-9.]+|[IVX]+\.|Appendix [A-Z]\b)?")
        .replace(heading, "")
        .to_lowercase()
        .replace(|character: char| !character.is_alphabetic(), "");
    if regex!("^((notesand)?references(andnotes|cited)?|bibliography|literature(cited)?|workscited)$").is_match(&name) {
        Some(Section::References)
    } else if regex!(
        r"(?x)^(acknowledge?ments?|funding(information|sources)?|(credit)?author(s|ship)?(contributions?|
        information)(statement)?|(declarationof)?(competing(financial)?|
        conflicts?of)interests?(statement)?|(data|code)availability(statement)?|
        additionalinformation|(supporting|supplementary|supplemental)(information|materials?|data)|
        associatedcontent|correspondingauthors?|keywords|articleinfo|orcid|publishersnote|
        ethicsdeclarations|rightsandpermissions|aboutthisarticle|(cite|share)thisarticle|
        (authorsand)?affiliations|contributions|authors)$"
    )
    .is_match(&name)
    {
        Some(Section::BackMatter)
    } else {
        regex!(
            r"(?x)^(abstract|introduction|(materialsand)?methods|experimental(section|details|procedures?)?|
            results(anddiscussions?)?|discussion|conclusions?)$"
        )
        .is_match(&name)
        .then_some(Section::Body)
    }
}

pub fn is_known_heading(text: &str) -> bool {
    !text.ends_with(['.', ','])
        && (!text.starts_with(char::is_lowercase) || text.contains("a "))
        && known_section(text).is_some()
}
