// An unfinished exam: what it holds back, and how it is continued or given up. And what the results then say.

/** @import {Server} from "./server.js" */
import assert from "node:assert/strict";

import { csv, examFiles } from "./bank.js";
import { browserSuite, button, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, begin, confirmWith, seeQuestion } from "./learner.js";

/** @type {(server: Server, options: object) => Promise<any>} */
const start = (server, options) => server.call("POST", "exams/default/learners/Ana/sessions", options);

/**
 * Ana sits a mock elsewhere.
 * @param {Server} server
 * @param {number} right How many she gets right.
 */
async function sitMock(server, right) {
  let mock = await start(server, { mode: "mock" });
  const path = `exams/default/sessions/${mock.session}`;
  while (mock.answered < mock.max_length) {
    const { id, options, choose } = /** @type {import("../../tools/web/shared/types.js").Question} */ (mock.question);
    const sound = mock.answered < right;
    const picks = options.filter(({ text }) => text.includes("Sound") === sound).slice(0, choose);
    mock = await server.call("POST", `${path}/answers`, { item: id, answer: picks.map(({ label }) => label) });
  }
  return server.call("POST", `${path}/submit`);
}

browserSuite("open exams", (test) => {
  test("a running mock holds back its keys until it is discarded", PHONE, async (scene) => {
    const { page, server } = scene;
    await arrive(scene, examFiles({ size: 3, questions: 3 }));
    await sitMock(server, 1);
    await begin(page, "mock exam");
    await link(page, "Leave").click();
    await link(page, /1 of 3/).click();
    await seeText(page, "3 questions here are held back");
    assert.doesNotMatch(await page.locator("main").innerText(), /Reason|Sound|missed none/);
    await inspect(page, "held-back");

    await link(page, "Back to start").click();
    await button(page, "Start mock exam").click();
    await page.getByRole("dialog").waitFor();
    await inspect(page, "continue-or-discard");
    await confirmWith(page, "Continue");
    await seeQuestion(page, 1);
    assert.equal((await server.session()).session, "s2");
    await link(page, "Leave").click();
    await button(page, "Start mock exam").click();
    await confirmWith(page, "Discard and start again");
    await seeQuestion(page, 1);
    await link(page, "Leave").click();
    await button(page, "Discard").click();
    await confirmWith(page, "Discard");
    await page.getByText("Mock exam in progress").waitFor({ state: "detached" });
    await link(page, /1 of 3/).click();
    await seeText(page, /^Reason \d/);
    for (const comment of ["Out of date.", ""]) {
      await page.reload();
      await page.getByText("Report a problem with this question").first().click();
      await page.getByLabel("What is wrong?").first().fill(comment);
      await button(page, "Send report").first().click();
      await seeText(page, "on the owner's list");
    }
    assert.match(JSON.stringify(await server.call("GET", "exams/default/audit")), /Out of date/);
    const { results } = await server.call("GET", "exams/default/learners/Ana/sessions");
    assert.deepEqual(
      results.map((/** @type {{discarded: boolean}} */ session) => session.discarded),
      [true, true, false],
    );
  });

  test("results agree with their verdict, their day and the report", PHONE, async (scene) => {
    const { page, server } = scene;
    await arrive(scene, { ...examFiles({ size: 23 }), blueprint: "questions = 23\npass_mark = 0.7\n" });
    await sitMock(server, 16);
    const chance = async () => {
      const readiness = await server.call("GET", "exams/default/learners/Ana/readiness");
      return `${Math.round(100 * readiness.pass_probability)}%`;
    };
    const then = await chance();
    await sitMock(server, 23);
    const next = await chance();
    await sitMock(server, 2);
    assert.notEqual(await chance(), then);

    // An adaptive exam that was opened by a script is waiting on a bare item, and has a wrong answer behind it.
    await server.load({
      parameters: csv([
        ["item", "a", "b"],
        ["bare1", 2, 0],
        ["bare2", 2, 0],
      ]),
    });
    const exam = await start(server, { length: 5 });
    const answer = { item: exam.question.id, correct: false };
    await server.call("POST", `exams/default/sessions/${exam.session}/answers`, answer);
    await page.reload();
    await seeText(page, "Based on 23 answers");
    await inspect(page, "home-open-exam");
    await link(page, "Continue").click();
    await button(page, "Skip this question").waitFor();
    await inspect(page, "unanswerable");
    await button(page, "Skip this question").click();
    await seeText(page, /^Riddle/);
    await server.call("POST", `exams/default/sessions/${exam.session}/discard`);

    await link(page, "Leave").click();
    await link(page, /16 of 23/).click();
    await seeText(page, "16 of 23 right (69.6%)");
    await seeText(page, `Your chance of passing was ${then}.`);
    await link(page, "Back to start").click();
    await link(page, /23 of 23/).click();
    await seeText(page, `Your chance of passing was ${next}. Before the sitting it was ${then}.`);
    await seeText(page, "23 of the 23 answers here were to questions that you had met before");
    await seeText(page, `${await chance()} chance of passing`);
    await seeHeading(page, "By domain");
    await inspect(page, "results-then-and-today");

    /** @type {(rows: Element[]) => string[]} */
    const figuresOf = (rows) =>
      rows.map((row) => {
        const [name] = /Networks|Storage|Security|without a domain/.exec(row.textContent ?? "") ?? [];
        const figures = (row.querySelector(".share") ?? row.querySelector(".muted"))?.textContent?.match(/\d+/g);
        return `${name} ${figures} ${row.querySelector(".badge")?.outerHTML}`;
      });
    const onPage = await page.locator(".domains li").evaluateAll(figuresOf);
    await link(page, "Full report and study plan").click();
    await seeHeading(page, "Domain by domain");
    assert.deepEqual((await page.locator(".ranges li").evaluateAll(figuresOf)).sort(), onPage.sort());
  });
});
