// A week of study on the Today card, with the server's clock moved by libfaketime.

/** @import {Server} from "./server.js" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { examFiles } from "./bank.js";
import { browserSuite, button, inspect, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, pick, seeQuestion } from "./learner.js";

const PRELOAD = execFileSync("faketime", ["-m", "-f", "+0", "printenv", "LD_PRELOAD"], { encoding: "utf8" }).trim();

/**
 * @param {Server} server
 * @param {string} time In UTC.
 */
async function restartAt(server, time) {
  await server.kill("SIGTERM");
  server.environment = { LD_PRELOAD: PRELOAD, FAKETIME: `@${time}`, FAKETIME_DONT_FAKE_MONOTONIC: "1", TZ: "UTC" };
  await server.start();
}

/**
 * Answers what is left of Ana's newest session, and misses every third question.
 * @param {Server} server
 */
async function finishSession(server) {
  let session = await server.session();
  const path = `exams/default/sessions/${session.session}`;
  while (!session.done && session.answered < session.max_length) {
    /** @type {{id: string, choose: number, options: {label: string, text: string}[]}} */
    const { id, choose, options } = session.question;
    const picks = options.filter(({ text }) => text.includes("Sound") === (session.answered % 3 !== 2));
    const answer = picks.slice(0, choose).map(({ label }) => label);
    session = await server.call("POST", `${path}/answers`, { item: id, answer, seconds: 60 });
  }
  await server.call("POST", `${path}/submit`);
  return session.mode;
}

browserSuite("today", (test) => {
  test("a week of study goes by the learner's days", { ...PHONE, timezoneId: "Pacific/Auckland" }, async (scene) => {
    const { page, server } = scene;
    const card = page.locator(".today");
    const home = async () => {
      await page.goto("about:blank");
      await page.goto(server.url);
    };
    await restartAt(server, "2031-03-02 19:00:00"); // Eight on the morning of the 3rd in Auckland.
    await arrive(scene, examFiles({ size: 120, questions: 12, minutes: 12 }));
    await inspect(page, "today-first");
    await page.getByLabel("Exam date").fill("2031-03-10");
    await page.getByLabel("Minutes a day").fill("12");
    await button(card, "Save plan").click();
    await seeText(card, "7 days to your exam on 10 Mar 2031");
    await seeText(card, "A mock exam of 12 questions");

    const modes = [];
    for (let day = 0; day < 7; day += 1) {
      if (day > 0) {
        await restartAt(server, `2031-03-0${2 + day} 11:30:00`); // Just past midnight there.
        await home();
        await seeText(card, new RegExp(`^${7 - day} days? to your exam`));
        await seeText(card, /\d reviews?\b/);
      }
      await button(card, "Start today's work").click();
      await seeQuestion(page, 1);
      if (day === 3) {
        await pick(page, "right");
        await button(page, "Check answer").click();
        await seeText(page, /Reason \d+/);
        await home();
        await seeText(card, "1 of 12 done");
        await seeText(card, /chance on exam day, at 12 minutes a day \(likely \d+–\d+%\)/);
        await inspect(page, "today-under-way");
        await button(card, "Go on with today's work").click();
        await page.waitForURL(new RegExp(`session/${(await server.session()).session}$`));
      }
      modes.push(await finishSession(server));
    }
    assert.deepEqual(modes, ["mock", ...Array(6).fill("practice")]);
    await restartAt(server, "2031-03-09 10:30:00"); // A new day in UTC, but not yet there.
    await home();
    await seeText(card, "Today's work is done: 12 questions answered.");

    await restartAt(server, "2031-03-10 11:30:00");
    await home();
    await seeHeading(page, "How did your exam go?");
    await button(card, "It was moved").click();
    await page.getByLabel("Exam date").waitFor();
    await inspect(page, "today-after");
    await button(card, "I passed").click();
    await seeText(card, "You passed.");
    const study = await server.call("GET", "exams/default/learners/Ana/study");
    assert.deepEqual([study.advice, study.self_reported, study.time_zone], ["passed", true, "Pacific/Auckland"]);
  });
});
