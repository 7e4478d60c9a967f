// Case studies on the learner's page, and a blueprint with rules on the owner's. The bank is model-written.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";

import { browserSuite, button, DESKTOP, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, begin, confirmWith, pick, seeQuestion } from "./learner.js";

const OFFICES = Array.from({ length: 30 }, (_, index) => `Office ${index} has ${index + 2} servers and one link.`);
const CONTOSO = { id: "contoso", title: "Contoso moves to the cloud", text: OFFICES.join("\n\n") };
const IDS = ["q0", "q1", "q2", "q3"];

/** The first three questions are on the case study. */
const FILES = {
  questions: JSON.stringify(
    IDS.map((id, index) => ({
      id,
      question: `Riddle ${index}?`,
      options: ["Sound choice", "Faulty choice"],
      answer: "A",
      domain: index < 3 ? "Cases" : "Basics",
      passage: index < 3 ? CONTOSO : undefined,
    })),
  ),
  attributes: `id,level\n${IDS.map((id, index) => `${id},${index}\n`).join("")}`,
  parameters: `item,a,b\n${IDS.map((id) => `${id},1,0\n`).join("")}`,
  blueprint: 'questions = 4\norder_by = "level"\n',
};

const RULES = `questions = 4
order_by = "level"
include = ["q3"]
together = [["q0", "q1"]]
enemies = [["q2", "q3"]]
constraints = [{ name = "The \\"easy\\" ones", where = { level = { max = 2 } }, min = 3 }]
[passages]
count = 1
`;

/** @param {Page} page */
const passageOn = (page) => page.getByRole("group", { name: CONTOSO.title });

browserSuite("case studies", (test) => {
  test("a passage stands beside its questions, and on a phone one tap away", DESKTOP, async (scene) => {
    const { page } = scene;
    const passage = passageOn(page);
    const scrolled = () => passage.evaluate((text) => text.scrollTop);
    await arrive(scene, FILES);
    await begin(page, "mock exam");
    const [left, right] = [await passage.boundingBox(), await page.locator(".question").boundingBox()];
    assert.ok(left && right && left.x + left.width <= right.x);
    await page.keyboard.press("Shift+Tab");
    assert.ok(await passage.evaluate((text) => text === document.activeElement));
    await passage.evaluate((text) => (text.scrollTop = 300));
    await button(page, "Next").click();
    await seeQuestion(page, 2);
    assert.equal(await scrolled(), 300);
    assert.equal(await page.getByRole("group", { name: "Case study 1" }).getByRole("button").count(), 3);
    await pick(page, "wrong");
    await inspect(page, "case-mock");
    await button(page, /^Question 4,/).click();
    await seeQuestion(page, 4);
    assert.equal(await page.locator(".passage").count(), 0);
    await button(page, "Previous question").click();
    await seeQuestion(page, 3);
    assert.equal(await scrolled(), 300);
    await button(page, "Review").click();
    await button(page, "Submit exam").click();
    await confirmWith(page, "Submit");
    await seeHeading(page, "Mock exam results");
    assert.equal(await passage.count(), 1);
    assert.equal(await page.locator(".case-study li.card").count(), 3);
    await inspect(page, "case-results");

    await page.setViewportSize(PHONE.viewport);
    await button(page, "Read the case study").click();
    await passage.waitFor();
    await page.goto(await scene.server.link("Bo"));
    await seeHeading(page, "Hello, Bo");
    await page.getByLabel("What to practise").selectOption({ label: "Cases" });
    await begin(page, "practice");
    await inspect(page, "case-begins");
    await passage.evaluate((text) => (text.scrollTop = 200));
    await pick(page, "right");
    await button(page, "Check answer").click();
    await button(page, "Next question").click();
    await seeQuestion(page, 2);
    assert.equal(await passage.isVisible(), false);
    await inspect(page, "case-folded");
    await button(page, "Read the case study").click();
    assert.equal(await scrolled(), 200);
  });

  test("the form keeps a blueprint's rules, and a refusal is explained to each", PHONE, async (scene) => {
    const { page, server } = scene;
    const blueprint = async () => (await server.call("GET", "exams/default")).blueprint;
    await arrive(scene, { ...FILES, blueprint: RULES });
    await button(page, "Start mock exam").click();
    await seeText(page, "This exam cannot be put together");

    const before = await blueprint();
    await page.goto(server.ownerLink);
    await seeText(page, "Exams cannot start");
    await seeText(page.locator(".note.bad li"), 'enemies: at most one of ["q2", "q3"]');
    await page.getByText("Show the rules").click();
    await page.getByLabel("Lowest score").fill("0");
    await button(page, "Save").click();
    await seeText(page, "The scale needs three rising numbers");
    await page.getByLabel("Score to pass").fill("700");
    await page.getByLabel("Highest score").fill("1000");
    await button(page, "Save").click();
    await seeText(page, "Saved.");
    assert.deepEqual(await blueprint(), { ...before, scale: { min: 0, max: 1000, pass: 700 } });
    await inspect(page, "case-owner");

    await link(page, "Fix list").click();
    await link(page, "Bank report").click();
    await button(page, "q1").click();
    await page.locator("#questions").getByText(`Case study: ${CONTOSO.title}`).click();
    await seeText(page.locator("#questions"), "Office 29");
  });
});
