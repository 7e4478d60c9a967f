// Building a quiz, bookmarks and notes, others' answers, the search and the plan's lines.

import assert from "node:assert/strict";

import { examFiles } from "./bank.js";
import { browserSuite, button, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, pick, picked, seeQuestion } from "./learner.js";

browserSuite("quizzes", (test) => {
  test("a miss is practised, noted offline, found again, and the plan starts practice", PHONE, async (scene) => {
    const { page, context, server } = scene;
    const others = [..."AABBBD"].map((letter, index) => `other${index},q0,${letter}\n`).join("");
    const more = {
      votes: "item,answer,votes\nq0,A,10\nq0,B,30\n",
      responses: `learner,item,answer\nAna,q0,B\nAna,q1,B\nAna,q6,A\n${others}`,
    };
    await arrive(scene, { ...examFiles(), ...more });
    await link(page, "Build a quiz").click();
    await page.getByLabel("Missed 2").check();
    await page.getByLabel("Networks", { exact: true }).check();
    await seeText(page, "Only 1 question matches");
    await page.getByLabel("Timed").check();
    await inspect(page, "quiz");
    await button(page, "Start quiz").click();
    await seeHeading(page, "Question 1 of 1");
    await page.locator(".timer").waitFor();

    await context.route("**/notes/*", (request) => request.abort());
    await button(page, "Bookmark").click();
    await button(page, "Add a note").click();
    await page.getByLabel("Your private note").pressSequentially("a <b>cab</b>\n");
    assert.deepEqual(await picked(page), []);
    const address = page.url();
    await page.goto("about:blank");
    await context.unrouteAll();
    await page.goto(address);
    await button(page, "Your note").waitFor();
    await pick(page, "wrong");
    await button(page, "Check answer").click();
    await seeText(page, "33% of 6 other learners were right");
    await seeText(page, "The community clearly prefers B to A");
    await seeText(page.locator(".option").nth(1), /Community\s*75%/);
    await inspect(page, "feedback-shares");

    await page.goto(`${server.url}/#/`);
    await link(page, /^Practice.*Missed · Networks/).waitFor();
    await link(page, "Search your questions").click();
    await page.getByLabel("Words in the question").fill("CAB");
    await seeText(page, /^1 question$/);
    await inspect(page, "search");
    await link(page, /Riddle 0.*<b>cab.*Missed.*Bookmarked/).click();
    await seeText(page, "Reason 0.");
    assert.equal(await page.getByLabel("Your private note").inputValue(), "a <b>cab</b>");
    await button(page, "Practise this").click();
    await seeQuestion(page, 1);
    assert.deepEqual((await server.session()).limits.items, ["q0"]);

    await page.goto(`${server.url}/#/quiz`);
    await button(page, "Practise Storage basics").click();
    await seeQuestion(page, 1);
    assert.deepEqual((await server.session()).limits.topics, ["Storage basics"]);
    await link(page, "Leave").click();
    await link(page, "Full report and study plan").click();
    await link(page, "Practise Security").waitFor();
    await inspect(page, "report-plan");
    await link(page, "Practise Security").click();
    await seeQuestion(page, 1);
    assert.deepEqual((await server.session()).limits.domains, ["Security"]);
  });
});
