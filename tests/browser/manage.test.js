// The owner's care of an exam as a whole.

import assert from "node:assert/strict";

import { examFiles, questionsCsv } from "./bank.js";
import { browserSuite, button, DESKTOP, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";

browserSuite("managing an exam", (test) => {
  for (const [screen, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    test(`on a ${screen}, a new version is shown first, applied, undone and scheduled`, device, async (scene) => {
      const { page, server } = scene;
      await server.load({
        ...examFiles(),
        blueprint: "questions = 5\n[domains]\nNetworks = 50\nStorage = 30\nSecurity = 20\n",
      });
      const bank = () => server.call("GET", "exams/default/outline");
      const before = await bank();
      const domain = (/** @type {string} */ name) => page.getByRole("group", { name, exact: true });
      await page.goto(server.ownerLink);
      await link(page, "Manage").click();
      await button(page, "Plan a new version").click();
      await page.getByLabel("Name of the version").fill("2027");
      await domain("Networks").getByLabel("Name").fill("Infrastructure");
      await domain("Storage").getByLabel("Name").fill("Infrastructure");
      await domain("Security").getByLabel("Drop it").check();
      await button(page, "Add a domain").click();
      await domain("A new domain").getByLabel("Name").fill("Billing");
      await domain("A new domain").getByLabel("Weight").fill("20");
      await button(page, "Show what will happen").click();
      await seeText(page, "Infrastructure: 80% of the exam, with 10 questions, from Networks and Storage.");
      await seeText(page, "Security is dropped, which retires 5 questions.");
      await inspect(page, "manage-new-version");
      assert.deepEqual(await bank(), before);
      await button(page, "Apply this version").click();
      await button(page, "Undo").waitFor();
      await inspect(page, "manage-versions");
      assert.equal((await server.call("GET", "exams/default/outline")).items, 10);
      await button(page, "Undo").click();
      await button(page, "Undo").waitFor({ state: "detached" });
      assert.deepEqual(await bank(), before);

      await button(page, "Plan a new version").click();
      await page.getByLabel("First day").fill("2999-03-01");
      await page.getByLabel("Pass mark (%)").fill("80");
      await button(page, "Show what will happen").click();
      await button(page, "Schedule this version").click();
      await button(page, "Cancel this version").waitFor();
      await link(page, "Overview").click();
      await seeText(page, "“Version 2” replaces these settings on 1 March 2999.");
      await inspect(page, "manage-overview");
    });
  }

  test("an exam is renamed, copied and deleted, and no new one takes its name", DESKTOP, async ({ page, server }) => {
    await server.load(examFiles());
    const names = async () => (await server.call("GET", "exams")).results.map((/** @type {any} */ it) => it.exam);
    const picker = page.getByRole("combobox", { name: "Exam", exact: true });
    await page.goto(server.ownerLink);
    await link(page, "Manage").click();
    await page.getByLabel("Name of the exam").fill("Cloud");
    await button(page, "Rename").click();
    await seeText(page, "To confirm, type “Cloud”");
    await page.getByLabel("Name of the copy").fill("Spring");
    await button(page, "Make a copy").click();
    await seeHeading(page, "Overview");

    await picker.selectOption({ label: "New exam…" });
    await page.getByLabel("Exam name").fill("Cloud");
    await button(page, "Create exam").click();
    await seeText(page, 'There is already an exam called "Cloud"');
    await seeHeading(page, "Create an exam");

    await picker.selectOption({ label: "Spring" });
    await link(page, "Manage").click();
    await page.getByLabel("To confirm, type “Spring”").fill("Cloud");
    await button(page, "Delete for good").click();
    await seeText(page, "confirm with its exact name");
    assert.deepEqual(await names(), ["Cloud", "Spring"]);
    await page.getByLabel("To confirm").fill("Spring");
    await button(page, "Delete for good").click();
    await seeHeading(page, "Overview");
    assert.deepEqual(await names(), ["Cloud"]);
  });

  test("calibrating keeps a half-filled blueprint, and no message names a flag", DESKTOP, async ({ page, server }) => {
    await server.load({ questions: questionsCsv(12) });
    await page.goto(server.ownerLink);
    await page.getByLabel("Number of questions").fill("7");
    await button(page, "Calibrate").click();
    await seeText(page, "Calibration 1 is in use.");
    assert.equal(await page.getByLabel("Number of questions").inputValue(), "7");

    await link(page, "Upload").click();
    const buffer = Buffer.from(`${questionsCsv(2)}bad,Which?,One,Two,,,D,Storage,,\n`);
    await page.locator("[type=file]").setInputFiles({ name: "bank.csv", mimeType: "text/csv", buffer });
    await page.locator("main [type=submit]").first().click();
    await seeText(page, "skip the bad rows");
    assert.doesNotMatch(await page.locator("main").innerText(), /--[a-z]|skip_bad_rows|\/v1\/|query/);
  });
});
