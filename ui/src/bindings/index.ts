// Generated from crates/engine/src/wire. Do not edit.

/**
 * What a file says about its paper.
 */
export type About = { title: string | null, authors: Array<string>, year: number | null, doi: string | null, };

/**
 * What stands behind a mark.
 */
export type Background = { 
/**
 * For a relation, the label that the model found next likeliest, with its score.
 */
runner_up: [LabelId, number] | null, 
/**
 * For a relation between entities, the other pairs of their mentions that the model scored.
 */
other_pairs: Array<[Relation, number]>, 
/**
 * For a mention, all that name its entity, in the order of the text.
 */
entity: Array<Mention>, stances: Array<Stance>, };

/**
 * A paragraph, heading or the like: the passage that a user can mark finished.
 */
export type Block = { span: Span, kind: BlockKind, };

export type BlockKind = "title" | "heading" | "paragraph" | "caption" | "table" | "reference" | "boilerplate";

export type Caution = "overlaps" | "finished";

/**
 * How a paper differs from its revision before.
 */
export type Changes = { paper: ContentHash, 
/**
 * Grows with each change, though not always by one.
 */
revision: number, 
/**
 * Marks that are new, or whose status or score changed.
 */
marks: Array<ShownMark>, 
/**
 * Marks that are no longer shown.
 */
removed: Array<Mark>, finished: Array<Span>, reopened: Array<Span>, 
/**
 * A note without a text was removed.
 */
notes: Array<Note>, };

/**
 * The SHA-256 of some content, in hexadecimal. It identifies texts, files and models.
 */
export type ContentHash = string;

export type Counts = { hits: number, false_alarms: number, misses: number, };

/**
 * What a project has made of a label. No model depends on it.
 */
export type Custom = { 
/**
 * A place in the window's palette. A relation without one takes the colour of the entity that it points to.
 */
colour: number | null, 
/**
 * A digit, or a capital letter.
 */
key: string | null, guideline: string, 
/**
 * Retired labels whose decisions and suggestions count as this label's.
 */
absorbs: Array<LabelId>, };

/**
 * A request for the next cards.
 */
export type Deal = { 
/**
 * Without one, all papers.
 */
paper: ContentHash | null, order: Order, 
/**
 * Without any, all labels.
 */
labels: Array<LabelId>, 
/**
 * The cards that the user holds or has skipped.
 */
except: Array<[ContentHash, Mark]>, 
/**
 * The `next` of the deal before.
 */
from: number, };

/**
 * How a version's open suggestions differ from those of the version before it, in a sample of the project's text.
 */
export type Differences = { against: number, words: number, added: Findings, dropped: Findings, };

/**
 * One action on a paper, and one undo step.
 */
export type Edit = { "kind": "accept", mark: Mark, } | { "kind": "reject", mark: Mark, } | { "kind": "add", mark: Mark, } | { "kind": "add_exactly", mention: Mention, } | { "kind": "resize", mention: Mention, span: Span, } | { "kind": "flip", relation: Relation, } | { "kind": "merge", mention: Mention, into: Mention, } | { "kind": "split", mention: Mention, with_namesakes: boolean, } | { "kind": "note", spans: Array<Span>, text: string, } | { "kind": "delete", mark: Mark, } | { "kind": "relabel", mark: Mark, label: LabelId, } | { "kind": "finish", passage: Span, suggestions: Settle, } | { "kind": "reopen", passage: Span, };

/**
 * An edit that is safely in the project file.
 */
export type Edited = { 
/**
 * The mark to select: the one that was added, with its final span, or relabelled.
 */
made: Mark | null, changes: Changes, };

export type Effort = "quick" | "deep" | "resume";

/**
 * The language model that suggestions need. Importing, trees and marking by hand work without it.
 */
export type EncoderState = { "state": "missing", name: string, } | { "state": "wanted", name: string, is_public: boolean, } | { "state": "downloading", name: string, done: number, total: number, } | { "state": "ready" } | { "state": "failed", name: string, message: string, };

export type EntityLabel = { id: LabelId, name: string, 
/**
 * Whether mentions with one name are one entity. Two equal values are still two values.
 */
groups: boolean, custom: Custom, };

/**
 * A share of 1, with its 95% interval.
 */
export type Estimate = { value: number, low: number, high: number, };

export type Example = { paper: ContentHash, mark: Mark, 
/**
 * The words before the mark, its first end, the words after that, and so on in turn.
 */
quote: Array<string>, note: string | null, };

/**
 * Cases of one kind, and the first of them.
 */
export type Finding = { title: string, count: number, examples: Array<Example>, };

export type Findings = { total: number, commonest: Array<Finding>, };

export type Format = "jsonl" | "conllu";

export type Hand = { cards: Array<ReviewCard>, 
/**
 * The open marks that fit the request, with the excepted ones.
 */
left: number, 
/**
 * Whether papers that were not looked at may hold more.
 */
has_more: boolean, 
/**
 * Which papers the next deal draws on.
 */
next: number, };

/**
 * What became of one file.
 */
export type Imported = { file: string, added: Array<ContentHash>, 
/**
 * Its papers that the project already had.
 */
duplicates: Array<ContentHash>, warnings: Array<string>, 
/**
 * Why the file could not be imported. It does not repeat the file's name.
 */
error: string | null, };

/**
 * A label's identity, which outlives renaming. In the templates and in corpora it is the label's public name.
 */
export type LabelId = string;

/**
 * What a relation holds between.
 */
export type Level = "mention" | "entity";

export type Look = { 
/**
 * Steps up or down from the usual size of text.
 */
zoom: number, 
/**
 * Without one, the system's.
 */
theme: Theme | null, 
/**
 * Whether Read has the whole page beside the text.
 */
shows_page: boolean, order: Order, };

export type Mark = { "kind": "mention" } & Mention | { "kind": "relation" } & Relation;

/**
 * A place with the same words as some mark, and the edit that would decide it alike.
 */
export type Match = { mark: Mark, excerpt: Quotation, edit: Edit, 
/**
 * Why it may be better left alone.
 */
caution: Caution | null, };

export type Measure = { counts: Counts, f1: Estimate | null, };

/**
 * A labelled span. Like every mark, it is identified by its content.
 */
export type Mention = { span: Span, label: LabelId, };

/**
 * A remark on some words, an entity, or the two ends of an arc.
 */
export type Note = { 
/**
 * In the order of the text.
 */
spans: Array<Span>, text: string, };

/**
 * News from the engine, in the order in which things happened.
 */
export type Notice = { "kind": "overview", overview: Overview, } | { "kind": "papers", changed: Array<PaperSummary>, removed: Array<ContentHash>, } | { "kind": "marks", changes: Changes, } | { "kind": "importing", progress: Progress, } | { "kind": "retrained", retrained: Retrained, } | { "kind": "problem", message: string, };

/**
 * Disagreements come first in every order.
 */
export type Order = "teaching" | "confidence" | "paper";

/**
 * The project file holds this as JSON.
 */
export type Origin = { "kind": "starter" } | { "kind": "trained", is_deep: boolean, taught: Taught, 
/**
 * A hash of all that the training was given.
 */
recipe: ContentHash, 
/**
 * There is none while too little is set aside.
 */
verdict: Verdict | null, } | { "kind": "loaded", file: string, };

export type Outcome = "adopted" | "not_adopted" | "unchanged" | "cancelled";

/**
 * The state of a project, apart from its papers.
 */
export type Overview = { name: string, path: string, schema: Schema, encoder: EncoderState, 
/**
 * Completes "Running on …". If a GPU was given up, it says why.
 */
device: string, 
/**
 * Whether the suggestions come from a model retrained on this project, rather than from the starter.
 */
retrained: boolean, 
/**
 * The retraining that is under way.
 */
retraining: Retraining | null, 
/**
 * The number of decisions after which retraining starts unasked.
 */
retrain_every: number | null, undo: Step | null, redo: Step | null, };

/**
 * All that is needed to show a paper, except its trees.
 */
export type Paper = { id: ContentHash, title: string, text: string, blocks: Array<Block>, sentences: Array<Span>, 
/**
 * The subscripts, which the text holds flat.
 */
lowered: Array<Span>, 
/**
 * Mentions in text order, then relations. Both ends of every relation are among the mentions, and not rejected.
 */
marks: Array<ShownMark>, 
/**
 * The spans of the blocks that are marked finished.
 */
finished: Array<Span>, notes: Array<Note>, 
/**
 * This state includes all [`Changes`] up to this revision.
 */
revision: number, };

/**
 * A row in the list of papers.
 */
export type PaperSummary = { id: ContentHash, 
/**
 * The paper's own title or, without one, its file's name.
 */
title: string, file_name: string, about: About, words: number, accepted: number, rejected: number, 
/**
 * The suggestions that await a decision.
 */
suggested: number, passages: number, finished_passages: number, reading: Reading, };

/**
 * Where the user left off in a project.
 */
export type Place = { project: string, screen: string, paper: ContentHash | null, 
/**
 * The first character on screen.
 */
offset: number, };

/**
 * Where some spans stand in a paper's original file.
 */
export type Places = { 
/**
 * Only a PDF has them.
 */
has_pages: boolean, 
/**
 * In reading order, each cut to the part that a span covers.
 */
words: Array<WordBox>, };

export type Preferences = { look: Look, 
/**
 * The latest first.
 */
recent: Array<Place>, };

export type Progress = { stage: Stage, done: number, 
/**
 * 0 until it is known.
 */
total: number, };

/**
 * The sentences around a mark, whole or, if its ends are far apart, in two stretches.
 */
export type Quotation = { paper: ContentHash, stretches: Array<Stretch>, };

/**
 * How far the project's current model has read a paper.
 */
export type Reading = { "state": "waiting" } | { "state": "reading", fraction: number, } | { "state": "read" } | { "state": "failed", message: string, };

export type Relation = { head: Mention, tail: Mention, label: LabelId, };

export type RelationLabel = { id: LabelId, name: string, 
/**
 * The entity labels that it may join, as head and tail.
 */
joins: Array<[LabelId, LabelId]>, level: Level, custom: Custom, };

/**
 * Labels that are out of use. Their marks stay in the log, and are shown only under a label that absorbs them.
 */
export type Retired = { entities: Array<EntityLabel>, relations: Array<RelationLabel>, };

export type Retrained = { outcome: Outcome, message: string, };

/**
 * A retraining that is under way.
 */
export type Retraining = { is_deep: boolean, progress: Progress, seconds_left: number | null, };

export type ReviewCard = { shown: ShownMark, excerpt: Quotation, 
/**
 * In a disagreement, who says what.
 */
stances: Array<Stance>, };

/**
 * The labels in use, and which entities each relation may join.
 */
export type Schema = { entities: Array<EntityLabel>, relations: Array<RelationLabel>, retired: Retired, };

/**
 * One undo step.
 */
export type SchemaEdit = { "kind": "add_entity", name: string, } | { "kind": "add_relation", name: string, } | { "kind": "set_entity", label: EntityLabel, } | { "kind": "set_relation", label: RelationLabel, } | { "kind": "merge", label: LabelId, into: LabelId, } | { "kind": "retire", label: LabelId, } | { "kind": "restore", label: LabelId, } | { "kind": "use_template", template: Template, };

export type ScoreCard = { number: number, entities: Measure, relations: Measure, by_entity: Array<[LabelId, Measure]>, by_relation: Array<[LabelId, Measure]>, 
/**
 * By the words between a relation's ends.
 */
by_distance: Array<[string, Measure]>, confusions: Array<Finding>, };

/**
 * All versions on the same set-aside passages.
 */
export type Scoreboard = { test: TestSize, 
/**
 * Below this there are no scores.
 */
least: TestSize, 
/**
 * Without the versions that trained on those passages, or that cannot run on this machine.
 */
cards: Array<ScoreCard>, };

export type Settle = "accept" | "reject";

export type ShownMark = { mark: Mark, status: Status, 
/**
 * The model's confidence, from 0 to 1, if it suggests this mark.
 */
score: number | null, 
/**
 * For a relation, the words between its ends.
 */
distance: number | null, };

/**
 * A range of a text, in Unicode code points, end exclusive.
 */
export type Span = { start: number, end: number, };

export type Stage = "importing" | "downloading" | "reading" | "training" | "testing";

/**
 * One person's standing decision on a mark.
 */
export type Stance = { author: string, is_accepted: boolean, 
/**
 * Milliseconds since 1970.
 */
time: number, };

export type Status = "suggested" | "accepted" | "rejected" | "conflict";

/**
 * An action that can be undone or redone.
 */
export type Step = { 
/**
 * Completes "Undo …": "accept", "import".
 */
name: string, paper: ContentHash | null, };

export type Stretch = { start: number, text: string, };

export type Taught = { decisions: number, passages: number, papers: number, };

export type Template = "starter" | "component_process_performance" | "empty";

export type TestSize = { 
/**
 * Those that have a mark.
 */
passages: number, marks: number, };

export type Theme = "light" | "dark";

/**
 * A sentence's words, joined into a dependency tree with one root.
 */
export type Tree = { words: Array<TreeWord>, };

export type TreeWord = { span: Span, 
/**
 * An index into the sentence's words. The root has none.
 */
head: number | null, dependency: string, };

/**
 * A new model against the one that was in use, on passages that neither trained on.
 */
export type Verdict = { 
/**
 * The number of the old version.
 */
against: number, passages: number, old: Counts, new: Counts, 
/**
 * In F1 over entities and relations together.
 */
gain: Estimate, };

export type Version = { 
/**
 * The starter's is 0.
 */
number: number, 
/**
 * Seconds since 1970. The starter has none.
 */
time: number | null, origin: Origin, is_in_use: boolean, };

/**
 * Where a word stands in the original file.
 */
export type WordBox = { span: Span, 
/**
 * Counted from 1.
 */
page: number, 
/**
 * Left, top, right and bottom, in points from the page's top left corner.
 */
rect: [number, number, number, number], };
