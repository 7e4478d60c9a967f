// Uploads on the owner's page: the preview, reworded questions and taking things back. The questions are model-written.

import assert from "node:assert/strict";

import { browserSuite, button, DESKTOP, eventually, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { preview, upload } from "./owner-uploads.js";

const HEADER = "id,question,A,B,C,D,key,domain\n";
const BANK = `${HEADER}q1,Which port does HTTPS use?,22,80,443,8080,C,Networks
q2,How many bits are in a bite?,4,8,16,32,B,Storage
q3,How many layers has the OSI model?,4,5,6,7,D,Networks
`;

browserSuite("uploads", (test) => {
  test("a file of questions is not taken for votes, and votes are taken back with Undo", PHONE, async (scene) => {
    const { page, server } = scene;
    const votes = async () => (await server.call("GET", "exams/default")).votes;
    await server.load({ questions: BANK });
    await page.goto(server.ownerLink);
    await link(page, "Upload").click();
    await page.getByLabel("What do the files hold?").selectOption("votes");
    await preview(page, "bank.csv", BANK);
    await seeText(page, "this is a table of questions, not of votes");
    assert.equal(await button(page, "Import").count(), 0);
    assert.equal(await votes(), 0);

    await page.getByLabel("Where are the votes from?").fill("<b>forum</b>");
    await upload(page, "votes.csv", "item,answer,votes\nq1,C,32\nq1,B,7\n");
    await button(page, "Take back votes: <b>forum</b>").click();
    await seeText(page, "Took back 39 votes on 1 question");
    await eventually(votes, 0);
    await button(page, "Undo").waitFor();
    await inspect(page, "uploads-votes");
    await button(page, "Undo").click();
    await seeText(page, "The votes are back");
    assert.equal(await votes(), 39);
  });

  test(
    "each reworded question stands beside the stored one, and becomes what the owner chose",
    DESKTOP,
    async (scene) => {
      const { page, server } = scene;
      await server.load({ questions: BANK, votes: "item,answer,votes\nq1,C,100\nq2,B,10\nq3,D,1\n" });
      await page.goto(server.ownerLink);
      await link(page, "Upload").click();
      const reworded = BANK.replace("HTTPS use?,22,80,443,8080,C", "SSH use?,22,80,443,8080,A")
        .replace("bite", "byte")
        .replace("has the OSI model", "does the reference model of networking have");
      await preview(page, "new.csv", reworded);
      await seeHeading(page, "3 reworded questions");
      const row = (/** @type {string} */ id) => page.locator(".reworded", { hasText: `In the bank: ${id}` });
      assert.match(await row("q2").innerText(), /in a bite\?[^]*line 3[^]*in a byte\?/);
      assert.ok(await row("q1").getByLabel("starts afresh").isChecked());
      assert.ok(await row("q2").getByLabel("same question").isChecked());
      await row("q3").getByLabel("A separate question").check();
      await seeText(page, "1 added, 2 updated, 0 unchanged.");
      await inspect(page, "uploads-reworded");
      await button(page, "Import").click();
      await seeText(page, "Imported: 1 added, 2 updated");
      const { items, votes } = await server.call("GET", "exams/default");
      assert.deepEqual({ items, votes }, { items: 4, votes: 11 });
    },
  );
});
