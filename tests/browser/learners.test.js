// The owner's Learners and Links sections.

/** @import {Page} from "playwright-core" */
/** @import {Server} from "./server.js" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { examFiles } from "./bank.js";
import { browserSuite, button, DESKTOP, eventually, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";

/** @type {(page: Page, name: string) => Promise<void>} */
const answerDialog = (page, name) => button(page.getByRole("dialog").last(), name).click();

/** @type {(server: Server) => Promise<[string, number][]>} */
async function namesAndAnswers(server) {
  const { results } = await server.call("GET", "exams/default/learners");
  return results.map((/** @type {{name: string, answers: number}} */ one) => [one.name, one.answers]);
}

browserSuite("learners and their links", (test) => {
  test("namesakes are two, spellings are one, and new links stay until sign-out", PHONE, async ({ page, server }) => {
    await server.load({ ...examFiles(), responses: "learner,item,correct\nJosé Díaz,q1,1\n" });
    await server.call("POST", "exams", { exam: "history" });
    await page.goto(server.ownerLink);
    await link(page, "Links").click();
    await page.getByLabel("Learners' names").fill('Sam Lee\nSam Lee\nJose\u0301\u00a0 Díaz\n"Ann\nBell"\nBo\u2028Wu');
    await page.getByLabel("history").check();
    await button(page, "Make links").click();
    await page.getByLabel("Sam Lee (again in your list)").waitFor();
    await inspect(page, "owner-namesakes");
    await answerDialog(page, "Continue");
    await seeHeading(page, "5 new links");
    const wanted = ["Sam Lee", "Sam Lee", "Ann Bell", "Bo Wu"].map((name) => [name, 0]);
    assert.deepEqual(await namesAndAnswers(server), [["José Díaz", 1], ...wanted]);
    await seeText(page, "also opens history");

    const address = page.getByRole("textbox", { name: "Link for Ann Bell" });
    const made = await address.inputValue();
    await link(page, "Learners").click();
    await link(page, "Ann Bell").click();
    await link(page, "← Back").click();
    await link(page, "Links").click();
    assert.equal(await address.inputValue(), made);

    await button(page, "Exams for Bo Wu").click();
    await page.getByRole("dialog").getByLabel("history").uncheck();
    await answerDialog(page, "Save");
    await eventually(async () => (await server.call("GET", "tokens?exam=history")).total, 4);
    await button(page, "Revoke the link for Bo Wu").click();
    await answerDialog(page, "Revoke");
    await seeHeading(page, "4 new links");

    await page.getByLabel("Let visitors answer as guests").check();
    await page.getByText("Limits", { exact: true }).click();
    await page.getByLabel("Different questions in 24 hours").fill("12");
    await button(page, "Save").click();
    await seeText(page, "Guests have seen 0 of the 12 different questions");
    await inspect(page, "owner-links-kept");

    await button(page, "Sign out").click();
    await seeHeading(page, "Open your link to begin");
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /token=/);
  });

  test("before any calibration learners are listed, renamed, merged and erased", DESKTOP, async ({ page, server }) => {
    const rows = Array.from({ length: 55 }, (_, number) => `pupil ${number},q1,1\n`).join("");
    await server.load({ responses: `learner,item,correct\nZoë Ng,q1,1\n<b>ada</b>,q1,0\nlovelace,q2,1\n${rows}` });
    await server.call("POST", "exams", { exam: "history" });
    await server.call("POST", "exams/history/learners", { name: "Ada King", id: "17" });
    const asAnEarlierReleaseDid = "INSERT INTO learners (exam_id, name, name_key) VALUES (1, 'Zoë  Ng', 'Zoë Ng')";
    execFileSync("sqlite3", ["-cmd", ".timeout 60000", join(server.folder, "ogive.db"), asAnEarlierReleaseDid]);
    await page.goto(server.ownerLink);
    await link(page, "Learners").click();
    await seeText(page, "1–50 of 59");
    await seeHeading(page, "Listed twice?");
    await inspect(page, "owner-learners");
    await button(page, "Merge the two Zoë Ng").click();
    await answerDialog(page, "Merge");
    await seeText(page, "1–50 of 58");

    await button(page, "Edit <b>ada</b>").click();
    await page.getByLabel("Name", { exact: true }).fill("Ada King");
    await page.getByLabel("Class or group").fill("Evening");
    await answerDialog(page, "Save");
    await seeText(page, "id <b>ada</b> · Evening · 1 answer");

    await button(page, "Merge lovelace").click();
    await page.getByLabel("Find the learner to keep").fill("kin");
    await seeText(page.getByRole("dialog"), "1 found");
    await page.getByRole("radio", { name: /Ada King/ }).check();
    await inspect(page, "owner-merge");
    await answerDialog(page, "Merge");
    await seeText(page, "1–50 of 57");
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV of learners").click()]);
    const lines = (await readFile(await file.path(), "utf8")).trim().split(/\r?\n/);
    assert.equal(lines.length, 1 + 57);
    assert.match(lines[2], /^<b>ada<\/b>,Ada King,Evening,2,/);

    await button(page, "Erase Ada King, id <b>ada</b>").click();
    await answerDialog(page, "Erase");
    await seeText(page, "A learner of this name remains in: history.");
  });
});
