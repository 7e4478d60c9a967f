// Named forms: the owner builds and prints them, and a learner sits one.

import assert from "node:assert/strict";

import { examFiles } from "./bank.js";
import { browserSuite, button, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { begin, confirmWith } from "./learner.js";

browserSuite("named forms", (test) => {
  test("a form is built, printed and sat, and its result says what it counts as", PHONE, async ({ page, server }) => {
    const files = examFiles();
    await server.load({ ...files, blueprint: 'questions = 3\ninclude = ["q0", "q1", "q7"]\n' });
    await page.goto(server.ownerLink);
    await link(page, "Forms").click();
    await page.getByLabel("Number of forms").fill("2");
    await button(page, "Build").click();
    await seeText(page, "Overlap could not be avoided");
    await inspect(page, "forms");
    await button(page, "Delete Practice exam 2").click();
    await confirmWith(page, "Delete");
    await seeText(page, "none shared");
    await link(page, "Print Practice exam 1").click();
    await seeHeading(page, "Key: Practice exam 1");
    await inspect(page, "paper");

    await server.load({ blueprint: files.blueprint });
    await page.goto(await server.link("Ana"));
    await page.getByLabel("Which mock exam").selectOption({ label: "Practice exam 1 (3 questions)" });
    await begin(page, "mock exam");
    const { session, form } = await server.session();
    assert.equal(form, "Practice exam 1");
    await server.call("POST", `exams/default/sessions/${session}/answers`, { item: "q0", answer: "A" });
    await server.call("POST", `exams/default/sessions/${session}/answers`, { item: "q1", answer: "B" });
    await server.call("POST", `exams/default/sessions/${session}/submit`);
    await page.reload();
    await seeHeading(page, "Practice exam 1 results");
    await seeText(page, /easier than a typical exam, so your 66\.7% counts as [\d.]+%\. That would not be a pass/);
    await link(page, "Back to start").click();
    await link(page, /^Practice exam 1.*counts as.*Fail/).waitFor();
    await inspect(page, "form-home");
  });
});
