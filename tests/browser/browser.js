// Runs tests in Chromium: $OGIVE_CHROMIUM, or the one on PATH. With $OGIVE_SCREENSHOTS, saves every inspected view there.

/** @import {BrowserContext, BrowserContextOptions, Locator, Page} from "playwright-core" */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, describe, it } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { Server } from "./server.js";

export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

function chromiumPath() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.OGIVE_CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  assert.ok(path, "these tests need chromium on PATH, or its path in $OGIVE_CHROMIUM");
  return path;
}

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
    if (/^http/.test(request.url()) && new URL(request.url()).origin !== server.url) {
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
export function browserSuite(title, declareTests) {
  describe(title, () => {
    /** @type {import("playwright-core").Browser} */
    let browser;
    before(async () => {
      const args = ["--disable-gpu", "--disable-quic", "--disable-sync"];
      browser = await chromium.launch({ executablePath: chromiumPath(), args });
    });
    after(() => browser?.close());
    declareTests((name, device, body) => {
      it(name, async () => {
        const server = new Server();
        const context = await browser.newContext({ ...device, locale: "en-GB" });
        context.setDefaultTimeout(20_000);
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
  await page.locator(".loading").first().waitFor({ state: "detached" });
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
    if (process.env.OGIVE_SCREENSHOTS) {
      const path = join(process.env.OGIVE_SCREENSHOTS, `${name}-${width}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true });
    }
    assert.deepEqual(await axeViolations(page, options), [], `${name}, ${colorScheme}`);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, `${name} is too wide`);
}

/** @type {(scope: Page | Locator, name: string | RegExp) => Locator} */
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** @type {(scope: Page | Locator, name: string | RegExp) => Locator} */
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const seeHeading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

/** @type {(scope: Page | Locator, text: string | RegExp) => Promise<void>} */
export const seeText = (scope, text) => scope.getByText(text).first().waitFor();
