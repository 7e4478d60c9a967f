// Runs tests in a browser, against a server of their own. With $OGIVE_SCREENSHOTS, saves every inspected view there.

/** @import {BrowserContext, BrowserContextOptions, Locator, Page} from "playwright-core" */
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import axe from "axe-core";

import { launchChromium } from "./launch.js";
import { Server } from "./server.js";

export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** Only a failing test waits this long, so it can be far more than a slow machine needs. */
const PATIENCE_MS = 60_000;

/**
 * Collects what no page may ever do: throw, break its security policy, open an alert or reach for another origin.
 * @param {BrowserContext} context
 * @param {Server} server
 */
function watchForFaults(context, server) {
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (failure) => faults.push(String(failure.error().stack)));
  context.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource")) {
      faults.push(message.text());
    }
  });
  context.on("dialog", (dialog) => {
    faults.push(`a script opened a dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  context.on("request", (request) => {
    if (/^http/.test(request.url()) && ![server.url, ...server.sites.keys()].includes(new URL(request.url()).origin)) {
      faults.push(`a request left the server: ${request.url()}`);
    }
  });
  return faults;
}

/** @typedef {{page: Page, context: BrowserContext, server: Server}} Scene A new browser profile and an empty server. */
/** @typedef {(name: string, device: BrowserContextOptions, body: (scene: Scene) => Promise<void>) => void} BrowserTest */

/**
 * @param {string} title
 * @param {(test: BrowserTest) => void} declareTests
 */
export function browserSuite(title, declareTests, launch = launchChromium) {
  describe(title, () => {
    /** @type {import("playwright-core").Browser} */
    let browser;
    before(async () => {
      browser = await launch();
    });
    after(() => browser?.close());
    declareTests((name, device, body) => {
      it(name, async () => {
        const server = new Server();
        const context = await browser.newContext({ ...device, locale: "en-GB" });
        context.setDefaultTimeout(PATIENCE_MS);
        const faults = watchForFaults(context, server);
        try {
          await server.start();
          await body({ page: await context.newPage(), context, server });
        } finally {
          await context.close();
          await server.close();
          assert.deepEqual(faults, []);
        }
      });
    });
  });
}

/**
 * @param {Page} page
 * @param {import("axe-core").RunOptions} options
 */
async function axeViolations(page, options) {
  const { violations } = await page.evaluate(
    (settings) => /** @type {typeof axe} */ (Reflect.get(window, "axe")).run(settings),
    { ...options, preload: false, resultTypes: /** @type {"violations"[]} */ (["violations"]) },
  );
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/**
 * The view must fit the screen's width and pass axe-core: every rule in light colours, and contrast again in dark.
 * @param {Page} page
 * @param {string} name
 */
export async function inspect(page, name) {
  await page.locator(".loading, main[aria-busy], .maths[aria-busy]").first().waitFor({ state: "detached" });
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(axe.source);
  }
  const width = page.viewportSize()?.width;
  /** @type {["dark" | "light", import("axe-core").RunOptions][]} */
  const passes = [
    ["dark", { runOnly: ["color-contrast"] }],
    ["light", { rules: { "target-size": { enabled: true } } }],
  ];
  for (const [colorScheme, options] of passes) {
    await page.emulateMedia({ colorScheme });
    // To take one in Firefox, Playwright adds a style that the page's security policy forbids.
    if (process.env.OGIVE_SCREENSHOTS && page.context().browser()?.browserType().name() === "chromium") {
      const path = join(process.env.OGIVE_SCREENSHOTS, `${name}-${width}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true });
    }
    assert.deepEqual(await axeViolations(page, options), [], `${name}, ${colorScheme}`);
  }
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= (width ?? 0), `${name} is too wide`);
}

/** @type {(scope: Page | Locator, name: string | RegExp) => Locator} */
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** @type {(scope: Page | Locator, name: string | RegExp) => Locator} */
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const seeHeading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

/** @type {(scope: Page | Locator, text: string | RegExp) => Promise<void>} */
export const seeText = (scope, text) => scope.getByText(text).first().waitFor();

/**
 * Reads until the value is as expected. A tap, unlike a click, may return before the page has heard of it.
 * @param {() => Promise<unknown>} read
 * @param {unknown} expected
 */
export async function eventually(read, expected) {
  const end = Date.now() + PATIENCE_MS;
  let value = await read();
  while (!isDeepStrictEqual(value, expected) && Date.now() < end) {
    await pause(25);
    value = await read();
  }
  assert.deepEqual(value, expected);
}
