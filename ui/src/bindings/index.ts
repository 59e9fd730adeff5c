// Generated from crates/engine/src/wire. Do not edit.

/**
 * What a file says about its paper.
 */
export type About = { title: string | null, authors: Array<string>, year: number | null, doi: string | null, };

export type Agreed = { 
/**
 * The first row has none, and sums up the others.
 */
label: string | null, counts: Counts, f1: number | null, };

/**
 * Hits are the marks of both people, misses those of the first alone, and false alarms those of the second alone.
 */
export type Agreement = { people: [string, string], passages: number, entities: Array<Agreed>, relations: Array<Agreed>, };

/**
 * What a fact of a paper hangs on, and is found by after the model has changed.
 */
export type Anchor = { "value": { value: Span, item: number, material: Span | null, } } | { "link": Relation } | { "entry": string };

export type Axis = { "kind": "material" } | { "kind": "sample" } | { "kind": "condition", name: string, } | { "kind": "property", key: string, } | { "kind": "composition", of: string, };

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
 * An earlier state of a project, which can be restored.
 */
export type Backup = { 
/**
 * Where the project was when this was made.
 */
project: string, 
/**
 * Counted for each project, and never used again.
 */
number: number, 
/**
 * Seconds since 1970.
 */
time: number, 
/**
 * "Daily", "Before merging Theirs".
 */
reason: string, papers: number, decisions: number, };

/**
 * An import that is done, but for the annotated files that there is a question about.
 */
export type Begun = { files: Array<Imported>, preview: Preview | null, };

/**
 * A paragraph, heading or the like: the passage that a user can mark finished.
 */
export type Block = { span: Span, kind: BlockKind, };

export type BlockKind = "title" | "heading" | "paragraph" | "caption" | "table" | "reference" | "boilerplate";

export type Card = { name: Sourced, aliases: Array<string>, material: Sourced, composition: Array<Share>, steps: Array<Treatment>, 
/**
 * The sample whose material, composition and steps this one starts from.
 */
parent: string | null, };

/**
 * What became of a paper's decisions when another text took its place.
 */
export type Carried = { 
/**
 * The new text.
 */
paper: ContentHash, placed: number, unplaced: Array<Unplaced>, };

export type Caution = "overlaps" | "finished";

export type Cell = { 
/**
 * Empty for a number that a spreadsheet should set by itself.
 */
text: string, number: number | null, source: Span | null, };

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

export type Choices = { 
/**
 * Whether all that is true in other tools' texts is marked, for the labels that they use.
 */
finished: boolean, 
/**
 * The label that each of the files' labels becomes, in place of the proposed one. Without one, it is left out.
 */
entities: { [key in LabelId]: LabelId | null }, relations: { [key in LabelId]: LabelId | null }, };

export type ColumnRole = "sample" | "composition" | "property" | "condition" | "unit" | "skip";

/**
 * The SHA-256 of some content, in hexadecimal. It identifies texts, files and models.
 */
export type ContentHash = string;

/**
 * What should stand in place of the printed words, which are kept.
 */
export type Correction = { material: string | null, property: string | null, value: string | null, origin: ValueOrigin | null, reason: string, };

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
 * A character that could not be read, with the text around it.
 */
export type DoubtfulGlyph = { offset: number, before: string, after: string, };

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

export type Excerpt = { span: Span, text: string, };

export type Facet = { key: string, text: string, count: number, };

/**
 * One action, and one undo step.
 */
export type FactEdit = { "kind": "accept", rows: Array<RowId>, } | { "kind": "reject", rows: Array<RowId>, } | { "kind": "correct", row: RowId, correction: Correction, } | { "kind": "judge", row: RowId, is_right: boolean, } | { "kind": "assign", rows: Array<RowId>, sample: string | null, } | { "kind": "fill", row: RowId, column: string, text: string, } | { "kind": "merge", kept: string, other: string, } | { "kind": "separate", kept: string, other: string, };

export type FactPage = { rows: Array<FactRow>, 
/**
 * Of all the rows that answer the query.
 */
total: number, checked: number, papers: number, 
/**
 * The commonest among them, to narrow the query by.
 */
properties: Array<Facet>, materials: Array<Facet>, relations: Array<Facet>, 
/**
 * The unit of a number that is typed without one.
 */
unit: string, };

/**
 * Every part that is given must hold. Names are given by their keys.
 */
export type FactQuery = { 
/**
 * Without one, both values and relations.
 */
view: View | null, search: string, material: string | null, property: string | null, relation: string | null, 
/**
 * The head and tail of an edge of the graph.
 */
between: [string, string] | null, paper: ContentHash | null, 
/**
 * "has Ti, no Co, Mg > 0.5 wt%".
 */
composition: string, 
/**
 * "> 1 GPa", "200–400 MPa", or a word.
 */
value: string, 
/**
 * "700–900 °C", "ageing > 2 h".
 */
condition: string, 
/**
 * What values are shown in, where they convert.
 */
unit: string, 
/**
 * Without one, all rows that are not rejected. "Suggested" takes in all that are not wholly checked.
 */
standing: Standing | null, origin: ValueOrigin | null, is_flagged: boolean, sort: Field | null, is_descending: boolean, group: Field | null, };

export type FactRow = { id: RowId, 
/**
 * Set on the first row of each group.
 */
group: GroupHead | null, standing: Standing, confidence: number | null, checked_by: Array<string>, material: string, 
/**
 * Whether the material is that of a sample which nobody has confirmed as the row's.
 */
is_material_inferred: boolean, form: string | null, property: string, 
/**
 * In the unit that was asked for, where it converts.
 */
value: string, printed: string, correction: Correction | null, 
/**
 * Each with its name.
 */
conditions: Array<[string, string]>, technique: string | null, processes: Array<string>, 
/**
 * For a relation without a value: its head, name and tail.
 */
relation: [string, string, string] | null, origin: ValueOrigin, is_typed: boolean, warnings: Array<string>, sample: RowSample | null, own_columns: { [key in string]: string }, title: string, doi: string | null, year: number | null, sources: Array<FactSource>, };

export type FactSource = { place: Span | null, page: number | null, excerpts: Array<Excerpt>, mentions: Array<Mention>, };

export type Field = "standing" | "material" | "property" | "value" | "conditions" | "process" | "technique" | "sample" | "paper" | "head" | "relation" | "tail";

/**
 * Cases of one kind, and the first of them.
 */
export type Finding = { title: string, count: number, examples: Array<Example>, };

export type Findings = { total: number, commonest: Array<Finding>, };

export type Format = "jsonl" | "conllu" | "brat" | "webanno" | "label_studio" | "bioc";

export type GraphEdge = { other: NameClass, 
/**
 * Whether it leads from the other name to this one.
 */
is_incoming: boolean, relation: string, name: string, papers: number, is_checked: boolean, };

export type GroupHead = { name: string, rows: number, 
/**
 * The span and the median of the measured values in the usual unit.
 */
values: string | null, };

export type Hand = { cards: Array<ReviewCard>, 
/**
 * The open marks that fit the request, with the excepted ones.
 */
left: number, 
/**
 * Which papers the next deal draws on.
 */
next: number, };

/**
 * A paper that a search found.
 */
export type Hit = { paper: ContentHash, 
/**
 * How often the terms stand in it.
 */
count: number, 
/**
 * The first place of the term that is rarest in it.
 */
span: Span, 
/**
 * The text before, in and after that span.
 */
excerpt: [string, string, string], };

/**
 * What became of one file.
 */
export type Imported = { file: string, added: Array<ContentHash>, 
/**
 * Its papers that the project already had.
 */
duplicates: Array<ContentHash>, warnings: Array<string>, 
/**
 * The other annotation tool that made it.
 */
tool: string | null, 
/**
 * Why the file could not be imported. It does not repeat the file's name.
 */
error: string | null, };

/**
 * A label's identity, which outlives renaming. In the templates and in corpora it is the label's public name.
 */
export type LabelId = string;

/**
 * A label in those files.
 */
export type LabelUse = { label: LabelId, count: number, examples: Array<string>, 
/**
 * The project's label of that name or, without one, the label itself.
 */
proposed: LabelId, };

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
 * What a merge brings.
 */
export type Merged = { 
/**
 * False if the project has all of it already.
 */
is_news: boolean, papers: number, 
/**
 * The number of new decisions by each author.
 */
decisions: { [key in string]: number }, 
/**
 * The marks that are disputed afterwards.
 */
disagreements: number, 
/**
 * Decisions on a text that the other side has replaced by a better one.
 */
unplaced: Array<Unplaced>, };

/**
 * A name as the window lists it.
 */
export type NameClass = { key: string, label: string, text: string, uses: number, 
/**
 * The names that were merged into it, each with its key.
 */
merged: Array<[string, string]>, };

export type NameHint = { 
/**
 * The more used of the two.
 */
kept: NameClass, other: NameClass, reason: string, };

export type Neighbours = { 
/**
 * What raises or lowers comes first, and then what most papers say.
 */
edges: Array<GraphEdge>, total: number, };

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
export type Overview = { name: string, path: string, person: Person, schema: Schema, encoder: EncoderState, 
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
 * All that the Samples screen shows of a paper.
 */
export type PaperSamples = { cards: Array<ShownCard>, 
/**
 * Every step that is marked in the paper, to choose from.
 */
steps: Array<Treatment>, tables: Array<TableDraft>, captions: Array<Sourced>, };

/**
 * A row in the list of papers.
 */
export type PaperSummary = { id: ContentHash, 
/**
 * Grows with the order of import.
 */
position: number, 
/**
 * The paper's own title or, without one, its file's name.
 */
title: string, file_name: string, about: About, words: number, has_pages: boolean, 
/**
 * The characters that could not be read.
 */
doubtful: number, accepted: number, rejected: number, 
/**
 * The suggestions that await a decision.
 */
suggested: number, passages: number, finished_passages: number, reading: Reading, };

/**
 * Who is at this computer.
 */
export type Person = { 
/**
 * The author of their decisions.
 */
name: string, 
/**
 * Whether the window hides suggestions and others' marks from them.
 */
is_blind: boolean, };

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

export type Plot = { property: string, unit: string, 
/**
 * What the property is plotted against, with its unit.
 */
against: string, points: Array<Point>, 
/**
 * The rows that give no point: without a number, in another dimension, or with nothing on the other axis.
 */
left_out: number, 
/**
 * What else it could be plotted against, each with its name.
 */
axes: Array<[Axis, string]>, };

export type Point = { row: RowId, 
/**
 * The material or sample.
 */
name: string, text: string, 
/**
 * The low end, the middle and the high end, of a range or an uncertainty.
 */
value: [number, number, number], 
/**
 * Absent in a plot by material or sample.
 */
against: [number, number, number] | null, is_checked: boolean, is_measured: boolean, is_bound: boolean, 
/**
 * Why it stands out, if it does.
 */
outlier: string | null, };

export type Preferences = { look: Look, 
/**
 * The latest first.
 */
recent: Array<Place>, };

/**
 * What the annotated files that wait to be imported hold.
 */
export type Preview = { 
/**
 * The other tools that made them. Those do not say whether a text was annotated in full.
 */
tools: Array<string>, texts: number, 
/**
 * Marks that a model made, which will be suggestions.
 */
predictions: number, entities: Array<LabelUse>, relations: Array<LabelUse>, 
/**
 * Each with its file's name.
 */
warnings: Array<string>, };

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

export type RowId = { paper: ContentHash, anchor: Anchor, };

export type RowSample = { id: string, name: string, is_confirmed: boolean, composition: string, treatment: string, };

/**
 * One action, and one undo step.
 */
export type SampleEdit = { "kind": "save", id: string | null, card: Card, } | { "kind": "remove", id: string, } | { "kind": "read_table", table: TableDraft, } | { "kind": "type", values: Array<TypedValue>, caption: Span | null, page: number | null, };

export type SampleRow = { paper: ContentHash, cells: Array<Cell>, };

export type SampleSheet = { headings: Array<string>, rows: Array<SampleRow>, 
/**
 * Of the samples that fit the query.
 */
total: number, 
/**
 * Whether rows or columns were left out.
 */
is_cut: boolean, };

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

export type Share = { 
/**
 * An element or a phase.
 */
of: string, amount: Sourced, };

export type ShownCard = { id: string, card: Card, is_confirmed: boolean, 
/**
 * People who worked apart saved different cards. Saving it settles that.
 */
is_disputed: boolean, };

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
 * An answer from the table of facts, which may still be growing.
 */
export type SoFar<T> = { answer: T, 
/**
 * The papers whose facts are not yet in the table, or are out of date. Asking again takes in more of them.
 */
pending: number, };

/**
 * Words, and where the paper has them.
 */
export type Sourced = { text: string, source: Span | null, };

/**
 * A range of a text, in Unicode code points, end exclusive.
 */
export type Span = { start: number, end: number, };

export type SpotCheck = { judged: number, wrong: number, 
/**
 * Wilson's 95% interval for the share of wrong rows.
 */
interval: [number, number] | null, 
/**
 * The next unchecked value, in an order that has nothing to do with its content.
 */
next: FactRow | null, };

export type Stage = "importing" | "downloading" | "reading" | "training" | "testing";

/**
 * One person's standing decision on a mark.
 */
export type Stance = { author: string, is_accepted: boolean, 
/**
 * They never saw the mark, and finished its passage without it.
 */
is_silent: boolean, 
/**
 * Milliseconds since 1970.
 */
time: number, };

export type Standing = "checked" | "disputed" | "partly_checked" | "suggested" | "rejected";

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

export type TableColumn = { role: ColumnRole, name: string, 
/**
 * For the cells that have none of their own.
 */
unit: string, };

export type TableDraft = { caption: Sourced, 
/**
 * A sample to a row.
 */
cells: Array<Array<Sourced>>, header_rows: number, columns: Array<TableColumn>, 
/**
 * Whose table it is, if no column says.
 */
sample: string, 
/**
 * The rows to leave out.
 */
skipped: Array<number>, };

export type TableFormat = "csv" | "xlsx" | "html" | "samples";

export type Taught = { decisions: number, passages: number, papers: number, };

export type Team = { authors: Array<string>, 
/**
 * The marks that are disputed.
 */
disagreements: number, 
/**
 * For each two people who finished the same passage.
 */
agreements: Array<Agreement>, };

export type Template = "starter" | "component_process_performance" | "empty";

export type TestSize = { 
/**
 * Those that have a mark.
 */
passages: number, marks: number, };

export type Theme = "light" | "dark";

export type Treatment = { name: Sourced, conditions: Array<Sourced>, };

/**
 * A sentence's words, joined into a dependency tree with one root.
 */
export type Tree = { words: Array<TreeWord>, };

export type TreeWord = { span: Span, 
/**
 * An index into the sentence's words. The root has none.
 */
head: number | null, dependency: string, };

export type TypedValue = { 
/**
 * A sample's name, which may be a new one, or nothing.
 */
sample: string, property: string, value: string, conditions: string, };

/**
 * A decision that found no place in the new text.
 */
export type Unplaced = { what: string, words: string, };

/**
 * Whose number it is.
 */
export type ValueOrigin = "measured" | "cited" | "calculated";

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

export type View = "values" | "relations";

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
