// Reloads, second tabs, lost connections and the clock.

import assert from "node:assert/strict";

import { browserSuite, button, DESKTOP, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, begin, confirmWith, pick, picked, seeQuestion } from "./learner.js";

browserSuite("interruptions", (test) => {
  test("a reload keeps the question, the unsent pick, the time spent and unread feedback", PHONE, async (scene) => {
    const { page } = scene;
    await page.clock.install();
    await arrive(scene);
    await begin(page, "practice");
    const stem = await page.locator(".stem").innerText();
    const letters = await pick(page, "right");
    await page.clock.fastForward(15_000);
    await page.reload();
    await seeQuestion(page, 1);
    assert.equal(await page.locator(".stem").innerText(), stem);
    assert.deepEqual(await picked(page), letters);
    const [sent] = await Promise.all([page.waitForRequest("**/answers"), button(page, "Check answer").tap()]);
    assert.ok(sent.postDataJSON().seconds >= 15);
    await seeHeading(page, "That's right");
    await page.reload();
    await button(page, "Next question").tap();
    await seeQuestion(page, 2);
    await page.reload();
    await seeQuestion(page, 2);
    await button(page, "Finish early").tap();
    await confirmWith(page, "Finish");
    await seeText(page, "1 of 1 right");
  });

  test("a mock's writes made offline outlast the tab and arrive in order", PHONE, async (scene) => {
    const { page, context, server } = scene;
    await arrive(scene);
    await begin(page, "mock exam");
    await button(page, "Next").tap();
    await seeQuestion(page, 2);
    await context.setOffline(true);
    await pick(page, "wrong");
    await button(page, "Clear my answer").tap();
    const letters = await pick(page, "right");
    await button(page, "Flag").tap();
    await page.getByRole("button", { name: "Flag", pressed: true }).waitFor();
    await seeText(page, "No connection.");
    await inspect(page, "offline");
    assert.equal((await server.session()).answered, 0);
    await page.close();
    await context.setOffline(false);

    const later = await context.newPage();
    await later.goto(server.url);
    await link(later, "Continue").tap();
    await seeQuestion(later, 2);
    assert.deepEqual(await picked(later), letters);
    const { answer, flagged } = (await server.session()).sheet[1];
    assert.deepEqual({ answer, flagged }, { answer: letters, flagged: true });
  });

  test("lost replies and a killed server neither lose nor double anything", DESKTOP, async (scene) => {
    const { page, server } = scene;
    await arrive(scene);
    for (const address of ["**/Ana/sessions", "**/answers"]) {
      const loseReply = (/** @type {import("playwright-core").Route} */ route) =>
        route.fetch().then(() => route.abort());
      await page.route(address, loseReply, { times: 1 });
    }
    await begin(page, "adaptive exam");
    await pick(page, "right");
    await page.keyboard.press("Enter");
    await seeQuestion(page, 2);
    await server.kill();
    const letters = await pick(page, "right");
    await page.keyboard.press("Enter");
    await seeText(page, "No connection.");
    await pick(page, "wrong");
    assert.deepEqual(await picked(page), letters, "an answer on its way cannot be changed");
    await server.start();
    await seeQuestion(page, 3);
    await page.getByText("No connection.").waitFor({ state: "detached" });
    assert.equal(await server.responseCount(), 2);
    assert.equal((await server.call("GET", "exams/default/learners/Ana/sessions")).total, 1);
  });

  test("a second tab follows the first, and an answer from another device stands", DESKTOP, async (scene) => {
    const { page, context, server } = scene;
    await arrive(scene);
    await begin(page, "adaptive exam");
    const second = await context.newPage();
    await second.goto(page.url());
    await seeQuestion(second, 1);
    await pick(second, "right");
    await second.keyboard.press("Enter");
    await seeQuestion(page, 2);

    const { session, question } = await server.session();
    const { key } = await server.call("GET", `exams/default/items/${question.id}`);
    await server.call("POST", `exams/default/sessions/${session}/answers`, { item: question.id, answer: key });
    await pick(page, "wrong");
    await page.keyboard.press("Enter");
    await seeQuestion(page, 3);
    await seeText(page, "already settled in another tab or on another device");
    await button(page, "Finish early").click();
    await confirmWith(page, "Finish");
    await seeText(second, "2 of 2 right");
  });

  test("when time runs out the mock ends, and says which answers came in time", PHONE, async (scene) => {
    const { page, context, server } = scene;
    await page.clock.install();
    await arrive(scene);
    await begin(page, "mock exam");
    await pick(page, "right");
    await button(page, "Next").tap();
    await seeQuestion(page, 2);
    server.runOutOfTime();
    await page.clock.fastForward("30:00");
    await seeText(page, "Time ran out.");
    await seeText(page, "1 of 5 right");
    assert.equal((await server.session()).stop_reason, "time");
    assert.equal(await page.getByText("too late").count(), 0);

    await link(page, "Back to start").tap();
    await begin(page, "mock exam");
    await context.setOffline(true);
    await pick(page, "right");
    await seeText(page, "No connection. Answers count only if they arrive in time.");
    server.runOutOfTime();
    await context.setOffline(false);
    await seeText(page, "0 of 5 right");
    await page.reload();
    await seeText(page, "1 answer from this device reached the server too late, and did not count.");
    assert.equal(await page.getByText("Every answer").count(), 0);
  });

  test("the device's clock neither ends a mock nor adds time to it", DESKTOP, async (scene) => {
    const { page, server } = scene;
    await page.clock.install();
    await arrive(scene);
    await begin(page, "mock exam");
    await Promise.all([page.waitForResponse(/sessions\/\w+$/), page.clock.fastForward("45:00")]);
    await seeText(page.getByRole("timer"), /^2\d:\d\d$/);
    await page.clock.setSystemTime(0);
    await page.reload();
    await seeText(page.getByRole("timer"), /^2\d:\d\d$/);
    assert.equal((await server.session()).done, false);
  });
});
