// Links that work, links that do not, and text that must stay text.

import assert from "node:assert/strict";

import { csv, examFiles, QUESTION_COLUMNS } from "./bank.js";
import { browserSuite, button, DESKTOP, eventually, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, begin, confirmWith, pick, seeQuestion } from "./learner.js";

const HOSTILE = `<img src=x onerror=alert(1)><script>alert(2)</script>"'&amp;`;
const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=";

browserSuite("links and text", (test) => {
  test("the page asks for a link, tells links apart and forgets one on signing out", PHONE, async (scene) => {
    const { page, server } = scene;
    await server.load({ questions: examFiles().questions });
    await page.goto(server.url);
    await seeHeading(page, "Open your link to begin");
    await inspect(page, "no-link");
    await page.getByLabel("Your link").fill(await server.link("Ana"));
    await button(page, "Open").tap();
    await seeText(page, "This exam is still being set up.");
    await page.goto(await server.link("Ben"));
    await seeHeading(page, "Hello, Ben");
    await page.goto(`${server.url}/#/session/999`);
    await seeText(page, "You have no such session.");
    await button(page, "Sign out").tap();
    await seeHeading(page, "Open your link to begin");
    assert.equal(await page.evaluate(() => localStorage.length), 0);
    await page.goto(`${server.url}/#token=${server.ownerToken}`);
    await seeHeading(page, "Overview");
    const secondTab = await scene.context.newPage();
    await secondTab.goto(`${server.url}/owner`);
    await seeHeading(secondTab, "Overview");
  });

  test("the links that the demo prints work at once", DESKTOP, async ({ page, server }) => {
    await server.kill();
    const links = await server.start(["demo", "--serve"]);
    await page.goto(links.learner_link);
    await begin(page, "adaptive exam");
    await page.goto(links.owner_link);
    await link(page, "Questions").click();
    await button(page, "Next").click();
    await seeText(page, "51–100 of 150");
  });

  test("a revoked link stops, and an answer that it could not send waits for the next", DESKTOP, async (scene) => {
    const { page, context, server } = scene;
    await arrive(scene);
    await begin(page, "adaptive exam");
    const owner = await context.newPage();
    await owner.goto(server.ownerLink);
    await link(owner, "Links").click();
    await button(owner, "Revoke the link for Ana").click();
    await confirmWith(owner, "Revoke");
    await seeText(owner, "Revoked");
    await pick(page, "right");
    await page.keyboard.press("Enter");
    await seeText(page, "ask for a new link");
    await page.reload();
    await seeHeading(page, "This link no longer works");
    await page.goto(await server.link("Ana"));
    await link(page, "Continue").click();
    await seeQuestion(page, 2);
  });

  test("only code and embedded images become markup, whatever a question or a name holds", PHONE, async (scene) => {
    const { page, server } = scene;
    const code = `if (a < b) {\n\n    ${HOSTILE} \`as is\`\n}`;
    const remote = `![far](${server.url}/far.png)`;
    const text = `${HOSTILE} \`a<b\` ![dot](${PIXEL}) ${remote}\n\`\`\`js\n${code}\n\`\`\`\n${"long".repeat(60)}`;
    const id = "<b>/q?#1";
    const question = [id, text, `Sound ${HOSTILE}`, "=1+1", "", "", "A", HOSTILE, HOSTILE, HOSTILE];
    await server.load({ questions: csv([QUESTION_COLUMNS, question]), parameters: `item,a,b\n${id},1,0\n` });
    /** @param {string} expected */
    const staysText = async (expected = HOSTILE) => {
      await seeText(page.locator("main :not(option)").filter({ visible: true }), expected);
      assert.equal(await page.locator("main :is(script, b, [onerror], img:not([alt=dot]))").count(), 0);
    };

    await page.goto(await server.link(HOSTILE));
    await staysText(`Hello, ${HOSTILE}`);
    await begin(page, "mock exam");
    await staysText(remote);
    assert.deepEqual(await page.locator(".stem code").allTextContents(), ["a<b", code]);
    await eventually(() => page.getByAltText("dot").evaluate((image) => Reflect.get(image, "naturalWidth")), 1);
    await inspect(page, "hostile");
    await page.getByText("=1+1").tap();
    await button(page, "Flag").tap();
    await button(page, "Finish").tap();
    await button(page, "Submit exam").tap();
    await confirmWith(page, "Submit");
    await page.getByText("Report a problem").tap();
    await page.getByLabel("What is wrong?").fill(HOSTILE);
    await button(page, "Send report").tap();
    await seeText(page, "Thank you.");
    await staysText();
    assert.equal(await page.getByText("Flagged", { exact: true }).count(), 1);

    await page.goto(server.ownerLink);
    for (const section of ["Overview", "Questions", "Fix list", "Links", "Cohort"]) {
      await link(page, section).tap();
      await seeHeading(page, section);
      await staysText();
    }
    await link(page, HOSTILE).tap();
    await page.getByRole("heading", { level: 1, name: HOSTILE }).waitFor();
  });
});
