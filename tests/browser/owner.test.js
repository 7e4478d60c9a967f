// The owner's page.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";
import { readFile, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { csv, examFiles, questionsCsv } from "./bank.js";
import { browserSuite, button, DESKTOP, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { begin, confirmWith } from "./learner.js";
import { preview, upload } from "./owner-uploads.js";

/** @type {(page: Page, label: string) => Promise<string>} */
async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return readFile(await download.path(), "utf8");
}

browserSuite("the owner's page", (test) => {
  test("a typed answer is accepted from the fix list or its question, and taken back", PHONE, async (scene) => {
    const { page, server } = scene;
    const typed = { id: "t1", question: "The largest city in the USA?", type: "text", answer: ["New York"] };
    const rows = Array.from({ length: 90 }, (_, learner) => [
      ...[...Array(8).keys()].map((item) => `u${learner},q${item},${learner > 10 * item + 5 ? 1 : 0},`),
      `u${learner},t1,,${learner < 45 ? "Boston" : learner % 2 ? "New York" : "<i>NYC</i>"}`,
    ]);
    await server.load({ questions: JSON.stringify([typed]) });
    await server.load({ responses: ["learner,item,correct,answer", ...rows.flat()].join("\n") });
    const accepted = async () => (await server.call("GET", "exams/default/items/t1")).parts[0].accepted.length;
    await page.goto(server.ownerLink);
    await link(page, "Fix list").click();
    await button(page, "Accept").click();
    await seeText(page, "t1 now accepts “<i>NYC</i>”");
    assert.equal(await accepted(), 2);
    await button(page, "Undo").click();
    await button(page, "Accept").waitFor();
    assert.equal(await accepted(), 1);

    await link(page, "Questions").click();
    await seeHeading(page, "Questions");
    await page.getByText("Question and key").first().click();
    await button(page, "Accept <i>NYC</i>").click();
    await button(page, "Undo accepting <i>NYC</i>").waitFor();
    await seeText(page, "accepts New York and <i>NYC</i>");
    await inspect(page, "owner-typed-answers");
    await button(page, "Undo accepting <i>NYC</i>").click();
    await button(page, "Accept <i>NYC</i>").waitFor();
    await page.getByLabel("Another right answer").fill("Big Apple");
    await button(page, "Accept this answer").click();
    await button(page, "Undo accepting Big Apple").waitFor();
    assert.equal(await accepted(), 2);
  });

  test("links go to the learners whose results were imported", PHONE, async ({ page, server }) => {
    await server.load(examFiles());
    await server.load({ responses: "learner,item,correct\nana@example.org,q1,1\nben@example.org,q1,0\n" });
    await server.link("ben@example.org");
    await page.goto(server.ownerLink);
    await link(page, "Make links").click();
    await button(page, "Make links for all who have none").click();
    await seeHeading(page, "1 new link");
    await page.getByRole("textbox", { name: "Link for ana@example.org" }).waitFor();
    await page.getByLabel("Learners' names").fill("Ben");
    await button(page, "Make links").click();
    await seeText(page, "New to this exam: Ben.");
    await inspect(page, "owner-links-known");
  });

  for (const [screen, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    test(
      `on a ${screen}, a trainer gets from a spreadsheet to links for the class`,
      device,
      async ({ page, server }) => {
        await page.goto(server.ownerLink);
        await page.getByLabel("Exam name").fill("Cloud 101 / autumn");
        await inspect(page, "owner-new-exam");
        await button(page, "Create exam").click();
        await preview(page, "bank.csv", `${questionsCsv(12)}bad,Which?,One,Two,,,D,Storage,,\n`);
        await seeText(page, "bank.csv: cannot be imported");
        assert.match(await page.locator(".note.bad").innerText(), /\b14\b/, "the message names the line");
        await page.getByLabel("Skip rows with mistakes").check();
        await button(page, "Upload").click();
        await seeText(page, "12 added, 0 updated, 0 unchanged, 1 skipped.");
        await inspect(page, "owner-upload");
        await button(page, "Import").click();
        await button(page, "Calibrate").click();
        await seeText(page, "Calibration 1 is in use.");

        await page.getByLabel("Number of questions").fill("6");
        await page.getByLabel("Time limit in minutes").fill("20");
        await page.getByLabel("Pass mark (%)").fill("65");
        await page.getByLabel("Or as high as (%)").fill("75");
        await page.getByLabel("Networks").fill("60");
        await page.getByLabel("Storage").fill("40");
        await button(page, "Save").click();
        await seeText(page, "Saved.");
        await seeText(page, 'The domain "Networks" has too few questions: an exam of 30 needs 18');
        await inspect(page, "owner-overview");
        assert.deepEqual((await server.call("GET", "exams")).results[0].blueprint, {
          questions: 6,
          minutes: 20,
          kept_back: null,
          part_marks: false,
          pass_mark_low: 0.65,
          pass_mark_high: 0.75,
          scale: null,
          constraints: [],
          enemies: [],
          together: [],
          include: [],
          order_by: null,
          passages: { count: null, min_questions: null, max_questions: null },
          rules_toml: "",
          domains: [
            { domain: "Networks", weight: 60 },
            { domain: "Storage", weight: 40 },
          ],
        });

        await link(page, "Make links").click();
        await page.getByLabel("Learners' names").fill("Ana\n\n =1+1 \n");
        await page.getByLabel("Class or group").fill("Evening class");
        await button(page, "Make links").click();
        await seeHeading(page, "2 new links");
        await inspect(page, "owner-links");
        const address = await page.getByRole("textbox", { name: "Link for Ana" }).inputValue();
        const lines = (await downloaded(page, "Download all (CSV)")).split("\r\n");
        assert.equal(lines[1], `"Ana","${address}","Ana"`);
        assert.match(lines[2], /^"'=1\+1","http/);

        await page.goto(address);
        await seeText(page, "6 questions in 20 minutes");
        await begin(page, "mock exam");
      },
    );

    test(`on a ${screen}, the owner fixes the bank and follows the cohort`, device, async ({ page, server }) => {
      const log = Array.from({ length: 15 }, (_, index) => [
        ["Ana", `q${index}`, 1],
        ["Ben", `q${index}`, 0],
      ]).flat();
      await server.load(examFiles());
      await server.load({
        votes: "item,answer,votes\nq0,C,60\nq0,A,2\n",
        responses: csv([["learner", "item", "correct"], ...log]),
      });
      await server.call("POST", "exams/default/learners/Ben/item-reports", { item: "q1", comment: "Out of date." });
      await server.call("POST", "exams/default/learners/Ana/item-reports", { item: "q1" });
      const stored = (/** @type {string} */ id) => server.call("GET", `exams/default/items/${id}`);

      await page.goto(server.ownerLink);
      await link(page, "Fix list").click();
      await page.getByText("All 2 reports").click();
      await seeText(page, "Ana: (no comment)");
      await seeText(page, "Ben: Out of date.");
      await page.getByText("See q0 and its key").first().click();
      await seeText(page, "60 votes");
      await inspect(page, "owner-fixes");
      await button(page, "Change key to C").click();
      await seeText(page, "The key of q0 is now C.");
      assert.deepEqual((await stored("q0")).key, ["C"]);
      await button(page, "Undo").click();
      await button(page, "Change key to C").waitFor();
      assert.deepEqual((await stored("q0")).key, ["A"]);
      await button(page.locator(".fixes > li", { hasText: "Change key to C" }), "Dismiss").click();
      await seeText(page, "Dismissed for q0.");
      await button(page.locator(".fixes > li", { hasText: "Out of date." }), "Retire").click();
      await seeText(page, "q1 is retired.");
      await page.getByLabel("Show dismissed").check();
      await button(page, "Reopen").click();
      await seeText(page, "q0 is back on the list.");

      await link(page, "Questions").click();
      await page.getByLabel("Search").fill("riddle q1");
      await seeText(page, "1 found");
      await inspect(page, "owner-questions");
      await page.getByLabel("Status").selectOption("Retired");
      await page.locator(".paged [aria-busy]").waitFor({ state: "detached" });
      await button(page, "Restore q1").click();
      await seeText(page, "Restored 1 question.");
      await page.getByLabel("Status").selectOption("In use");
      await page.getByText("Question and key").click();
      await page.getByText("Faulty choice 1D").click();
      await button(page, "Save key").click();
      await seeText(page, "The key of q1 is now D.");
      const { key, status } = await stored("q1");
      assert.deepEqual({ key, status }, { key: ["D"], status: "active" });

      await link(page, "Cohort").click();
      await seeText(page, "2 in all");
      const rows = await page.locator(".rows li").allTextContents();
      assert.match(rows.join("|"), /^Ben.*Not yet.*\|Ana.*Ready/);
      await inspect(page, "owner-cohort");
      await button(page, "Erase Ben").click();
      await confirmWith(page, "Erase");
      await seeText(page, "1 in all");
      assert.equal(await server.responseCount(), 15);
    });
  }

  test("every report opens, and the bank's keeps its script", DESKTOP, async ({ page, server }) => {
    await server.load({ ...examFiles(), responses: "learner,item,correct\nAna,q0,1\n" });
    await page.goto(server.ownerLink);
    for (const [section, report] of [
      ["Cohort", "Cohort report"],
      ["Cohort", "Ana"],
      ["Fix list", "Bank report"],
    ]) {
      await link(page, section).click();
      await seeHeading(page, section);
      await link(page, report).click();
      await seeText(page, "Made with ogive");
      if (report !== "Bank report") {
        await link(page, "← Back").click();
        await seeHeading(page, section);
      }
    }
    await page.reload();
    await page.getByRole("searchbox").fill("Riddle 14");
    await page.getByRole("row", { name: /Riddle 13/ }).waitFor({ state: "hidden" });
    await page.getByRole("row", { name: /Riddle 14/ }).waitFor();
  });

  test("a file that was saved again after being chosen is asked for anew", DESKTOP, async ({ page, server }) => {
    await server.call("POST", "exams", { exam: "default" });
    const path = join(server.folder, "bank.csv");
    await writeFile(path, questionsCsv(2));
    await page.goto(server.ownerLink);
    await link(page, "Upload files").click();
    await page.locator("[type=file]").setInputFiles(path);
    await button(page, "Upload").click();
    await seeText(page, "Importing will give 2 added");
    await writeFile(path, questionsCsv(3));
    await utimes(path, 0, 1e9);
    await button(page, "Import").click();
    await seeText(page, "The file has changed since you chose it.");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator("[type=file]").click()]);
    await chooser.setFiles(path);
    await button(page, "Upload").click();
    await seeText(page, "3 added, 0 updated, 0 unchanged.");
  });

  test("every example file imports as it is", DESKTOP, async ({ page, server }) => {
    await server.call("POST", "exams", { exam: "default" });
    await page.goto(server.ownerLink);
    await link(page, "Upload files").click();
    for (const kind of ["questions", "votes", "responses", "parameters", "outcomes", "attributes"]) {
      await page.getByLabel("What do the files hold?").selectOption(kind);
      await upload(page, `${kind}.csv`, await downloaded(page, "Example file"));
      assert.match(await page.locator(".note", { hasText: `${kind}.csv` }).innerText(), /[12] added/);
    }
  });
});
