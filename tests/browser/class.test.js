// The class on the owner's page, and a form that is set for a group.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { csv, examFiles } from "./bank.js";
import { browserSuite, button, DESKTOP, eventually, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { seeQuestion } from "./learner.js";

const DAY_MS = 86_400_000;
const inDays = (/** @type {number} */ days) => new Date(Date.now() + days * DAY_MS).toISOString();

/**
 * Simulated. The evening group misses Storage (q5 to q9), and Eve 1 misses all and has been away. The day group misses Security.
 * @param {number} size Of the evening group.
 */
function classLog(size) {
  const learners = [
    ...Array.from({ length: size }, (_, at) => [`Eve ${at + 1}`, "evening"]),
    ["Dan", "day"],
    ["=Di", "day"],
  ];
  const rows = learners.flatMap(([learner, group]) =>
    Array.from({ length: 15 }, (_, item) => {
      const key = item % 3 === 2 ? "ABCD"[item % 4] + "ABCD"[(item + 2) % 4] : "ABCD"[item % 4];
      const misses = learner === "Eve 1" || Math.floor(item / 5) === (group === "evening" ? 1 : 2);
      const time = inDays(learner === "Eve 1" ? -20.5 : -1.5);
      return [learner, group, `q${item}`, misses ? "ABCD"[(item + 1) % 4] : key, time];
    }),
  );
  return csv([["learner", "group", "item", "answer", "time"], ...rows]);
}

/** @type {(page: Page, name: string) => Promise<string[]>} */
async function downloadedLines(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, `Download CSV of ${name}`).click(),
  ]);
  const text = readFileSync(await download.path(), "utf8");
  assert.match(text, /^\uFEFF\w/);
  return text.trim().split("\n");
}

browserSuite("the class", (test) => {
  test("learners are listed before the first calibration, and download whole", PHONE, async ({ page, server }) => {
    await server.load({ questions: examFiles().questions, responses: classLog(60) });
    await server.link("Newcomer");
    await page.goto(server.ownerLink);
    await link(page, "Cohort").click();
    await seeText(page, "1–50 of 63");
    await seeText(page, "once you have pressed Calibrate");
    const lines = await downloadedLines(page, "learners");
    assert.equal(lines.length, 1 + 63);
    assert.match(lines[1], /^'=Di,'=Di,day,15,/);
    await page.getByLabel("Show", { exact: true }).selectOption("Not started");
    await eventually(() => page.locator(".rows li").allTextContents(), ["Newcomernot startedErase"]);
    await inspect(page, "class-uncalibrated");
  });

  test("a group's totals, bars, lists and report are its own", DESKTOP, async ({ page, server }) => {
    await server.load({ ...examFiles(), responses: classLog(4) });
    await server.call("PUT", "exams/default/learners/Eve 1/study", { exam_date: inDays(10).slice(0, 10) });
    await page.goto(server.ownerLink);
    await link(page, "Cohort").click();
    await seeHeading(page, "Stopped studying (1)");
    await seeHeading(page, "At risk before their date (1)");
    await seeText(page, "4 answered C: Faulty choice 5C");
    const taught = () =>
      page.locator(".domain-bars li", { hasText: "Teach next" }).locator("p > strong").allTextContents();
    assert.deepEqual(await taught(), ["Storage"]);
    await inspect(page, "class");

    await page.getByLabel("Group").selectOption("day (2)");
    await eventually(taught, ["Security"]);
    await seeText(page, "Nobody has been away");
    const totals = await page.locator(".figures dd").allTextContents();
    assert.equal(
      totals.map(Number).reduce((sum, value) => sum + value),
      2,
    );
    assert.equal((await downloadedLines(page, "missed questions")).length, 1 + 5);
    await link(page, "Cohort report").click();
    await seeHeading(page, "Teach next: Security");
    await link(page, "← Back").click();
    await seeText(page, "2 in all");
  });

  test("a form that is set reaches its group, and the owner sees who is late", PHONE, async ({ page, server }) => {
    await server.load(examFiles());
    const { results } = await server.call("POST", "exams/default/links", {
      learners: ["Ana", "Ben"],
      group: "evening",
    });
    await server.link("Cy");
    await server.call("POST", "exams/default/forms", { count: 1 });
    const setFor = async (/** @type {string} */ due) => {
      await page.getByLabel("For", { exact: true }).selectOption("evening (2)");
      await page.getByLabel("Due on").fill(due);
      await button(page, "Set form").click();
    };
    await page.goto(server.ownerLink);
    await link(page, "Forms").click();
    await setFor("2999-03-01");
    await seeText(page, "Due 1 Mar 2999 · done by 0 of 2 learners");

    await page.goto(server.url + results[0].link);
    await seeText(page, "It is due on 1 Mar 2999.");
    await inspect(page, "set-work");
    await button(page, "Start Practice exam 1").click();
    await seeQuestion(page, 1);
    await server.call("POST", `exams/default/sessions/${(await server.session()).session}/submit`);

    await page.goto(server.ownerLink);
    await link(page, "Cohort").click();
    const row = page.locator(".rows li", { hasText: "Ben" });
    const [whole, words] = [await row.boundingBox(), await row.locator("> div").boundingBox()];
    assert.equal(words?.width, whole?.width, "on a phone the verdict stands below the name, not beside it");
    await link(page, "Forms").click();
    await seeText(page, "done by 1 of 2 learners");
    await setFor("2020-03-01");
    await seeText(page, "2 late");
    await page.getByText("Who has done it").click();
    await seeText(page, "Done late");
    const rows = await page.locator("details .rows li").allTextContents();
    assert.match(rows.join("|"), /^AnaFinished .* not a pass0%Done late\|BenNot startedLate$/);
    await inspect(page, "assignments");
    assert.equal((await downloadedLines(page, "results of Practice exam 1 for evening")).length, 1 + 2);
  });
});
