// The learner's main path in Firefox, in a window as narrow as a phone.

import assert from "node:assert/strict";

import { orderedExam } from "./bank.js";
import { browserSuite, button, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { launchFirefox } from "./launch.js";
import { arrive, begin, confirmWith, pick, picked, seeQuestion } from "./learner.js";
import { strictSite } from "./site.js";
import { codeHangs, WIDE_QUESTION } from "./wide-question.js";

const SECOND_QUESTION = { question: "And now?", options: ["Faulty choice", "Sound choice"], answer: "B" };

/** @param {import("./browser.js").BrowserTest} test */
function declareTests(test) {
  test("a learner sits each mode, reads the report and signs out", { viewport: PHONE.viewport }, async (scene) => {
    const { page, server } = scene;
    await arrive(scene, orderedExam([WIDE_QUESTION, SECOND_QUESTION]));
    assert.match(await page.evaluate(() => navigator.userAgent), /Firefox/);
    await begin(page, "mock exam");
    assert.ok(await codeHangs(page));
    await button(page.locator(".stem"), "Enlarge: A network").click();
    await confirmWith(page, "Close");
    await page.getByText("Faulty choice").click();
    await inspect(page, "firefox-mock");
    await button(page, "Next").click();
    await seeQuestion(page, 2);
    const letters = await pick(page, "right");
    await page.reload();
    await seeQuestion(page, 2);
    assert.deepEqual(await picked(page), letters);
    await button(page, "Finish").click();
    await button(page, "Submit exam").click();
    await confirmWith(page, "Submit");
    await seeText(page, "1 of 2 right");
    await link(page, "Full report and study plan").click();
    await seeText(page, "Made with ogive");
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).maxWidth), "1024px", "its style applies");
    await link(page, "← Back").click();
    await link(page, "Back to start").click();

    await begin(page, "practice");
    await pick(page, "right");
    await page.keyboard.press("Enter");
    await seeHeading(page, "That's right");
    await page.goto(await server.link("Bo"));
    await begin(page, "adaptive exam");
    for (const position of [1, 2]) {
      await seeQuestion(page, position);
      await pick(page, "right");
      await page.keyboard.press("Enter");
    }
    await seeText(page, "2 of 2 right");
    await button(page, "Sign out").click();
    await seeHeading(page, "Open your link to begin");

    await server.call("PUT", "exams/default/guests", { enabled: true });
    const head = `<script src="${server.url}/embed.js"></script>`;
    const css = "body { background: #202020; color: white; }";
    await page.goto(await strictSite(server, { head, css, main: '<ogive-question item="q1"></ogive-question>' }));
    await page.getByText("Sound choice").click();
    await button(page, "Check answer").click();
    await seeHeading(page, "That's right");
    await inspect(page, "firefox-embedded");
  });
}

browserSuite("Firefox", declareTests, launchFirefox);
