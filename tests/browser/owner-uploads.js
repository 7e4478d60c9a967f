// Uploading as the owner does it.

/** @import {Page} from "playwright-core" */
import { button, seeHeading } from "./browser.js";

/** @type {(page: Page, name: string, content: string) => Promise<void>} */
export async function preview(page, name, content) {
  await page.locator("[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
  await button(page, "Upload").click();
}

/** @type {(page: Page, name: string, content: string) => Promise<void>} */
export async function upload(page, name, content) {
  await preview(page, name, content);
  await button(page, "Import").click();
  await seeHeading(page, "Import");
}
