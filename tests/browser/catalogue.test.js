// Finding questions on the owner's page, and changing many at once.

import assert from "node:assert/strict";

import { questionsCsv } from "./bank.js";
import { browserSuite, button, DESKTOP, inspect, link, PHONE, seeText } from "./browser.js";

browserSuite("the list of questions", (test) => {
  test("ticks last across pages, and all that match change with one Undo", DESKTOP, async ({ page, server }) => {
    await server.load({ questions: questionsCsv(120) });
    const total = async (/** @type {string} */ query) =>
      (await server.call("GET", `exams/default/items?${query}`)).total;
    await page.goto(server.ownerLink);
    await link(page, "Questions").click();
    await page.getByLabel("Select q1", { exact: true }).check();
    await button(page, "Next").click();
    await seeText(page, "51–100 of 120");
    await page.getByLabel("Select q51", { exact: true }).check();
    await inspect(page, "catalogue-ticked");
    await button(page, "Add topic…").click();
    await page.getByLabel("Topic to add").fill("Old <b>syllabus</b>");
    await button(page, "Add topic").click();
    await seeText(page, 'Gave 2 questions the topic "Old <b>syllabus</b>".');
    await page.getByLabel("Topic", { exact: true }).selectOption("Old <b>syllabus</b>");
    await seeText(page, "2 found");

    await page.getByLabel("Topic", { exact: true }).selectOption("All");
    await page.getByRole("searchbox").fill("riddle");
    await button(page, "Select all 120 that match").click();
    await button(page, "Retire").click();
    await seeText(page, "Retired 120 questions.");
    assert.equal(await total("status=retired"), 120);
    await inspect(page, "catalogue-changed");
    await button(page, "Undo").click();
    await seeText(page, "That was undone.");
    assert.deepEqual([await total("status=retired"), await total("search=syllabus")], [0, 2]);
  });

  test("a new search drops the ticks that it would hide", PHONE, async ({ page, server }) => {
    await server.load({ questions: questionsCsv(15) });
    await page.goto(server.ownerLink);
    await link(page, "Questions").click();
    await page.getByLabel("Select all").check();
    await seeText(page, "15 questions selected");
    await inspect(page, "catalogue-phone");
    await page.getByRole("searchbox").fill("nowhere");
    await seeText(page, "Nothing matches.");
    assert.equal(await button(page, "Retire").count(), 0);
  });
});
