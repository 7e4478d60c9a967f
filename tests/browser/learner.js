// What a learner does on their page, on the bank of bank.js.

/** @import {Page} from "playwright-core" */
/** @import {Scene} from "./browser.js" */
import { examFiles } from "./bank.js";
import { button, eventually, seeHeading } from "./browser.js";

/**
 * Opens Ana's link to a calibrated exam.
 * @param {Scene} scene
 */
export async function arrive({ page, server }, files = examFiles()) {
  await server.load(files);
  await page.goto(await server.link("Ana"));
  await seeHeading(page, "Hello, Ana");
}

/** @type {(page: Page, position: number) => Promise<void>} */
export const seeQuestion = (page, position) => seeHeading(page, new RegExp(`^Question ${position} of`));

/** @type {(page: Page, mode: "adaptive exam" | "mock exam" | "practice") => Promise<void>} */
export async function begin(page, mode) {
  await button(page, `Start ${mode}`).click();
  await seeQuestion(page, 1);
}

/** @type {(page: Page, text: string) => Promise<void>} */
async function tapOption(page, text) {
  const option = page.locator("label.option", { hasText: text });
  const unticks = (await option.locator("[type=checkbox]:checked").count()) > 0;
  await option.tap();
  await eventually(() => option.locator("input").isChecked(), !unticks);
}

/**
 * Picks a right or a wrong answer: by touch on a phone, and by letter keys otherwise.
 * @param {Page} page
 * @param {"right" | "wrong"} outcome
 * @returns {Promise<string[]>} The letters picked.
 */
export async function pick(page, outcome) {
  await page.locator("label.option").first().waitFor();
  const options = await page.locator("label.option").allTextContents();
  const needed = options.filter((text) => text.includes("Sound")).length;
  const picks = options.filter((text) => text.includes("Sound") === (outcome === "right")).slice(0, needed);
  const touch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  for (const text of picks) {
    await (touch ? tapOption(page, text) : page.keyboard.press(text[0].toLowerCase()));
  }
  return picks.map((text) => text[0]);
}

/** @param {Page} page */
export function picked(page) {
  return page.locator(".option :checked").evaluateAll((inputs) => inputs.map((input) => input.getAttribute("value")));
}

/** @type {(page: Page, label: string) => Promise<void>} */
export const confirmWith = (page, label) => button(page.getByRole("dialog"), label).click();
