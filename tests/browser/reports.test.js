// The reports that stand alone as one HTML file.

import assert from "node:assert/strict";

import { browserSuite, button, inspect, PHONE, seeHeading, seeText } from "./browser.js";

const NUMBERS = [...Array(30).keys()];

/** Learner n gets the first n questions right, so the questions get harder. Only A is ever right; q3 is miskeyed. */
function examWithWrongKey() {
  const questions = NUMBERS.map((n) => `q${n},Question ${n},yes,no,${n === 29 ? "2 < aardvark" : "maybe"},A`);
  questions[3] = "q3,Question 3,yes,no,maybe,B";
  const responses = [...Array(93).keys()].flatMap((learner) =>
    NUMBERS.map((n) => `u${learner},q${n},${n < learner % 31 ? "A" : "BC"[(learner + n) % 2]}`),
  );
  return {
    questions: ["id,question,A,B,C,key", ...questions].join("\n"),
    responses: ["learner,item,answer", ...responses].join("\n"),
  };
}

/** @type {(scene: import("./browser.js").Scene, path: string) => Promise<void>} */
async function openReport({ page, server }, path) {
  await page.setContent(await server.report(path));
}

browserSuite("the reports", (test) => {
  test("the report page shows reports alone, whatever its address names", PHONE, async ({ page, server }) => {
    await server.load({ blueprint: '[domains]\n"<h2>Markup</h2>" = 1\n' });
    await page.goto(`${server.url}/report?reader=owner&exam=default&kind=..#token=${server.ownerToken}`);
    await seeHeading(page, "No report");
    await seeText(page, "cannot be used as a name");
  });

  test("the bank's table pages, sorts, searches and opens a question's curves", PHONE, async (scene) => {
    const { page, server } = scene;
    await server.load(examWithWrongKey());
    await openReport(scene, "reports/bank");
    const table = page.locator("#questions");
    const ids = () => table.locator("td button").allTextContents();

    await seeText(page.locator(".fixes > li").first(), "Strong learners prefer A");
    assert.equal((await ids()).length, 25);
    await button(page, "Show more").click();
    assert.equal((await ids()).length, 30);
    await button(table, /^Right/).click();
    assert.equal((await ids()).at(-1), "q0");
    await button(table, /^Right/).click();
    assert.deepEqual((await ids()).slice(0, 4), ["q0", "q1", "q2", "q4"]);

    await page.getByRole("searchbox").fill("AARDVARK");
    assert.deepEqual(await ids(), ["q29"]);
    await button(table, "q29").click();
    await seeText(table, "2 < aardvark");
    assert.equal(await table.locator("polyline").count(), 3);
    await inspect(page, "bank-report");
  });

  test("a learner's folded misses unfold in print", PHONE, async (scene) => {
    const { page, server } = scene;
    await server.load(examWithWrongKey());
    await server.call("POST", "exams/default/calibrations", {});
    await openReport(scene, "learners/u20/report");
    await inspect(page, "learner-report");
    const lastMiss = page.locator(".review").last();
    assert.equal(await lastMiss.isVisible(), false);
    await page.emulateMedia({ media: "print" });
    assert.equal(await lastMiss.evaluate((review) => review.checkVisibility()), true);
  });
});
