// A colleague's project with markup wherever text can stand, in order. Every address in it leads to a server of ours.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

import { By, Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { annotated, longarc, withoutSuggestions } from "./corpus.js";
import { Desktop } from "./desktop.js";

const markup = (what) => `"'><mark-up>&lt;${what}`;
const PLACES = ["project", "file", "title", "writer", "colleague", "label", "material", "note", "sample"];
const as = Object.fromEntries(PLACES.map((what) => [what, markup(what)]));
const SECRET = "Only on this computer";

const requests = [];
const server = createServer((request, response) => response.end(String(requests.push(request.url))));
let desktop, window, project, address;

/** A page that is all one link, and that asks to run a script and to open the address when it is shown. */
const linkedPdf = (
  content = "BT /F 12 Tf 50 700 Td (This page of a paper on steel is one large link.) Tj ET",
) => `%PDF-1.7
1 0 obj <</Type/Catalog/Pages 2 0 R/OpenAction<</S/JavaScript/JS(app.launchURL("${address}/script"))>>>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/AA<</O<</S/URI/URI(${address}/open)>>>>
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>
/Annots[<</Subtype/Link/Rect[0 0 600 800]/A<</S/URI/URI(${address}/link)>>>>]>> endobj
4 0 obj <</Length ${content.length}>> stream
${content}
endstream endobj
trailer <</Root 1 0 R>>`;

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  address = `http://127.0.0.1:${server.address().port}`;
  desktop = await Desktop.start();
  project = join(desktop.home, `${as.project}.longarc`);
  const marked = annotated(
    "marked",
    `${as.material} has a density of 5 g/cm3 in air. <img src="${address}/text"> a.*(b %_`,
    [`${as.material}:Material`, "density:Property", "5 g/cm3:Value", `air:${as.label}`],
    [
      [as.material, "reaches", "5 g/cm3"],
      ["density", "has_value", "5 g/cm3"],
    ],
  );
  const entities = `<!ENTITY a SYSTEM "file://${desktop.write("secret", SECRET)}"><!ENTITY b SYSTEM "${address}/entity">`;
  const papers = {
    "marked.jsonl": JSON.stringify({
      ...marked,
      annotated: [[0, marked.text.length]],
      about: { title: as.title, authors: [as.writer] },
    }),
    [`${as.file}.txt`]: "Zirconia is a ceramic.",
    "linked.pdf": linkedPdf(),
    "page.html": `<link rel=stylesheet href="${address}/style"><p>Titania is white.<img src="${address}/image"></p>`,
    "article.xml": `<!DOCTYPE article SYSTEM "${address}/dtd" [${entities}]><article><body><p>Ceria &a; &b;.</p></body></article>`,
  };
  const files = Object.entries(papers).map(([name, content]) => desktop.write(name, content));
  const theirs = join(desktop.home, "theirs.longarc");
  longarc({ env: { ...desktop.env, LONGARC_AUTHOR: as.colleague } }, "import", theirs, ...files);
  longarc(desktop, "import", project, files[0]);
  longarc(desktop, "merge", project, theirs);
  window = await desktop.launch({ args: [project], env: await withoutSuggestions(desktop) });
});
afterAll(async () => {
  server.close();
  await desktop?.stop();
});

const type = async (selector, ...keys) => (await window.find(By.css(selector))).sendKeys(...keys);
const inPage = (script, ...args) => window.driver.executeScript(script, ...args);

async function expectAsText(...texts) {
  for (const text of texts) await expect.poll(() => inPage("return document.body.textContent")).toContain(text);
  expect(await window.driver.findElements(By.css("mark-up"))).toEqual([]);
}

async function search(words, title) {
  await type("[type=search]", Key.BACK_SPACE.repeat(40), words);
  await expect.poll(() => window.text("[aria-label=Papers] mark")).toBe(words.replace(/^"|"$/g, ""));
  await (await window.find(By.xpath(`//*[@aria-label='Papers']//button[contains(., '${title}')]`))).click();
}

test("names and titles are listed as they are, and a search takes signs as they are", async () => {
  await expectAsText(as.project, as.file, as.title, as.writer);
  await search("a.*(b", "title");
  await window.click("Papers");
  await search("<mark-up>", "title");
});

test("a paper's words, its labels and a note are read as they are", async () => {
  await window.clickMark("accepted Property: density");
  await window.press("c");
  await type("[aria-label=Note]", as.note, Key.ENTER);
  await expect.poll(async () => (await window.marks("[aria-label^=Note]")).join()).toContain(as.note);
  await expectAsText(as.material, as.label, "<img src=");
  await window.press("g");
  await desktop.answerDialog("Save", join(desktop.home, "figure.svg"));
  await expect.poll(() => existsSync(join(desktop.home, "figure.svg"))).toBe(true);

  await window.press("/");
  await type("[aria-label='Find words']", ".*(");
  await expect.poll(() => window.text("[role=search]")).toContain("1 of 1");
  await window.click("Labels");
  await expectAsText(as.label);
  await window.click("Done");
});

test("so are samples, facts and colleagues", async () => {
  await window.click("Samples");
  await window.click("New sample");
  await type("dialog [name=name]", as.sample, Key.ENTER);
  await expectAsText(as.sample);
  await window.click("Export");
  await window.click("Go to Facts");
  await (await window.find(By.css("td.material"))).click();
  await expectAsText(as.material, as.title);
  await window.click("Graph");
  await expectAsText(as.material);
  await window.click("Team");
  await expectAsText(as.colleague);
});

test("a browser finds only text in the report and the figure", async () => {
  const parse = `
    const page = new DOMParser().parseFromString(...arguments);
    return [page.documentElement.textContent, [...page.querySelectorAll("mark-up, img, script, parsererror")].length];`;
  const [report, inReport] = await inPage(parse, longarc(desktop, "export", project, "--to", "html"), "text/html");
  for (const text of [as.project, as.title, as.material]) expect(report).toContain(text);
  const [figure, inFigure] = await inPage(
    parse,
    readFileSync(join(desktop.home, "figure.svg"), "utf8"),
    "image/svg+xml",
  );
  expect(figure).toContain(as.label);
  expect([inReport, inFigure]).toEqual([0, 0]);
});

test("no paper reads another file or makes a request, even when its link is clicked", async () => {
  await window.click("Papers");
  await search("Ceria", "Ceria");
  await expect.poll(() => window.text("article")).toContain("Ceria");
  expect(longarc(desktop, "export", project)).not.toContain(SECRET);
  await window.click("Papers");
  await search("steel", "link");
  await window.click("Page");
  const page = await window.find(By.css("[aria-label='Original page'] [role=img] svg"));
  await window.driver.actions().move({ origin: page }).click().perform();
  expect(requests).toEqual([]);
});

test("were markup ever to get in, it could not run, load, or lead away", async () => {
  await inPage(
    `const [address] = arguments;
    window.refused = new Set();
    document.addEventListener("securitypolicyviolation", (event) => window.refused.add(event.effectiveDirective));
    const script = Object.assign(document.createElement("script"), { text: "window.hasRun = true" });
    const loading = ["img", "iframe", "video"].map((tag) => Object.assign(document.createElement(tag), { src: address }));
    document.head.append(script, ...loading);
    fetch(address).catch(() => {});`,
    address,
  );
  await expect
    .poll(() => inPage("return [...window.refused]"))
    .toEqual(expect.arrayContaining(["script-src-elem", "img-src", "connect-src"]));
  await inPage("location.href = arguments[0]", address);
  await window.click("Papers");
  await window.find(By.css("[aria-label=Papers]"));
  expect(await inPage("return [location.protocol, window.hasRun]")).toEqual(["tauri:", null]);
  await fetch(`${address}/ours`);
  expect(requests).toEqual(["/ours"]);
});

test("the page may not use what Tauri has besides", async () => {
  const invoke = "return window.__TAURI_INTERNALS__.invoke(arguments[0], {}).catch(String)";
  for (const command of ["fs|read_file", "webview|create_webview_window", "event|emit", "dialog|message"]) {
    expect(await inPage(invoke, `plugin:${command}`)).toMatch(/not allowed/);
  }
});
