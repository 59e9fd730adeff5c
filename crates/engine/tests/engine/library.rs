use longarc_engine::{
    ContentHash, Span,
    wire::{Edit, Settle, Status},
};
use longarc_text::Mark;
use serde_json::json;

use crate::{Lab, TEXT, add, having};

impl Lab {
    /// The words of a paper's accepted mentions.
    pub async fn accepted_words(&self, id: &ContentHash) -> Vec<String> {
        let paper = self.engine.open_paper(id).await.unwrap();
        let words = |span: Span| paper.text.chars().take(span.end).skip(span.start).collect();
        let mention = |mark| if let Mark::Mention(mention) = mark { Some(words(mention.span)) } else { None };
        having(&paper, Status::Accepted).into_iter().filter_map(mention).collect()
    }

    async fn found(&self, query: &str) -> Vec<String> {
        self.engine.search(query).await.unwrap().into_iter().map(|hit| hit.excerpt[1].clone()).collect()
    }

    pub async fn ids(&self) -> Vec<ContentHash> {
        self.engine.papers().await.unwrap().into_iter().map(|paper| paper.id).collect()
    }
}

#[tokio::test]
async fn search_finds_words_phrases_and_formulas_as_they_are_typed() {
    let lab = Lab::offline().await;
    let gone = lab.import("a.txt", "Coatings of LiCoO2 gave 10⁻³ S/cm at a Yield\u{a0}strength of 2 GPa.").await.added;
    lab.import("b.txt", "The coating took up CO2, and its strength (yield) fell.").await;
    for (query, expected) in [
        ("coating", &["Coating", "coating"][..]),
        ("Co", &["Co"]),
        ("CO2", &["CO2"]),
        ("10-3", &["10⁻³"]),
        ("\"yield strength\"", &["Yield strength"]),
        ("(yield) fell", &["(yield)"]),
        ("oating", &[]),
        (".*", &[]),
    ] {
        assert_eq!(lab.found(query).await, expected, "{query}");
    }
    lab.engine.remove_papers(gone).await.unwrap();
    assert_eq!(lab.found("coating").await, ["coating"]);
}

#[tokio::test]
async fn a_typed_character_keeps_every_decision_and_survives_reading_again() {
    let lab = Lab::offline().await;
    let text = "The film was 350 \u{fffd}m thick.\n\nIt held TiO2.";
    let old = lab.paper(text).await;
    let mention = |start, end, label: &str| Edit::Add {
        mark: Mark::Mention(longarc_text::Mention { span: Span::new(start, end), label: label.into() }),
    };
    let finish = Edit::Finish { passage: Span::new(0, 26), suggestions: Settle::Accept };
    for edit in [mention(13, 19, "Value"), mention(36, 40, "Material"), finish] {
        lab.engine.edit(&old, edit).await.unwrap();
    }
    let [glyph] = lab.engine.doubtful_glyphs(&old).await.unwrap().try_into().unwrap();
    assert!(lab.engine.type_readings(&old, vec![(0, "x".into())]).await.is_err());
    let carried = lab.engine.type_readings(&old, vec![(glyph.offset, "micro".into())]).await.unwrap();

    let new = carried.paper;
    assert_eq!((carried.placed, carried.unplaced, lab.ids().await), (3, vec![], vec![new.clone()]));
    assert_eq!(lab.accepted_words(&new).await, ["350 microm", "TiO2"]);
    assert_eq!(lab.engine.open_paper(&new).await.unwrap().finished, [Span::new(0, 30)]);
    assert_eq!(lab.engine.read_again(&new).await.unwrap(), None);
    assert_eq!(lab.import("again.md", text).await.duplicates, [new]);

    lab.engine.undo().await.unwrap();
    assert_eq!(lab.ids().await, std::slice::from_ref(&old));
    assert_eq!(lab.accepted_words(&old).await, ["350 \u{fffd}m", "TiO2"]);
}

#[tokio::test]
async fn a_copy_with_the_same_doi_is_noticed_and_can_take_over_the_decisions() {
    let lab = Lab::offline().await;
    let line = |text: &str, doi| json!({"text": text, "about": {"doi": doi}}).to_string();
    let old = lab.import("first.jsonl", &line(TEXT, "10.1000/ab")).await.added.remove(0);
    let blocks = lab.engine.open_paper(&old).await.unwrap().blocks;
    let finish = |index: usize| Edit::Finish { passage: blocks[index].span, suggestions: Settle::Accept };
    for edit in [add("TiO2", "Material"), add("Zirconia", "Material"), add("1.1 W/mK", "Value"), finish(0), finish(1)] {
        lab.engine.edit(&old, edit).await.unwrap();
    }
    let other_text = format!("Films\n\n{}", TEXT.replace("Zirconia", "YSZ"));
    let mut second = lab.import("second.jsonl", &line(&other_text, "10.1000/AB")).await;
    assert!(second.warnings[0].contains("same DOI"));

    let kept = second.added.remove(0);
    let carried = lab.engine.keep_copy(&kept, &old).await.unwrap();
    assert_eq!(lab.accepted_words(&kept).await, ["TiO2", "1.1 W/mK"]);
    let unplaced: Vec<_> = carried.unplaced.iter().map(|it| (it.what.as_str(), &it.words[..8])).collect();
    assert_eq!(unplaced, [("Accepted Material", "Zirconia"), ("Finished passage", "Zirconia")]);
    assert_eq!(lab.engine.open_paper(&kept).await.unwrap().finished.len(), 1);

    lab.engine.undo().await.unwrap();
    assert_eq!((lab.ids().await.len(), lab.accepted_words(&kept).await.len()), (2, 0));
}

#[tokio::test]
async fn many_files_are_one_undo_step_and_can_be_cancelled() {
    let mut lab = Lab::offline().await;
    let files: Vec<_> = (0..300).map(|number| lab.file(&format!("{number}.txt"), format!("Paper {number}."))).collect();
    let engine = lab.engine.clone();
    let importing = tokio::spawn(async move { engine.import(files).await });
    let has_begun =
        |notice| matches!(notice, longarc_engine::wire::Notice::Importing { progress } if progress.done == 2);
    lab.wait_for(|notice| has_begun(notice).then_some(())).await;
    lab.engine.cancel_import();
    let done = importing.await.unwrap().unwrap().len();
    assert!((2..300).contains(&done));
    assert_eq!(lab.ids().await.len(), done);
    lab.engine.undo().await.unwrap();
    assert_eq!(lab.ids().await, []);
}

#[tokio::test]
async fn pasted_text_is_named_by_its_title_or_its_first_words() {
    let lab = Lab::offline().await;
    lab.engine.import_text("Pt/C at 1.2 V", TEXT.into()).await.unwrap();
    lab.engine.import_text("", "Steel is hard.".into()).await.unwrap();
    let titles: Vec<_> = lab.engine.papers().await.unwrap().into_iter().map(|paper| paper.title).collect();
    assert_eq!(titles, ["Pt∕C at 1.2 V", "Steel is hard."]);
    let copied = "<meta charset='utf-8'><span>It gave 10<sup>−3</sup> S/cm.</span>";
    assert_eq!(longarc_engine::Engine::text_of_html(copied.into()).await.unwrap(), "It gave 10⁻³ S/cm.");
}

#[tokio::test]
async fn a_span_of_a_pdf_has_its_place_on_the_page() {
    let lab = Lab::offline().await;
    let id = lab.engine.import_sample().await.unwrap().added.remove(0);
    let title = lab.engine.open_paper(&id).await.unwrap().blocks[0].span;
    let places = lab.engine.places(&id, vec![title]).await.unwrap();
    assert!(places.words.len() > 3 && places.words.iter().all(|word| word.page == 1 && word.rect[1] < 300.));
    assert!(lab.engine.original(&id).await.unwrap().starts_with(b"%PDF"));
    assert_eq!(lab.engine.read_again(&id).await.unwrap(), None);
    assert!(!lab.engine.places(&lab.paper(TEXT).await, vec![title]).await.unwrap().has_pages);
}
