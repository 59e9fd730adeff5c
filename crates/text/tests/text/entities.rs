use longarc_text::{Entities, Marks, Mention, Schema, Span, Text};

/// The groups among the [bracketed] mentions.
fn groups(marked: &str, label: &str) -> Vec<String> {
    let (mut plain, mut starts, mut marks) = (String::new(), Vec::new(), Marks::default());
    for character in marked.chars() {
        let at = plain.chars().count();
        match character {
            '[' => starts.push(at),
            ']' => {
                marks.mentions.push(Mention { span: Span::new(starts.pop().unwrap(), at), label: label.into() }.into())
            }
            _ => plain.push(character),
        }
    }
    let (text, mut schema) = (Text::from(plain), Schema::default());
    schema.extend_to(&marks);
    let mut groups = Entities::new(&text, &schema, marks.mentions()).groups();
    groups.sort();
    groups.iter().map(|group| group.iter().map(|it| text.slice(it.span)).collect::<Vec<_>>().join(" = ")).collect()
}

#[test]
fn names_group_but_not_values_nor_other_capitals() {
    assert_eq!(groups("[Steel], [steel], [Co], [CO]", "Material"), ["Steel = steel"]);
    assert!(groups("[5 h], [5 h]", "Value").is_empty());
}

#[test]
fn an_abbreviation_joins_the_name_that_defines_it() {
    let two_mentions = "[yttria-stabilised zirconia] ([8YSZ]) and [gold] ([Pt]). [8YSZ] cracked.";
    assert_eq!(groups(two_mentions, "Material"), ["yttria-stabilised zirconia = 8YSZ = 8YSZ"]);
    let one_mention = "[X-ray diffraction (XRD)], [XRD] and [X-ray diffraction]";
    assert_eq!(groups(one_mention, "Technique"), ["X-ray diffraction (XRD) = XRD = X-ray diffraction"]);
    assert_eq!(groups("[LSC] ([La0.6Sr0.4CoO3])", "Material"), ["LSC = La0.6Sr0.4CoO3"]);
}

#[test]
fn the_coating_is_the_last_one_named() {
    let text =
        "[8YSZ] coatings fail. The [coating] spalls. A [[Pt]/[C]] coating and this [coating] last, as a [coating] may.";
    assert_eq!(groups(text, "Material"), ["8YSZ = coating", "Pt/C = coating"]);
    assert_eq!(groups("[42CrMo4 steel] is hard. The [steel] rusts.", "Material"), ["42CrMo4 steel = steel"]);
}
