// Each mode from link to report: by touch on a phone, and by keyboard on a desktop.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";

import { examFiles } from "./bank.js";
import { browserSuite, button, DESKTOP, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, begin, confirmWith, pick, picked, seeQuestion } from "./learner.js";

/** @param {Page} page */
async function openReport(page) {
  await link(page, "Full report and study plan").click();
  await page.getByRole("heading", { level: 1, name: "Ana" }).waitFor();
  const border = await page
    .locator(".card")
    .first()
    .evaluate((card) => getComputedStyle(card).borderTopStyle);
  assert.equal(border, "solid", "the report's own style applies");
}

/** @param {ReturnType<typeof examFiles>} files */
const withScale = (files) => ({
  ...files,
  blueprint: `${files.blueprint}[scale]\nmin = 100\nmax = 1000\npass = 700\n`,
});

browserSuite("sitting an exam", (test) => {
  for (const [screen, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    /** @type {(page: Page, label: string) => Promise<void>} */
    const goOn = (page, label) => (device === PHONE ? button(page, label).tap() : page.keyboard.press("Enter"));

    test(`an adaptive exam on a ${screen} ends in a forecast, the misses and the report`, device, async (scene) => {
      const { page, server } = scene;
      await page.clock.install();
      await arrive(scene, withScale(examFiles({ size: 10 })));
      assert.doesNotMatch(page.url(), /token/);
      await seeHeading(page, "Too early to tell");
      await inspect(page, "home-new");
      await begin(page, "adaptive exam");
      await goOn(page, "Submit answer");
      await seeText(page, /^Choose (an answer first|exactly 2 answers)\.$/);
      for (let position = 1; position <= 10; position += 1) {
        await seeQuestion(page, position);
        await page.clock.fastForward(15_000); // Time to read it.
        await pick(page, position === 4 ? "wrong" : "right");
        if (position === 2) {
          await inspect(page, "adaptive");
        }
        await goOn(page, "Submit answer");
      }
      await seeText(page, "9 of 10 right");
      const readiness = await server.call("GET", "exams/default/learners/Ana/readiness");
      assert.equal(readiness.answers, 10);
      await seeText(page, `${Math.min(Math.round(readiness.pass_probability * 100), 99)}% chance of passing`);
      await seeText(page, "against a pass mark of 60% on 5 questions");
      await seeText(page, `Estimated score: ${readiness.scaled_score} (${readiness.scaled_low} to `);
      assert.deepEqual(await page.getByRole("heading", { level: 3 }).allTextContents(), ["Question 4"]);
      assert.doesNotMatch(await page.locator("main").innerText(), /\b(0|100)[%–]/, "no forecast is certain");
      await inspect(page, "adaptive-results");
      await openReport(page);
      await inspect(page, "learner-report");
      await link(page, "← Back").click();
      await button(page, "Practise Storage").click();
      await seeQuestion(page, 1);
      assert.equal((await server.session()).question.domain, "Storage");
      await link(page, "Leave").click();
      await seeText(page, "Practice in progress");
      await inspect(page, "home");
    });

    test(`a mock on a ${screen} can be skipped, flagged and changed until it is submitted`, device, async (scene) => {
      const { page, server } = scene;
      await arrive(scene, withScale(examFiles()));
      await begin(page, "mock exam");
      assert.match(await page.getByRole("timer").innerText(), /^(30:00|2\d:\d\d)$/);
      await pick(page, "wrong");
      await button(page, "Flag").click();
      await inspect(page, "mock");
      await button(page, "Next").click();
      for (const position of [2, 3, 4]) {
        await seeQuestion(page, position);
        await pick(page, position === 4 ? "wrong" : "right");
        await goOn(page, "Next");
      }
      await seeQuestion(page, 5);
      await goOn(page, "Finish");
      await seeHeading(page, "Review your answers");
      await seeText(page, "4 answered · 1 to go · 1 flagged");
      await inspect(page, "mock-review");
      await button(page, "Question 1, answered, flagged").click();
      await seeQuestion(page, 1);
      await button(page, "Clear my answer").click();
      assert.deepEqual(await picked(page), []);
      await pick(page, "right");
      await button(page, "Review").click();
      await button(page, "Submit exam").click();
      await seeText(page, "1 unanswered question will count as wrong");
      await inspect(page, "mock-submit");
      await confirmWith(page, "Submit");
      await seeText(page, "3 of 5 right (60%)");
      await seeText(page, "That would be a pass. It is an estimated 700 on the exam's scale of 100 to 1000");
      assert.deepEqual(await page.getByRole("heading", { level: 3 }).allTextContents(), ["Question 4", "Question 5"]);
      await inspect(page, "mock-results");
      await button(page, "Flagged (1)").click();
      assert.deepEqual(await page.getByRole("heading", { level: 3 }).allTextContents(), ["Question 1"]);
      assert.equal(await server.responseCount(), 4);
      await openReport(page);
    });

    test(`practice on a ${screen} explains each answer and takes a report of a wrong one`, device, async (scene) => {
      const { page, server } = scene;
      await page.clock.install();
      await arrive(scene, examFiles({ size: 9 }));
      await page.getByLabel("What to practise").selectOption({ label: "Security basics" });
      await begin(page, "practice");
      const { question } = await server.session();
      assert.equal(question.domain, "Security");
      await pick(page, "wrong");
      await goOn(page, "Check answer");
      await seeHeading(page, /^Not quite: the answer is [A-D]/);
      await seeText(page, `Reason ${question.id.slice(1)}.`);
      await page.getByText("Report a problem with this question").click();
      await page.getByLabel("What is wrong?").fill("Two of these are right.");
      await inspect(page, "practice-feedback");
      await button(page, "Send report").click();
      await seeText(page, "Thank you.");
      await button(page, "Next question").click();
      for (const position of [2, 3]) {
        await seeQuestion(page, position);
        await page.clock.fastForward(15_000);
        await pick(page, "right");
        await goOn(page, "Check answer");
        await seeHeading(page, "That's right");
        await goOn(page, position < 3 ? "Next question" : "See results");
      }
      await seeText(page, "2 of 3 right (67%)");
      await openReport(page);
      /** @type {import("../../tools/web/shared/types.js").Audit} */
      const audit = await server.call("GET", "exams/default/audit");
      const reported = audit.results.filter((entry) => entry.flag === "reported");
      assert.deepEqual(
        reported.map(({ item, reports }) => [item, reports[0].learner, reports[0].comment]),
        [[question.id, "Ana", "Two of these are right."]],
      );
    });
  }
});
