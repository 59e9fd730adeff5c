// The whole loop with the installed command, in order.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { afterAll, beforeAll, expect, test } from "vitest";

import { root } from "../../scripts/run.js";
import { annotated } from "../window/corpus.js";
import { installed, NewUser } from "./user.js";

const CITIES = ["Oslo", "Lima", "Cairo", "Paris", "Delhi", "Rome", "Quito", "Seoul", "Dakar", "Perth", "Bern", "Kyiv"];
const METALS = ["iron", "zinc", "copper", "gold"];

let user;
beforeAll(async () => (user = await NewUser.start()));
afterAll(() => user?.desktop.stop());

const longarc = (...args) => user.run([installed("longarc"), ...args]);

test("the first paper downloads the encoder, and gives a table of facts", () => {
  user.desktop.write("Mein Stahl ä.pdf", readFileSync(join(root, "assets/sample-paper.pdf")));
  const { stdout, stderr } = longarc("extract", "Mein Stahl ä.pdf", "--to", "csv");
  expect(stderr).toContain("Downloading the encoder");
  expect(stdout).toMatch(/^suggested,.*,°C,/m);
});

test("a project learns a new label from its marks, and its model finds that in other text", () => {
  const shipped = (city, index) => `Pure ${METALS[index % METALS.length]} was shipped from ${city} in a crate.`;
  const marked = CITIES.map((city, index) => annotated(city, shipped(city, index), [`${city}:City`]));
  const finished = marked.map((document) => JSON.stringify({ ...document, annotated: [[0, document.text.length]] }));
  user.desktop.write("marked.jsonl", finished.join("\n"));
  longarc("import", "ours.longarc", "marked.jsonl");
  expect(longarc("retrain", "ours.longarc").stderr).toContain("Retrained on");
  expect(longarc("export", "ours.longarc").stdout.match(/"label":"City"/g)).toHaveLength(CITIES.length);

  longarc("model", "ours.longarc", "-o", "ours.safetensors");
  user.desktop.write("new.txt", shipped("Vienna", 0));
  const { text, entities } = JSON.parse(longarc("extract", "new.txt", "--model", "ours.safetensors").stdout);
  expect(entities.map(({ start, end, label }) => `${label}: ${text.slice(start, end)}`)).toContain("City: Vienna");
});
