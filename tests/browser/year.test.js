// A year in a bank's life, from the owner's page alone. Whatever is undone leaves the exports as they were before it.

import assert from "node:assert/strict";

import { questionsCsv } from "./bank.js";
import { browserSuite, button, DESKTOP, inspect, link, seeHeading, seeText } from "./browser.js";
import { preview, upload } from "./owner-uploads.js";

const BANK = `${questionsCsv(9)}q9,Riddle 9? Correct Answer: C,One,Two,Other,,C,Security,,\nbad,Which?,One,Two,,,D,Storage,,\n`;
const MISTAKE = `id,question,A,B,C,key,domain,votes
q1,Riddle 1 in other words?,Sound choice 1B,Faulty choice 1A,Faulty choice 1C,A,Networks,A: 3
x1,From another exam?,Yes,No,Perhaps,A,Cooking,
`;

browserSuite("a year in a bank's life", (test) => {
  test("upload with warnings, edit, undo, a new exam version, take an import back", DESKTOP, async (scene) => {
    const { page, server } = scene;
    const exports = () => ["questions", "votes", "responses", "blueprint"].map((kind) => server.exported(kind));
    const go = (/** @type {string} */ section) => link(page.getByRole("navigation"), section).click();
    const edit = async () => {
      await go("Questions");
      await link(page, "Edit q0").click();
      await page.locator("form").getByLabel("Question", { exact: true }).fill("A better riddle?");
      await page.getByLabel("It now asks something else").check();
      await button(page, "Save").click();
      await seeText(page, /Saved as version/);
    };
    const newVersion = async () => {
      const domain = (/** @type {string} */ name) => page.getByRole("group", { name, exact: true });
      await button(page, "Plan a new version").click();
      await domain("Networks").getByLabel("Name").fill("Infrastructure");
      await domain("Storage").getByLabel("Name").fill("Infrastructure");
      await domain("Security").getByLabel("Drop it").check();
      await button(page, "Show what will happen").click();
      await button(page, "Apply this version").click();
      await button(page, "Undo").waitFor();
    };

    await server.call("POST", "exams", { exam: "default" });
    await page.goto(server.ownerLink);
    await go("Upload");
    await page.getByLabel("Skip rows with mistakes").check();
    await preview(page, "bank.csv", BANK);
    await seeText(page, "10 added, 0 updated, 0 unchanged, 1 skipped.");
    assert.match((await page.locator(".note.warning").allInnerTexts()).join(), /Line 12:[^]*Line 11:/);
    await page.getByRole("radio", { name: "Sound choice 0A" }).waitFor();
    assert.equal((await server.call("GET", "exams/default")).items, 0);
    await inspect(page, "year-preview");
    await button(page, "Import").click();
    await seeHeading(page, "Import");
    await server.load({
      votes: "item,answer,votes\nq0,A,20\nq1,B,9\nq1,D,4\n",
      responses: "learner,item,answer\nAna,q0,A\nAna,q1,D\nBen,q1,B\n",
      blueprint: "questions = 5\n[domains]\nNetworks = 30\nStorage = 30\nSecurity = 40\n",
    });

    const inSpring = exports();
    await edit();
    assert.notDeepEqual(exports(), inSpring);
    await button(page, "Undo").click();
    await seeHeading(page, "Version 3");
    assert.deepEqual(exports(), inSpring);
    await edit();

    const inSummer = exports();
    await go("Manage");
    await newVersion();
    assert.notDeepEqual(exports(), inSummer);
    await button(page, "Undo").click();
    await button(page, "Undo").waitFor({ state: "detached" });
    assert.deepEqual(exports(), inSummer);
    await newVersion();

    const inAutumn = exports();
    await go("Upload");
    await page.getByLabel("Skip rows with mistakes").check();
    await preview(page, "bank.csv", BANK);
    await seeText(page, "your edit stays");
    await seeText(page, "Nothing in it is new");
    await upload(page, "mistake.csv", MISTAKE);
    await go("Changes");
    await button(page.locator("li", { hasText: "mistake.csv" }), /^Undo change/).click();
    await page.getByRole("dialog").getByText("Removes 1 question.").waitFor();
    await button(page, "Cancel").click();
    await go("Upload");
    assert.notDeepEqual(exports(), inAutumn);
    await button(page, "Take back mistake.csv").click();
    await seeText(page, "Removes 1 question.");
    await page.getByText(/warning.* and 1 skipped row/).click();
    await seeText(page, "Line 12:");
    await inspect(page, "year-take-back");
    await button(page, "Yes, take it back").click();
    await seeText(page, "mistake.csv was taken back");
    assert.deepEqual(exports(), inAutumn);
  });
});
