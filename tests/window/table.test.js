import { afterAll, expect, test } from "vitest";

import { Desktop } from "./desktop.js";

const PAPER = `<article><front><article-meta><title-group><article-title>Two alloys</article-title></title-group></article-meta></front>
  <body><p>The results follow.</p><table-wrap><table>
    <tr><th>Alloy</th><th>Hardness</th></tr><tr><td>Zorbium</td><td>310</td></tr><tr><td>Qux</td><td>295</td></tr>
  </table></table-wrap></body>
  <back><ref-list><ref><mixed-citation>The hardness of TiO2 films is 12 GPa.</mixed-citation></ref></ref-list></back></article>`;

let desktop;
afterAll(() => desktop?.stop());

test("a table's cells stand in columns and can be marked, and references get no suggestions", async () => {
  desktop = await Desktop.start();
  const window = await desktop.launch();
  await window.click("Choose files");
  await desktop.answerDialog("Choose papers", desktop.write("alloys.xml", PAPER));
  await expect.poll(() => window.text("aside header")).toMatch(/to check|No /);
  expect(await window.text("article .reference")).toContain("TiO2");
  expect(await window.marks("article .reference [role=option]")).toEqual([]);

  const [upper, lower] = [await window.pointOfWord("310"), await window.pointOfWord("295")];
  expect(Math.abs(upper.x - lower.x)).toBeLessThan(4);
  await window.drag({ ...upper, x: upper.x - 6 }, { ...upper, x: upper.x + 6 });
  await window.press("4");
  await expect.poll(() => window.selected()).toBe("accepted Value: 310");
});
