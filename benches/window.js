// The window's timings, as rows of the benchmarks' table: node benches/window.js [WORDS] [PAPERS]
// It drives the app as last built. Each time runs from the click or key to the frame after the one that shows it.

import { By } from "selenium-webdriver";

import { importInto, sentencesOf } from "../tests/window/corpus.js";
import { Desktop } from "../tests/window/desktop.js";
import { TIMER } from "./timer.js";

const [words = 100_000, papers = 2000] = process.argv.slice(2).map(Number);
const [OPENINGS, EDITS, SCROLLED_FRAMES] = [7, 60, 120];

/** Sentences with their marks, five to a paragraph, up to a number of words. */
function documentOf(title, sentences, words) {
  const document = { id: title, text: title, entities: [], relations: [] };
  let [length, counted] = [title.length, 0];
  for (let index = 0; counted < words; index++) {
    const { text, entities, relations } = sentences[index % sentences.length];
    const gap = index % 5 === 0 ? "\n\n" : " ";
    const [shift, id] = [length + gap.length, (id) => `${index} ${id}`];
    document.entities.push(
      ...entities.map((it) => ({ ...it, id: id(it.id), start: it.start + shift, end: it.end + shift })),
    );
    document.relations.push(...relations.map((it) => ({ ...it, head: id(it.head), tail: id(it.tail) })));
    document.text += gap + text;
    [length, counted] = [shift + [...text].length, counted + text.split(/\s+/).length];
  }
  return document;
}

const OPEN = `${TIMER}
  const [title] = arguments;
  const button = [...document.querySelectorAll("main button")].find((it) => it.textContent.trim().startsWith(title));
  (async () => {
    const started = performance.now();
    const { painted } = await timed(() => button.click(), () => document.querySelector("article [role=option]"));
    await timed(() => press("ArrowDown"), selected);
    const ready = performance.now() - started;
    // A key that does more than move waits until all marks are there.
    await timed(() => press("h"), () => document.querySelector("[aria-label=Filters]"));
    const whole = performance.now() - started;
    press("h");
    return { painted, ready, whole };
  })().then(done);`;

// Every mark is accepted already, so the edit is a rejection, at a quick reader's pace.
const EDIT = `${TIMER}
  (async () => {
    for (const started = selected()?.dataset.key; !selected()?.matches(".accepted") || selected().dataset.key === started; ) {
      const before = selected()?.dataset.key;
      await timed(() => press(before ? "j" : "ArrowDown"), () => selected()?.dataset.key !== before);
    }
    await pause(150);
    const { key } = selected().dataset;
    const isSaved = () => [...document.querySelectorAll("article .rejected")].some((it) => it.dataset.key === key);
    return timed(() => press("x"), isSaved);
  })().then(done);`;

const SCROLL = `${TIMER}
  (async () => {
    const [frames, article, times] = [arguments[0], document.querySelector("article"), []];
    for (let last = performance.now(); times.length < frames; last += times.at(-1)) {
      article.scrollBy(0, 30);
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - last);
    }
    return times;
  })().then(done);`;

const quantile = (times, share) => times.toSorted((one, other) => one - other)[Math.ceil(times.length * share) - 1];
const row = (work, value, unit = "ms") =>
  console.log(`| ${work} | ${unit} | ${value.toFixed(value < 10 ? 1 : 0)} | | |`);

const sentences = sentencesOf("mulms-facts").filter(({ entities }) => entities.length > 0);
const thesis = documentOf("Thesis", sentences, words);
const abstract = documentOf("Abstract", sentences.slice(100), 250);
const others = Array.from({ length: papers - 2 }, (_, index) => ({
  text: documentOf(`Paper ${index}`, sentences.slice(index), 200).text,
  annotated: [],
}));

const desktop = await Desktop.start();
try {
  const project = importInto(desktop, "library", [thesis, abstract, ...others]);
  const window = await desktop.launch({ args: [project], size: [1280, 800] });
  await window.driver.manage().setTimeouts({ script: 120_000 });
  const run = (script, ...args) => window.driver.executeAsyncScript(script, ...args);

  async function whileRetraining(work) {
    const isRetraining = async () => (await window.driver.findElements(By.css("[aria-label=Retraining]"))).length > 0;
    if (!(await isRetraining())) await window.click("Retrain");
    await window.driver.wait(isRetraining);
    return work();
  }

  async function open(title) {
    await window.click("Papers");
    await window.find(By.xpath(`//main//button[starts-with(normalize-space(), "${title}")]`));
    await window.driver.sleep(500);
    return whileRetraining(() => run(OPEN, title));
  }

  const opening = { Thesis: [], Abstract: [] };
  for (let round = 0; round < OPENINGS; round++) {
    for (const title of ["Abstract", "Thesis"]) opening[title].push(await open(title));
  }
  const marks = thesis.entities.length + thesis.relations.length;
  const names = { Thesis: `${words} words with ${marks} marks`, Abstract: "an abstract" };
  for (const title of ["Abstract", "Thesis"]) {
    await open(title);
    const edits = [];
    while (edits.length < EDITS) {
      edits.push(await whileRetraining(() => run(EDIT)));
      // An abstract would run out of marks.
      await window.press("z");
      await window.driver.sleep(100);
    }
    const times = (list, name) => list.map((timing) => timing[name]);
    const shown = times(opening[title], "painted");
    row(`Window, ${papers} papers, retraining: ${names[title]} shows, median`, quantile(shown, 0.5));
    row("… slowest", quantile(shown, 1));
    row("… it has answered the first key, median", quantile(times(opening[title], "ready"), 0.5));
    row("… and a second key, which needs all marks, median", quantile(times(opening[title], "whole"), 0.5));
    row("… an edit shows as saved, median", quantile(times(edits, "painted"), 0.5));
    row("… 95th percentile", quantile(times(edits, "painted"), 0.95));
    row("… of which before the frame is drawn, median", quantile(times(edits, "changed"), 0.5));
  }
  const frames = await whileRetraining(() => run(SCROLL, SCROLLED_FRAMES));
  row("… a frame while scrolling, median", quantile(frames, 0.5));
  row("… 95th percentile", quantile(frames, 0.95));
} finally {
  await desktop.stop();
}
