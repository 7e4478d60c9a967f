// Marked-up questions on the pages. The questions are model-written.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";

import { csv } from "./bank.js";
import { browserSuite, button, DESKTOP, eventually, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { arrive, begin } from "./learner.js";

/** @param {string} content */
function svgAddress(content) {
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60">${content}</svg>`;
  return `data:image/svg+xml;base64,${Buffer.from(picture).toString("base64")}`;
}

const RAMP = svgAddress('<path d="M5 55H115V5Z" fill="teal"/>');
const TERMS = Array.from({ length: 30 }, (_, index) => `a_{${index}}`).join("+");
const TRIALS = [1, 2, 3, 4, 5, 6, 7, 8];
const RICH_STEM = String.raw`A 🛒 on the ramp has speed $v=\sqrt{2gh}$ under $\vec{F}$. Which is <u>not</u> **true**?

![A ramp](${RAMP})

I. The speed grows with $\frac{h}{2}$.
II. The mass ~~never~~ *hardly* matters, however long the ramp and however heavy the load.

| Trial | ${TRIALS.map((trial) => `Measurement${trial}`).join(" | ")} |
|${"---|".repeat(9)}
| $h^2$ | ${TRIALS.join(" | ")} |

$$\frac{${TERMS}}{30}$$

${"```"}python
if h > 0:
    v = (2 * g * h) ** 0.5
${"```"}`;

/**
 * An exam of one question, whose key is A.
 * @param {"plain" | "markdown"} format
 * @param {string[]} texts The stem, two options and the explanation.
 */
function examOf(format, ...texts) {
  const formats = ["text_format", "text_format_A", "text_format_B", "explanation_format"];
  return {
    questions: csv([
      ["id", "key", "question", "A", "B", "explanation", ...formats],
      ["q", "A", ...texts, ...formats.map(() => format)],
    ]),
    parameters: "item,a,b\nq,1,0\n",
    blueprint: "questions = 1\n",
  };
}

const RICH_EXAM = examOf("markdown", RICH_STEM, "I only, as $x^2$ shows", String.raw`$\int_0^1 x\,dx$`, "So $E=mgh$.");

/** @type {(page: Page) => Promise<void>} */
const seeTypeset = (page) => page.locator(".maths[aria-busy]").first().waitFor({ state: "detached" });

/** @param {Page} page */
function watchKatex(page) {
  /** @type {string[]} */
  const fetched = [];
  page.on("request", (request) => request.url().includes("/katex/") && fetched.push(request.url()));
  return fetched;
}

browserSuite("marked-up questions", (test) => {
  for (const [screen, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    test(`maths, a table, a list, code and a picture fit a ${screen}`, device, async (scene) => {
      const { page } = scene;
      await arrive(scene, RICH_EXAM);
      await begin(page, "practice");
      await seeTypeset(page);
      const stem = page.locator(".stem");
      assert.equal(await stem.locator(".katex").count(), 5);
      assert.deepEqual(await stem.locator("u, strong, s, em").allTextContents(), ["not", "true", "never", "hardly"]);
      await seeText(stem, "II. The mass");
      assert.deepEqual([await stem.locator("th").count(), await stem.locator("td").count()], [9, 9]);
      assert.equal(await stem.locator("code.block").textContent(), "if h > 0:\n    v = (2 * g * h) ** 0.5");
      assert.equal(await stem.getByAltText("A ramp").getAttribute("src"), RAMP);
      const fonts = () => page.evaluate(() => [...document.fonts].map(({ family, status }) => `${family} ${status}`));
      await eventually(async () => (await fonts()).includes("KaTeX_Math loaded"), true);
      await inspect(page, "markup-asked");

      await page.locator("label.option .maths").last().click();
      await button(page, "Check answer").click();
      await seeHeading(page, "Not quite: the answer is A");
      await page.locator(".note .katex").waitFor();
      await inspect(page, "markup-marked");
    });
  }

  test("the owner's list and editor show them, and a search ignores the marks", PHONE, async ({ page, server }) => {
    await server.load(RICH_EXAM);
    await page.goto(server.ownerLink);
    await link(page, "Questions").click();
    await page.getByRole("searchbox").fill("is not true");
    await seeText(page, "1 found");
    await page.locator(".line .katex").first().waitFor();
    assert.match((await page.locator(".line").first().textContent()) ?? "", /true\? \[A ramp\] I\. The speed/);
    await page.getByText("Question and key").click();
    await page.locator("details table").waitFor();
    await seeTypeset(page);
    await inspect(page, "markup-owner");
  });

  test("the reports show them without KaTeX", PHONE, async ({ page, server }) => {
    await server.load({ ...RICH_EXAM, responses: "learner,item,answer\nAna,q,B\n" });
    for (const [name, path] of Object.entries({ learner: "learners/Ana/report", bank: "reports/bank" })) {
      await page.goto("about:blank");
      await page.setContent(await server.report(path));
      if (name === "bank") {
        await button(page, "q").click();
      }
      await seeText(page.locator(".marked-up th"), "Measurement1");
      await seeText(page.locator(".options"), "I only, as x² shows");
      await inspect(page, `markup-${name}-report`);
    }
  });

  test("a plain text shows as typed, and KaTeX is not fetched", DESKTOP, async (scene) => {
    const texts = ["Is *.txt or *.md worth $5 to $10?\n1. <u>so</u>", "**yes**", "$x^2$"];
    const fetched = watchKatex(scene.page);
    await arrive(scene, examOf("plain", ...texts, ""));
    await begin(scene.page, "practice");
    assert.deepEqual(await scene.page.locator(".rich").allTextContents(), texts);
    assert.deepEqual(fetched, []);
  });

  test("a formula shows its source while KaTeX cannot be fetched, and a later one is typeset", PHONE, async (scene) => {
    const { page } = scene;
    await page.route("**/katex/*.js", (route) => route.abort());
    await arrive(scene, examOf("markdown", "What is $x^2$?", "this", "that", "It is $y$."));
    await begin(page, "practice");
    await seeTypeset(page);
    assert.equal(await page.locator(".stem code").textContent(), "x^2");
    await page.unrouteAll();
    await page.getByText("this").tap();
    await button(page, "Check answer").tap();
    await page.locator(".note .katex").waitFor();
  });

  test("scripts, links and runaway TeX in a question stay inert", PHONE, async (scene) => {
    const { page, server } = scene;
    const own = `${server.url}/healthz`;
    const stem = String.raw`**Look** \<script>alert(1)\</script> <script>alert(2)</script>

<img src="${own}" onerror="alert(3)"> [here](javascript:alert(4)) ![far](${own})

![Drawing](${svgAddress(`<script>alert(5)</script><image href="${own}"/>`)})

$\href{javascript:alert(6)}{x}$ $\includegraphics{${own}}$ $\htmlId{main}{y}$ $\rule{900em}{900em}$

$\def\a{\a\a}\a$ and $\frac{1}$`;
    /** @type {string[]} */
    const fetched = [];
    page.on("request", (request) => request.url() === own && fetched.push(own));
    await arrive(scene, examOf("markdown", stem, "this", "that", ""));
    await begin(page, "practice");
    await seeTypeset(page);
    const shown = page.locator(".stem");
    await seeText(shown, "<script>alert(1)</script>");
    assert.equal(await shown.locator("script, a, image, [id], [href], [onerror], img:not([src^='data:'])").count(), 0);
    await eventually(() => shown.getByAltText("Drawing").evaluate((picture) => picture.clientWidth), 120);
    assert.deepEqual(await shown.locator(".maths > code").allTextContents(), ["\\def\\a{\\a\\a}\\a", "\\frac{1}"]);
    assert.ok(await shown.evaluate((element) => element.clientHeight < 1000));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    assert.deepEqual(fetched, []);
  });
});
