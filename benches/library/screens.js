// Each screen's opening and its main actions, in two projects, as rows of the benchmarks' table. The `library`
// benchmark makes their folders. An action has ended once the engine has answered all that it was asked, and the window
// has drawn that.

import { join } from "node:path";

import { By } from "selenium-webdriver";

import { Desktop } from "../../tests/window/desktop.js";
import { TIMER } from "../timer.js";

/** The name of an action, the script that does it, and what must then be in the window. Some only prepare the next. */
const ACTIONS = [
  ["Papers: a search for a common word", `type("[type=search]", "the")`, "main mark"],
  ["… for a phrase", `type("[type=search]", '"thermal conductivity"')`, "main mark"],
  [null, `type("[type=search]", "")`],
  ["… sorting by title", `choose("Order", "Title")`],
  [null, `choose("Order", "First added")`],
  ["Read: opening the abstract", `find("button.open").click()`, "article [role=option]"],
  [null, `press("n")`, "[aria-selected=true]"],
  ["… accepting", `press("Enter")`, "article .accepted"],
  ["… undo", `press("z")`],
  ["… redo", `press("y")`],
  [null, `selectEntity()`, ".mention[aria-selected=true]"],
  ["… Apply to all: listing", `press("a")`, "[aria-label=Matches][aria-busy=false]"],
  ["… in all papers", `find(".scope input", true)?.click()`, "[aria-label=Matches] input"],
  ["… applying", `find("dialog .primary").click()`],
  ["… undoing that", `press("z")`],
  ["Review: opening", `click("Review")`, "[aria-label=Card]"],
  ["… all papers", `choose("Papers to review", "All papers")`, "[aria-label=Card]"],
  ["… accepting a card", `press("Enter")`, "[aria-label=Card]"],
  ["… a label that nothing has", `choose("Marks to review", "Only Phase")`, "main section h2", addLabel("Phase")],
  ["Facts: gathering all papers, once", `click("Facts")`, "td.value"],
  ["… a search", `type("[aria-label=Search]", "hardness")`, "td.value"],
  ["… sorting by value", `type("[aria-label=Search]", ""), find("th:nth-child(5) button").click()`, "[aria-sort]"],
  ["… grouping by material", `choose("Group", "By material")`, "tr.group"],
  ["… a row's source", `find("td.value").click()`, "aside blockquote"],
  ["… accepting it", `press("Enter")`],
  ["… the relations", `click("Relations")`, "td.head"],
  ["… a plot", `click("Plot")`, "svg .symbol"],
  ["… the graph", `click("Graph")`, ".node"],
  [null, `click("Values")`, "td.value"],
  ["… the names", `click("Names")`, "[aria-label='All names'] li"],
  ["… merging two", `click("Merge", "[aria-label='All names']")`, ".merged", `click("Keep")`],
  [null, `find("dialog [aria-label=Close]").click()`],
  ["… a spot check", `click("Spot check")`, "dialog blockquote"],
  [null, `find("dialog [aria-label=Close]").click()`],
  ["… saving the values as a workbook", `save("export_answer", { query: VALUES, format: "xlsx" }, "values.xlsx")`],
  ["Labels, over Facts: opening", `click("Labels")`, "dialog .swatch"],
  ["… a colour", `find("dialog [aria-label=Olive]").click()`, "[aria-label=Olive][aria-checked=true]"],
  ["… a new label", `add("Defect")`, "[aria-label='Label Defect']"],
  [null, `click("Done")`],
  ["Samples: opening", `click("Samples")`, "[aria-label=Samples] article"],
  ["… confirming a card", `click("Confirm")`, "[aria-label=Samples] article:not(.open)"],
  ["… the sheet", `click("Sheet")`, "table[aria-label=Samples]"],
  ["Model: opening", `click("Model")`, "[aria-label='Likely slips']"],
  ["Team: opening", `click("Team")`, "[aria-label='Your name']"],
  ["Export", `save("export", { format: "jsonl", suggestions: false }, "window.jsonl")`],
  ["Papers: opening", `click("Papers")`, "button.open"],
  ["… removing one", `find(".actions [title=Remove]").click()`],
  ["… undoing that", `press("z")`, "button.open"],
  ["… removing all", `find("button.remove").click()`, ".empty", `find("[aria-label^='Select all']").click()`],
  ["… undoing that", `press("z")`, "button.open"],
  ["Labels: retiring one that all papers use", `click("Retire")`, "[aria-label^=Restore]", `click("Labels")`],
  ["… undoing that", `click("Undo retire")`],
];

function addLabel(name) {
  return `click("Labels"), await idle(), add("${name}"), await idle(), click("Done")`;
}

const TOOLS = `${TIMER}
  // The engine is asked through fetch.
  if (window.unanswered === undefined) {
    const plainFetch = fetch;
    window.unanswered = 0;
    window.fetch = async (...request) => {
      unanswered++;
      try {
        const response = await plainFetch(...request);
        return new Response(await response.arrayBuffer(), response);
      } finally {
        unanswered--;
      }
    };
  }
  /** Gives the time of the first frame that has something, and after which nothing more was asked. */
  async function idle(shown = "body") {
    for (let since, asked = performance.now(); ; ) {
      await painted();
      if (unanswered > 0) asked = performance.now();
      const isShown = find(shown, performance.now() - asked < 5000);
      since = unanswered > 0 || !isShown ? undefined : (since ?? performance.now());
      if (performance.now() - since > 50) return since;
    }
  }
  function find(selector, isOptional) {
    const found = document.querySelector(selector);
    if (!found && !isOptional) throw new Error("The window has no " + selector);
    return found;
  }
  const named = (all, name) => [...all].find((it) => it.textContent.trim().startsWith(name));
  const click = (name, within = "") => named(document.querySelectorAll(within + " button"), name).click();
  function type(selector, text) {
    find(selector).value = text;
    find(selector).dispatchEvent(new Event("input", { bubbles: true }));
  }
  function choose(label, name) {
    const select = find("select[aria-label='" + label + "']");
    named(select.options, name).selected = true;
    select.dispatchEvent(new Event("change", { bubbles: true }));
  }
  function add(name) {
    type("[aria-label='New entity label']", name);
    find("[aria-label='Add the entity label']").click();
  }
  async function selectEntity() {
    do press("j"), await idle();
    while (!selected().matches(".mention.suggested[aria-label*=' Material']"));
  }
  // The system's file dialog is left out.
  const save = (command, parts, name) => __TAURI_INTERNALS__.invoke(command, { ...parts, to: arguments[0] + "/" + name });
  const VALUES = {
    view: "values", search: "", composition: "", value: "", condition: "", unit: "", is_flagged: false, is_descending: false,
  };`;

const scriptOf = (act, shown = "body", prepare = "") => `${TOOLS}
  (async () => {
    ${prepare};
    await idle();
    const started = performance.now();
    await (${act});
    const ended = await idle(${JSON.stringify(shown)});
    return find("[aria-label=Messages] .problem", true)?.textContent ?? ended - started;
  })().then(done, (error) => done(String(error)));`;

async function timings(desktop, folder) {
  const started = performance.now();
  const env = { XDG_DATA_HOME: join(folder, "data"), XDG_CACHE_HOME: join(folder, "cache") };
  const window = await desktop.launch({ args: [join(folder, "main.longarc")], env, size: [1280, 800] });
  await window.find(By.css("button.open"));
  const times = [["Starting the app, through WebDriver", performance.now() - started]];
  await window.driver.manage().setTimeouts({ script: 600_000 });
  for (const [name, ...parts] of ACTIONS) {
    const outcome = await window.driver.executeAsyncScript(scriptOf(...parts), folder);
    if (typeof outcome === "string") throw new Error(`${name ?? parts[0]}: ${outcome}`);
    if (name) times.push([name, outcome]);
  }
  await desktop.quit();
  return times;
}

const desktop = await Desktop.start();
try {
  const [large, small] = [await timings(desktop, process.argv[2]), await timings(desktop, process.argv[3])];
  for (const [index, [name, time]] of large.entries()) {
    const [, other] = small[index];
    console.log(`| ${name} | ms | ${time.toFixed(0)} | ${other.toFixed(0)} | ${(time / other).toFixed(1)} |`);
  }
} finally {
  await desktop.stop();
}
