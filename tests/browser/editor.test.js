// The editor, a question's history, and Undo wherever a fix is made.

/** @import {Page} from "playwright-core" */
/** @import {Server} from "./server.js" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { examFiles } from "./bank.js";
import { browserSuite, button, DESKTOP, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="30"><circle cx="15" cy="15" r="12"/></svg>';

/** @type {(server: Server, id: string) => Promise<any>} */
const stored = (server, id) => server.call("GET", `exams/default/items/${id}`);

/** @type {(page: Page, label: string) => import("playwright-core").Locator} */
const box = (page, label) => page.locator("form").getByLabel(label, { exact: true });

/** @param {Page} page */
const previewOf = (page) => page.getByRole("region", { name: "Preview" });

/** @type {(page: Page, name: string) => Promise<void>} */
async function inspectSettled(page, name) {
  await previewOf(page).locator("[aria-busy]").first().waitFor({ state: "detached" });
  await inspect(page, name);
}

browserSuite("the editor", (test) => {
  test("an edit is previewed, kept until it is saved, compared and undone", DESKTOP, async ({ page, server }) => {
    await server.load({ ...examFiles(), responses: "learner,item,answer\nAna,q0,A\nBen,q0,B\n" });
    const before = await stored(server, "q0");
    await page.goto(server.ownerLink);
    await link(page, "Questions").click();
    await link(page, "Edit q0").click();
    await box(page, "Question").fill("Which <i>riddle</i> is $x^2$? ");
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name: "dot.svg", mimeType: "image/svg+xml", buffer: Buffer.from(PICTURE) });
    await previewOf(page).getByRole("img", { name: "Describe the picture" }).waitFor();
    await previewOf(page).locator(".katex").waitFor();
    assert.ok(await page.getByLabel("It now asks something else").isChecked());
    await inspectSettled(page, "editor");

    await link(page, "All questions").click();
    await seeText(page, "Your changes to q0 are not saved.");
    await server.call("PUT", "exams/default/items/q0", { explanation: "A better reason." });
    await link(page, "Edit q0").click();
    await seeText(page, "These are your unsaved changes from earlier.");
    await button(page, "Save").click();
    await seeText(page, "this question was changed while you were editing it");
    await inspectSettled(page, "editor-conflict");
    await button(page, "Add my changes to theirs").click();
    await button(page, "Move up option B").click();
    await page.getByLabel("It is still the same question").check();
    await button(page, "Save").click();
    await seeText(page, "Saved as version 3. Its statistics are kept.");
    const after = await stored(server, "q0");
    assert.deepEqual([after.key, after.explanation, after.responses], [["B"], "A better reason.", 2]);
    assert.match(after.text, /data:image\/svg\+xml;base64,/);

    await button(page, "Compare with today: version 1").click();
    await seeText(page, "From version 1 to today");
    await inspectSettled(page, "editor-history");
    await button(page, "Undo").click();
    await seeHeading(page, "Version 4");
    await link(page, "Changes").click();
    await button(page.locator("li", { hasText: "Edited question q0 (explanation)" }), /^Undo change/).click();
    await seeText(page, "Undid: Edited question q0 (explanation)");
    await inspect(page, "changes");
    assert.deepEqual(await stored(server, "q0"), before);
  });

  test("a question of each kind is written on a phone", PHONE, async ({ page, server }) => {
    await server.call("POST", "exams", { exam: "default" });
    await page.goto(server.ownerLink);
    await link(page, "Questions").click();
    await link(page, "New question").click();
    /** @type {[kind: string, steps: (string | [string, string])[], expected: string][]} */
    const kinds = [
      ["multiple", [["Option A", "2"], ["Option B", "3"], ["Option C", "4"], "A is right", "C is right"], "A,C"],
      [
        "number",
        [
          ["Right answer 1", "3.5"],
          ["May be off by", "0.1"],
        ],
        "3.5",
      ],
      ["text", [["Right answer 1", "Loire"]], "Loire"],
      [
        "ordering",
        [
          ["Step 1", "ant"],
          ["Step 2", "cat"],
        ],
        "A,B",
      ],
      [
        "matching",
        [
          ["Left 1", "dog"],
          ["Right 1", "barks"],
          ["Left 2", "cow"],
          ["Right 2", "moos"],
        ],
        "A,B",
      ],
      ["blanks", ["Add a blank for words", ["Right answer 1 of part 1", "wet"]], "wet"],
    ];
    for (const [kind, steps, expected] of kinds) {
      await seeHeading(page, "New question");
      await box(page, "Question").fill("Tell me about it:");
      await box(page, "How it is answered").selectOption(kind);
      for (const step of steps) {
        await (Array.isArray(step)
          ? box(page, step[0]).fill(step[1])
          : box(page, step).or(button(page, step)).press("Space"));
      }
      await box(page, "Id").fill(kind);
      if (kind === "matching" || kind === "blanks") {
        await inspectSettled(page, `editor-${kind}`);
      }
      await button(page, "Save").press("Enter");
      await link(page, "Write another").press("Enter");
      const { key, parts } = await stored(server, kind);
      assert.equal([...key, ...parts.map((/** @type {any} */ part) => part.accepted[0].answer)].join(), expected);
    }
  });

  test("Undo after a fix puts back exactly what that fix changed", DESKTOP, async ({ page, server }) => {
    const twin = (/** @type {string} */ id, /** @type {string} */ text) => ({
      id,
      question: text,
      options: ["Glacier", "Lambda", "Route 53"],
      answer: "A",
    });
    await server.load(examFiles());
    await server.load({
      questions: JSON.stringify([
        twin("t1", "Which service keeps old archives at the lowest price per month?"),
        twin("t2", "Which service keeps old archives at the lowest price per year?"),
      ]),
    });
    await server.load({ votes: "item,answer,votes\nq0,A,3\nq0,C,60\n" });
    await server.call("POST", "exams/default/items/t1/fixes", { action: "variants", other_item: "q5" });
    await server.call("POST", "exams/default/items/t2/fixes", { action: "variants", other_item: "q6" });
    await server.link("Ana");
    await server.call("POST", "exams/default/learners/Ana/item-reports", { item: "q0", comment: "It is D." });
    // As calibrate would hold it, given a long enough log.
    const hold = "UPDATE items SET status = 'held' WHERE name = 'q0'; UPDATE exams SET bank_revision = random()";
    const groups = () =>
      Promise.all(["t1", "t2", "q5", "q6"].map(async (id) => (await stored(server, id)).variant_group));
    const keyOfFirst = async () => (await stored(server, "q0")).key.join();
    await page.goto(server.ownerLink);
    await link(page, "Fix list").click();
    const cards = page.locator(".fixes > li");
    await button(page, "Change key to C").waitFor();
    execFileSync("sqlite3", ["-cmd", ".timeout 60000", join(server.folder, "ogive.db"), hold]);

    const apart = await groups();
    await button(page, "Mark as variants").press("Enter");
    await button(cards.filter({ hasText: "never be asked together" }), "Undo").press("Enter");
    await button(page, "Mark as variants").waitFor();
    assert.deepEqual(await groups(), apart, "each is back with its own variant");

    await button(page, "Change key to C").press("Enter");
    const reported = cards.filter({ hasText: "It is D." });
    await reported.getByText("See q0 and its key").click();
    await reported.getByText("Faulty choice 0D").click();
    await button(reported, "Save key").press("Enter");
    const [first, second] = ["C", "D"].map((key) => cards.filter({ hasText: `The key of q0 is now ${key}.` }));
    await second.waitFor();
    assert.equal(await keyOfFirst(), "D", "a single choice stays one");
    await button(first, "Undo").press("Enter");
    await seeText(page, "a later change altered the key of question");
    await button(second, "Undo").press("Enter");
    await reported.waitFor();
    assert.equal(await keyOfFirst(), "C");
    await button(first, "Undo").press("Enter");
    await button(page, "Change key to C").waitFor();
    assert.deepEqual([await keyOfFirst(), (await stored(server, "q0")).status], ["A", "held"]);

    await link(page, "Questions").click();
    await seeHeading(page, "Questions");
    await page.getByText("Question and key").first().click();
    await page.getByLabel("Several options are right").check();
    await page.getByText("Faulty choice 0B").click();
    await button(page, "Save key").press("Enter");
    await seeText(page, "The key of q0 is now A and B.");
    await button(page, "Undo").press("Enter");
    await page
      .getByText(/key A ·/)
      .first()
      .waitFor();
    assert.deepEqual([await keyOfFirst(), (await stored(server, "q0")).status], ["A", "held"]);
  });
});
