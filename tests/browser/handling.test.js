// What fingers, second tabs and lost connections do to the learner's page. The questions are model-written.

/** @import {Locator} from "playwright-core" */
import assert from "node:assert/strict";

import { examFiles, orderedExam } from "./bank.js";
import { browserSuite, button, DESKTOP, eventually, link, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, begin, confirmWith, pick, picked, seeQuestion } from "./learner.js";

/** Its options fill the screen, so that one lies wherever a button was. */
const tallQuestion = (/** @type {number} */ number) => ({
  question: `Riddle ${number}?`,
  options: ["Sound", "Faulty"].map((word) => `${word} choice${"\nand so on".repeat(20)}`),
  answer: "A",
});

/**
 * Taps a control, and the same spot again once the screen has changed. The page's animations, which time its guard,
 * stand still meanwhile, so the second tap is a quick one on any machine.
 * @type {(control: Locator, changed: () => Promise<void>, meanwhile?: () => Promise<void>) => Promise<void>}
 */
async function doubleTap(control, changed, meanwhile) {
  const page = control.page();
  await page.locator(".tap-cover").first().waitFor({ state: "detached" });
  await control.scrollIntoViewIfNeeded();
  const box = await control.boundingBox();
  assert.ok(box);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const touch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await (touch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  await changed();
  await (touch ? page.touchscreen.tap(x + 6, y - 4) : page.mouse.click(x, y, { clickCount: 1 }));
  await meanwhile?.();
  await tools.send("Animation.setPlaybackRate", { playbackRate: 10 });
  await page.locator(".tap-cover").first().waitFor({ state: "detached" });
}

browserSuite("handling the learner's page", (test) => {
  for (const [screen, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    test(`a double tap on a ${screen} acts once, and holds up nothing else`, device, async (scene) => {
      const { page, server } = scene;
      await arrive(scene, orderedExam([0, 1, 2].map(tallQuestion)));
      await doubleTap(button(page, "Start practice"), () => seeQuestion(page, 1));
      assert.deepEqual(await picked(page), []);
      await pick(page, "right");
      await doubleTap(button(page, "Check answer"), () => seeHeading(page, "That's right"));
      assert.equal(await page.locator("h1:focus").innerText(), "That's right");

      await page.goto(await server.link("Bo"));
      await begin(page, "mock exam");
      const elsewhere = async () => {
        await button(page, "Flag").click();
        await page.getByRole("button", { name: "Flag", pressed: true }).waitFor();
        await page.keyboard.press("b");
        assert.deepEqual(await picked(page), ["B"]);
      };
      await doubleTap(button(page, "Next"), () => seeQuestion(page, 2), elsewhere);
      await button(page, "Review").click();
      await button(page, "Question 2, answered, flagged").waitFor();
    });
  }

  test("a report is in sight and outlasts the tab, and finishing early keeps the pick", PHONE, async (scene) => {
    const { page, context, server } = scene;
    await arrive(scene, orderedExam([0, 1, 2].map(tallQuestion)));
    await begin(page, "practice");
    await pick(page, "right");
    await button(page, "Check answer").tap();
    await page.getByText("Report a problem").tap();
    const [send, bar] = [button(page, "Send report"), page.locator(".actions")];
    await send.waitFor();
    const [sendBox, barBox] = [await send.boundingBox(), await bar.boundingBox()];
    assert.ok(sendBox && barBox && sendBox.y + sendBox.height <= barBox.y, "the form is clear of the bottom bar");
    await context.setOffline(true);
    await page.getByLabel("What is wrong?").fill("Both are sound.");
    await send.tap();
    await seeText(page, "No connection. Your work is kept.");
    await page.close();
    await context.setOffline(false);

    const later = await context.newPage();
    await later.goto(server.url);
    await link(later, "Continue").tap();
    assert.match(JSON.stringify(await server.call("GET", "exams/default/audit")), /Both are sound\./);
    await button(later, "Next question").tap();
    await seeQuestion(later, 2);
    await pick(later, "right");
    await button(later, "Finish early").tap();
    await seeText(later, "The answer on this screen counts too.");
    await confirmWith(later, "Finish");
    await seeHeading(later, "Practice results");
    await seeText(later, "2 of 2 right");
  });

  test("a mock points out a wrong number of ticks, and T and F answer true or false", DESKTOP, async (scene) => {
    const { page, server } = scene;
    const statements = [
      ["Ice floats", true],
      ["Seven is even", false],
    ];
    const questions = [
      { question: "Which two are even?", options: ["2", "3", "4", "5"], answer: ["A", "C"] },
      { question: "Is ice warm?", options: ["True", "False"], answer: "B" },
      { question: "True or false?", type: "statements", statements },
    ];
    await arrive(scene, { ...orderedExam(questions), parameters: "item,a,b,steps\nq0,1,0,\nq1,1,0,\nq2,1,,0;0\n" });
    await begin(page, "mock exam");
    const ticked = (/** @type {number} */ ticks) => `Question 1 asks for 2 answers, and you have ticked ${ticks}.`;
    await page.keyboard.type("a");
    await seeText(page, ticked(1));
    await page.keyboard.type("c");
    assert.equal(await page.getByText("asks for 2").count(), 0);
    await page.keyboard.type("d\n");
    await seeQuestion(page, 2);
    await seeText(page.locator(".toast"), ticked(3));
    await page.keyboard.type("t");
    assert.deepEqual(await picked(page), ["A"]);
    await page.keyboard.type("F\n");
    await seeQuestion(page, 3);
    for (const key of ["t", "Tab", "f"]) {
      await page.keyboard.press(key);
    }
    await page.reload();
    await button(page, "Review").click();
    await seeText(page, ticked(3));
    await button(page, "Submit exam").click();
    await seeText(page.getByRole("dialog"), ticked(3));
    await confirmWith(page, "Submit");
    await button(page, "Missed (1)").waitFor();
    assert.equal((await server.session()).score.right, 2);
  });

  test("signing out reaches every tab, also one that was away", DESKTOP, async (scene) => {
    const { page, context, server } = scene;
    await arrive(scene, examFiles({ size: 5 }));
    const [open, away] = [await context.newPage(), await context.newPage()];
    for (const tab of [open, away]) {
      await tab.goto(server.url);
      await seeHeading(tab, "Hello, Ana");
    }
    await away.goto(`${server.url}/healthz`);
    await button(page, "Sign out").click();
    await seeHeading(open, "Open your link to begin");
    await away.goto(server.url);
    await seeHeading(away, "Open your link to begin");
    await seeHeading(page, "Open your link to begin");
    await page.reload();
    await seeHeading(page, "Open your link to begin");
    await eventually(() => page.evaluate(() => localStorage.length), 0);
  });
});
