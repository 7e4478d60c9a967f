// The learner's page on a phone, with large text, and the report on paper.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { csv, examFiles, orderedExam } from "./bank.js";
import { browserSuite, button, DESKTOP, eventually, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, begin, confirmWith, pick, picked, seeQuestion } from "./learner.js";
import { codeHangs, WIDE_QUESTION } from "./wide-question.js";

/**
 * Runs in the page. Lists the words that are off the screen, outside their button, split, or on top of others.
 * A bar that stays put may lie over the page, so words are compared only within one layer.
 */
function crowdedWords() {
  const walker = document.createTreeWalker(document.querySelector("dialog") ?? document.body, NodeFilter.SHOW_TEXT);
  const faults = [];
  /** @type {{word: string, box: DOMRect, layer: Element | null}[]} */
  const seen = [];
  while (walker.nextNode()) {
    const { currentNode: node } = walker;
    const holder = node.parentElement;
    if (!holder?.checkVisibility() || holder.closest(".unseen, code, select, .passage-text")) {
      continue;
    }
    const layer = holder.closest(".actions, .session-bar, .toasts");
    const frame = (holder.closest("button, .button, .card") ?? document.body).getBoundingClientRect();
    for (const { 0: word, index } of node.textContent?.matchAll(/\w+/g) ?? []) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const box = range.getBoundingClientRect();
      const middle = box.top + box.height / 2;
      const under = seen.find(
        ({ box: other, layer: its }) =>
          its === layer &&
          other.left < box.right - 1 &&
          box.left < other.right - 1 &&
          other.top < middle &&
          middle < other.bottom,
      );
      const isSplit = range.getClientRects().length > 1 && word.length < 10;
      if (under || isSplit || box.left < frame.left || box.right > Math.min(frame.right, innerWidth)) {
        faults.push(under ? `${word} on ${under.word}` : word);
      }
      seen.push({ word, box, layer });
    }
  }
  return faults;
}

/** @type {(page: Page, name: string) => Promise<void>} */
async function seeUncrowded(page, name) {
  if (process.env.OGIVE_SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.OGIVE_SCREENSHOTS, `large-${name}.png`), fullPage: true });
  }
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).fontSize), "32px");
  assert.deepEqual(await page.evaluate(crowdedWords), [], name);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, name);
}

/** Ana has missed every other question. */
const withHistory = (size = 30) => ({
  ...examFiles({ size }),
  responses: csv([
    ["learner", "item", "correct"],
    ...Array.from({ length: size }, (_, index) => ["Ana", `q${index}`, index % 2]),
  ]),
});

browserSuite("layout", (test) => {
  test("code keeps its indentation on a phone, and pictures enlarge", PHONE, async (scene) => {
    const { page } = scene;
    await arrive(scene, orderedExam([WIDE_QUESTION]));
    await begin(page, "practice");
    assert.ok(await codeHangs(page));
    await button(page.locator(".options"), "Enlarge: A network").tap();
    const large = page.getByRole("dialog").getByAltText("A network");
    await eventually(() => large.evaluate((image) => image.clientWidth > 2 * innerWidth), true);
    await inspect(page, "enlarged");
    await confirmWith(page, "Close");
    await large.waitFor({ state: "detached" });
    assert.deepEqual(await picked(page), [], "enlarging an option's picture does not pick it");
    await inspect(page, "wide-question");
    await page.locator(".stem img").tap();
    await large.waitFor();
    await page.goBack();
    await seeHeading(page, "Hello, Ana");
    await large.waitFor({ state: "detached" });
  });

  test("no Start button moves as the page loads, and text of twice the size fits a phone", PHONE, async (scene) => {
    const { page } = scene;
    await page.addInitScript(() => {
      addEventListener("DOMContentLoaded", () => (document.documentElement.style.fontSize = "200%"));
      const places = new Set();
      Reflect.set(window, "places", places);
      new MutationObserver(() => {
        const start = [...document.querySelectorAll("button")].find((it) => it.textContent === "Start practice");
        return start && places.add(start.getBoundingClientRect().top + scrollY);
      }).observe(document, { childList: true, subtree: true });
    });
    await arrive(scene, withHistory());
    await link(page, "Full report and study plan").waitFor();
    assert.equal(await page.evaluate(() => Reflect.get(window, "places").size), 1);

    await begin(page, "mock exam");
    await pick(page, "wrong");
    await seeUncrowded(page, "mock");
    await button(page, "Review").tap();
    await seeHeading(page, "Review your answers");
    await seeUncrowded(page, "review");
    await button(page, "Submit exam").tap();
    await seeHeading(page, "Submit your exam?");
    await seeUncrowded(page, "submit");
    await confirmWith(page, "Submit");
    await seeHeading(page, "Mock exam results");
    await seeUncrowded(page, "results");
    await button(page, "Practise Storage").tap();
    await seeQuestion(page, 1);
    await pick(page, "wrong");
    await seeUncrowded(page, "practice");
    await button(page, "Check answer").tap();
    await seeHeading(page, /^Not quite/);
    await seeUncrowded(page, "feedback");
    await link(page, "Leave").tap();
    await seeText(page, "Practice in progress");
    await seeUncrowded(page, "home");
  });

  test("the learner's report prints whole, in dark ink on white, without controls", DESKTOP, async (scene) => {
    const { page, server } = scene;
    await page.emulateMedia({ colorScheme: "dark" });
    await arrive(scene, withHistory());
    await link(page, "Full report and study plan").click();
    await seeText(page, "Made with ogive");
    const misses = await page.locator(".review").allTextContents();
    const headings = await page.locator("h2").allTextContents();
    const path = join(process.env.OGIVE_SCREENSHOTS ?? server.folder, "learner-report.pdf");
    writeFileSync(path, await page.pdf({ format: "A4" }));

    const text = execFileSync("pdftotext", ["-layout", path, "-"], { encoding: "utf8" });
    const sheets = text
      .split("\f")
      .slice(0, -1)
      .map((sheet) => sheet.trim());
    assert.match(sheets[0], /Ana[^]*chance/i);
    assert.doesNotMatch(text, /Back|Sign out/);
    assert.ok(misses.length > 5 && sheets.length > 1);
    for (const miss of misses) {
      const number = /Reason (\d+)\./.exec(miss)?.[1];
      const parts = [`Riddle ${number}?`, `choice ${number}A`, `choice ${number}D`, `Reason ${number}.`];
      assert.ok(
        sheets.some((sheet) => parts.every((part) => sheet.includes(part))),
        `${parts[0]} is whole on a sheet`,
      );
    }
    for (const heading of headings) {
      assert.ok(text.includes(heading) && !sheets.some((sheet) => sheet.endsWith(heading)), heading);
    }
    const grey = execFileSync("pdftoppm", ["-gray", "-r", "20", "-l", "1", path]);
    assert.ok(grey.reduce((sum, level) => sum + level, 0) / grey.length > 220, "the sheet is mostly white");
  });
});
