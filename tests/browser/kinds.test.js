// Typed, ordered and matched answers: by touch on a phone, and by keyboard on a desktop. The bank is model-written.

/** @import {Locator, Page} from "playwright-core" */
/** @import {Scene} from "./browser.js" */
/** @import {SheetEntry} from "../../tools/web/shared/types.js" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { browserSuite, button, DESKTOP, eventually, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { begin, confirmWith, seeQuestion } from "./learner.js";

const BANK = readFileSync(new URL("../fixtures/sittings/kinds.json", import.meta.url), "utf8");
const SIZES = ["byte", "kilobyte", "megabyte", "gigabyte"];

/** @param {Scene} scene */
async function arriveAtKinds({ page, server }, questions = BANK) {
  await server.load({ questions, blueprint: "questions = 7\npart_marks = true\n" });
  await server.call("POST", "exams/default/calibrations", {});
  await page.goto(await server.link("Ana"));
  await seeHeading(page, "Hello, Ana");
}

/**
 * Each domain has one question.
 * @type {(scene: Scene, domain: string) => Promise<void>}
 */
async function practise({ page, server }, domain) {
  // Going home from home would draw it again, and the choice could be made on the old drawing.
  if (new URL(page.url()).hash) {
    await page.goto(`${server.url}/#/`);
  }
  await page.getByLabel("What to practise").selectOption({ label: domain });
  await begin(page, "practice");
}

/** @type {(scene: Scene, item: string) => Promise<SheetEntry>} */
const entryOf = async ({ server }, item) =>
  (await server.session()).sheet.find((/** @type {SheetEntry} */ entry) => entry.item === item);

/** @type {(scene: Scene, item: string) => Promise<number>} */
async function goTo(scene, item) {
  const { position } = await entryOf(scene, item);
  await button(scene.page, "Review").click();
  await seeHeading(scene.page, "Review your answers");
  await button(scene.page, new RegExp(`^Question ${position},`)).click();
  await seeQuestion(scene.page, position);
  return position;
}

/** @param {Page} page */
const rows = (page) => page.locator(".order .rich").allTextContents();

browserSuite("questions with parts", (test) => {
  for (const [screen, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    /** @param {Locator} control */
    const use = (control) => (device === PHONE ? control.tap() : control.press("Space"));
    /** @param {Page} page */
    const check = (page) => (device === PHONE ? button(page, "Check answer").tap() : page.keyboard.press("Enter"));

    test(`typed answers on a ${screen} are corrected if refused, and marked part by part`, device, async (scene) => {
      const { page, server } = scene;
      await arriveAtKinds(scene);
      await practise(scene, "number");
      const number = page.getByLabel("Your answer, as a number");
      assert.equal(await number.getAttribute("inputmode"), "decimal");
      await check(page);
      await seeText(page, "Give an answer first.");
      await number.fill("about 3");
      await check(page);
      await seeText(page.getByRole("alert"), "takes a number without a unit");
      assert.equal(await page.locator(":focus").getAttribute("aria-invalid"), "true");
      await inspect(page, "number-refused");
      await number.fill("3,14");
      await (device === PHONE ? button(page, "Change the sign").tap() : number.fill("-3,14"));
      await check(page);
      await seeHeading(page, "That's right");

      await practise(scene, "blanks");
      await page.keyboard.type("New Delhi");
      await page.reload();
      await seeQuestion(page, 1);
      assert.equal(await page.locator(".stem").getByLabel("Blank 1").inputValue(), "New Delhi");
      await page.getByLabel("Blank 1").press("Enter");
      assert.equal(await page.locator("select:focus").count(), 1, "Enter moves on to the empty part");
      await page.getByLabel("Blank 2").selectOption({ label: "Spain" });
      await inspect(page, "blanks");
      await use(button(page, "Check answer"));
      await seeHeading(page, "Leave 1 part empty?");
      await confirmWith(page, "Send as it is");
      await seeHeading(page, "Partly right (1 of 3)");
      assert.deepEqual(await page.locator(".marked-parts .mark").allTextContents(), ["Right", "Wrong", "Not answered"]);
      assert.deepEqual(await page.locator(".answers dd").allTextContents(), ["New Delhi", "Spain", "India", "4"]);
      await inspect(page, "blanks-feedback");
      await button(page, "See results").click();
      await seeText(page, "1 of 3 points (33%)");
      await link(page, "Full report and study plan").click();
      await seeText(page, "Partly right: 1 of 3 marks");
      await inspect(page, "parts-report");
      assert.equal(await server.responseCount(), 2);
    });

    test(`choices on a ${screen} are ordered, matched and judged`, device, async (scene) => {
      const { page } = scene;
      await arriveAtKinds(scene);
      await practise(scene, "ordering");
      await check(page);
      await seeText(page, "Move the rows, or keep this order.");
      const [first] = await rows(page);
      await use(button(page, `Move down: ${first}`));
      await seeText(page.locator("[aria-live]"), `${first}: now in place 2 of 4`);
      for (const [place, size] of SIZES.entries()) {
        const up = button(page, `Move up: ${size}`);
        await up.focus();
        for (let at = (await rows(page)).indexOf(size); at > place; at -= 1) {
          await (device === PHONE ? up.tap() : page.keyboard.press("ArrowUp"));
          await eventually(async () => (await rows(page)).indexOf(size), at - 1);
        }
      }
      await page.reload();
      await seeQuestion(page, 1);
      assert.deepEqual(await rows(page), SIZES);
      await inspect(page, "ordering");
      await check(page);
      await seeHeading(page, "That's right");

      await practise(scene, "matching");
      await page.getByLabel("France").selectOption({ label: "Paris" });
      await page.getByLabel("Italy").press("o");
      await inspect(page, "matching");
      await use(button(page, "Check answer"));
      await seeHeading(page, "Partly right (1 of 2)");
      assert.deepEqual(await page.locator(".answers dd").allTextContents(), ["Paris", "Oslo", "Rome"]);

      await practise(scene, "statements");
      await use(page.getByRole("group", { name: "Ice floats" }).getByRole("radio").first());
      await use(page.getByRole("group", { name: "Seven is even" }).getByRole("radio").last());
      await inspect(page, "statements");
      await check(page);
      await seeHeading(page, "That's right");
    });
  }

  test("a mock saves typing, and a refused answer holds up no other write", DESKTOP, async (scene) => {
    const { page } = scene;
    await arriveAtKinds(scene);
    await begin(page, "mock exam");
    await goTo(scene, "text");
    await Promise.all([page.waitForResponse("**/answers"), page.keyboard.type("a 1 ")]);
    await page.keyboard.type("b");
    await goTo(scene, "ordering");
    assert.deepEqual((await entryOf(scene, "text")).parts, ["a 1 b"]);
    await button(page, "Keep this order").click();
    await goTo(scene, "text");
    assert.deepEqual((await entryOf(scene, "ordering")).parts, ["A", "B", "C", "D"]);
    await button(page, "Clear my answer").click();
    assert.equal(await page.getByLabel("Your answer").inputValue(), "");

    const position = await goTo(scene, "number");
    assert.equal((await entryOf(scene, "text")).answered, false);
    await page.keyboard.type("pi\n");
    await seeText(page.getByRole("alert"), "takes a number");
    await Promise.all([page.waitForResponse("**/flags/*"), button(page, "Flag").click()]);
    assert.equal((await entryOf(scene, "number")).flagged, true);
    await page.reload();
    await seeText(page.getByRole("alert"), 'but the answer is "pi"');
    await inspect(page, "mock-refused");
    await button(page, "Review").click();
    await button(page, "Submit exam").click();
    await seeText(page, `Your last change to question ${position} has not been saved.`);
    await confirmWith(page, "Keep going");
    await button(page, "Back").click();
    await seeQuestion(page, position);
    await page.getByLabel("Your answer").fill("-3.14");
    await goTo(scene, "choice");
    await page.keyboard.type("ab");
    await button(page, "Review").click();
    await seeText(page, "3 answered · 4 to go · 1 flagged");
    await button(page, "Submit exam").click();
    await confirmWith(page, "Submit");
    await seeText(page, /^[2-6] of 15 points/);
    await seeText(page, "Partly right (1 of 2)");
    assert.deepEqual((await entryOf(scene, "number")).parts, ["-3.14"]);
    await inspect(page, "parts-results");
  });

  test("parts given offline outlast the tab, also when one of the writes is refused", PHONE, async (scene) => {
    const { page, context, server } = scene;
    await arriveAtKinds(scene);
    await begin(page, "mock exam");
    await goTo(scene, "blanks");
    await context.setOffline(true);
    await page.getByLabel("Blank 3").fill("four");
    await page.getByLabel("Blank 2").selectOption({ label: "India" });
    await page.getByLabel("Blank 3").fill("4");
    await page.getByLabel("Blank 1").fill("Agra");
    await button(page, "Review").tap();
    await seeText(page, "1 answered");
    await page.close();
    await context.setOffline(false);

    const later = await context.newPage();
    await later.goto(server.url);
    await link(later, "Continue").tap();
    assert.equal(await later.getByLabel("Blank 1").inputValue(), "Agra");
    assert.deepEqual((await entryOf(scene, "blanks")).parts, ["Agra", "A", "4"]);
  });

  test("choices too long for a list are spelt out", PHONE, async (scene) => {
    const { page } = scene;
    const long = "runs once the page and all its pictures have finished loading";
    const blanks = [{ choices: [long, "does nothing"], answer: long }];
    const pairs = [
      ["onload", long],
      ["void", "does nothing"],
    ];
    const questions = [
      { id: "m", domain: "matching", type: "matching", question: "What does each do?", pairs },
      { id: "b", domain: "blanks", type: "blanks", question: "The handler [[1]].", blanks },
    ];
    await arriveAtKinds(scene, JSON.stringify(questions));
    await practise(scene, "matching");
    await seeText(page.getByRole("list", { name: "Choices" }), long);
    await inspect(page, "matching-long");
    await practise(scene, "blanks");
    await page.getByRole("group", { name: "Blank 1" }).getByText(long).tap();
    await button(page, "Check answer").tap();
    await seeHeading(page, "That's right");
  });

  test("the owner's form keeps and changes part marks", DESKTOP, async ({ page, server }) => {
    const partMarks = async () => (await server.call("GET", "exams/default")).blueprint.part_marks;
    const save = () => Promise.all([page.waitForResponse("**/imports?*"), button(page, "Save").click()]);
    await server.load({ questions: BANK, blueprint: "questions = 7\npart_marks = true\n" });
    await page.goto(server.ownerLink);
    await save();
    assert.equal(await partMarks(), true);
    await page.reload();
    await page.getByLabel("Give a mark for each right option").uncheck();
    await save();
    assert.equal(await partMarks(), false);
  });
});
