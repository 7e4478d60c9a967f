// The elements of /embed.js on other origins, the owner's Site section, and the switcher. The questions are
// model-written.

/** @import {Locator, Page} from "playwright-core" */
/** @import {Server} from "./server.js" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { examFiles } from "./bank.js";
import { browserSuite, button, DESKTOP, eventually, inspect, link, PHONE, seeHeading, seeText } from "./browser.js";
import { begin, picked, seeQuestion } from "./learner.js";
import { exampleSite, strictSite } from "./site.js";
import { WIDE_QUESTION } from "./wide-question.js";

const KINDS = readFileSync(new URL("../fixtures/sittings/kinds.json", import.meta.url), "utf8");
const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><circle cx="1" cy=".5" r=".5" fill="teal"/></svg>';
const RUDE_STYLES = `html { font-size: 62.5%; } body { background: #101828; color: #e4e7ec; font: 16px Courier; }
  main { text-align: center; text-transform: uppercase; letter-spacing: .2em; line-height: 3; } a { color: #2b3a67; }
  label, .card, .option, fieldset, dialog { display: none !important; } .light { background: white; color: black; }`;

/** @type {(server: Server, exam?: string) => Promise<string[]>} Those who have had a session there. */
async function sitters(server, exam = "default") {
  return server.sql(`SELECT DISTINCT l.name FROM sessions s JOIN learners l ON l.id = s.learner_id
    JOIN exams e ON e.id = l.exam_id WHERE e.name = '${exam}' ORDER BY 1`);
}

/** @param {Locator} element */
async function answerRightly(element) {
  await button(element, "Check answer").waitFor();
  for (const option of await element.locator("label.option", { hasText: "Sound" }).all()) {
    await option.click();
  }
  await button(element, "Check answer").click();
  await seeText(element, "That's right");
}

/** @type {(element: Locator, property: string) => Promise<string>} */
const styleOf = (element, property) =>
  element.first().evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), property);

/** @type {(page: Page, name: string, attributes: Record<string, string>) => Promise<void>} */
const addElement = (page, name, attributes) =>
  page.locator("main").evaluate(
    (main, made) => {
      const element = document.createElement(made.name);
      Object.entries(made.attributes).forEach(([key, value]) => element.setAttribute(key, value));
      main.querySelector("h1")?.after(element);
    },
    { name, attributes },
  );

browserSuite("ogive inside a site", (test) => {
  test("on the example site a guest answers, signs up, and has both exams", DESKTOP, async ({ page, server }) => {
    const votes = Array.from({ length: 15 }, (_, index) => `q${index},A,6\nq${index},B,6\n`);
    await server.load({ ...examFiles(), votes: `item,answer,votes\n${votes.filter((_, at) => at % 3 < 2).join("")}` });
    await server.load(examFiles({ size: 6 }), "Storage");
    const site = await exampleSite(server, ["default", "Storage"]);
    const [question, quiz, badge] = ["question", "quiz", "readiness"].map((name) =>
      page.locator(`ogive-${name}`).first(),
    );
    await page.goto(site);
    await seeText(question, `This site, ${site}, is not allowed`);
    assert.equal(await button(page, /^Start/).count(), 0);

    await server.call("POST", "origins", { origin: site });
    await page.reload();
    await seeText(question, "Please sign in to answer.");
    for (const exam of ["default", "Storage"]) {
      await server.call("PUT", `exams/${exam}/guests`, { enabled: true });
    }
    await question.evaluate((element) => element.setAttribute("item", "q0"));
    await seeText(badge, "Answer some questions");
    await seeText(question, "Riddle 0?");
    await answerRightly(question);
    await seeText(question, "The community's shares rest on 12 votes.");
    await seeText(badge, "You have given 1 answer");
    assert.equal(await page.getByText(/Bookmark|Report a problem/).count(), 0);
    await button(quiz, "Start practice").click();
    await answerRightly(quiz);
    await button(quiz, "Next question").click();
    await seeQuestion(page, 2);
    await inspect(page, "embed-answered");
    assert.deepEqual([page.url(), await page.title()], [`${site}/`, "Practise · Exam Corner"]);

    await link(page, "Storage").click();
    await answerRightly(question);
    await link(page, "default").click();
    await seeQuestion(page, 2);
    assert.match((await sitters(server)).join(), /^guest-[^,]+$/);
    await page.getByLabel("Your name").fill("Ana");
    await button(page, "Sign up").click();
    await button(page, "Sign out Ana").waitFor();
    await seeQuestion(page, 2);
    const accounts = await sitters(server);
    assert.match(accounts.join(), /^account-[^,]+$/);
    assert.deepEqual(await sitters(server, "Storage"), accounts);
    await button(quiz, "Finish early").click();
    await button(quiz.getByRole("dialog"), "Finish").click();
    await seeText(quiz, "1 of 1 right");
    await inspect(page, "embed-results");
    const [report] = await Promise.all([page.context().waitForEvent("page"), link(quiz, /^Full report/).click()]);
    await seeText(report, "Made with ogive");
    assert.doesNotMatch(report.url(), /token/);

    await link(page, "Activity").click();
    await seeText(page, "default: Somebody finished a session with 1 answered.");
    await page.reload();
    assert.equal(await page.getByText("finished a session").count(), 3, "the guest's two and the quiz, each once");
    await link(page, "Study plan").click();
    await seeHeading(page, "Hello, Ana");
    assert.deepEqual(await page.getByLabel("Exam", { exact: true }).locator("option").allTextContents(), [
      "default",
      "Storage",
    ]);
  });

  test("every kind of question works under a site's rude styles and strict policy", PHONE, async ({ page, server }) => {
    const maths = {
      id: "maths",
      question: String.raw`Is $\vec{F}=\sqrt{2gh}$?`,
      text_format: "markdown",
      options: ["So", "No"],
      answer: "A",
    };
    await server.load({ questions: KINDS });
    await server.load({ questions: JSON.stringify([maths, { id: "wide", ...WIDE_QUESTION }]) });
    await server.call("POST", "exams/default/calibrations", {});
    const [ana, bo] = (await server.call("POST", "exams/default/links", { learners: ["Ana", "Bo"] })).results;
    const head = `<script type="module" src="${server.url}/embed.js" data-token="${ana.token}"></script>`;
    const main = '<ogive-question item="maths" id="maths"></ogive-question><input aria-label="Search" autofocus>';
    await page.addInitScript(() =>
      Object.assign(window, { katex: "the site's", define: Object.assign(() => {}, { amd: true }) }),
    );
    await page.goto(`${await strictSite(server, { head, main, css: RUDE_STYLES })}/#/theirs`);
    const stem = page.locator("#maths .stem");
    await stem.locator(".katex").waitFor();
    const fonts = () => page.evaluate(() => [...document.fonts].map(({ family, status }) => `${family} ${status}`));
    await eventually(async () => (await fonts()).includes("ogive_KaTeX_Math loaded"), true);
    const looks = ["font-family", "font-size", "color", "text-transform", "letter-spacing"].map((name) =>
      styleOf(stem, name),
    );
    assert.deepEqual(await Promise.all(looks), ["Courier", "17px", "rgb(228, 231, 236)", "none", "normal"]);
    const untouched = () => [
      Reflect.get(window, "katex"),
      document.activeElement?.localName,
      document.styleSheets.length,
      document.body.childElementCount,
    ];
    assert.deepEqual(await page.evaluate(untouched), ["the site's", "input", 1, 1]);

    for (const domain of ["number", "blanks", "matching", "statements", "Networks", "ordering"]) {
      await addElement(page, "ogive-question", { domain, id: domain });
      await button(page.locator(`#${domain}`), "Check answer").waitFor();
    }
    await inspect(page, "embed-kinds");
    await page.evaluate(() => addEventListener("keydown", (event) => (document.title = event.key)));
    const rows = page.locator("#ordering .order .rich");
    const [first] = await rows.allTextContents();
    await button(page, `Move down: ${first}`).press("ArrowDown");
    assert.equal(await rows.nth(1).textContent(), first);
    await button(page.locator("#number"), "Check answer").click();
    await seeText(page.locator("#number"), "Give an answer first.");
    await page.getByLabel("Your answer, as a number").fill("-3.14");
    await page.keyboard.press("Enter");
    await page.locator("#number h1:focus", { hasText: "That's right" }).waitFor();
    await button(page.locator("#Networks .stem"), "Enlarge: A network").click();
    await button(page.getByRole("dialog"), "Close").click();
    assert.deepEqual([await page.title(), new URL(page.url()).hash], ["The site", "#/theirs"]);

    await page.evaluate(() => document.querySelectorAll("ogive-question:not(#number)").forEach((one) => one.remove()));
    await page.locator("#number").evaluate((element) => element.parentElement?.append(element));
    await page.locator("body").evaluate((body) => body.classList.add("light"));
    await eventually(() => styleOf(page.locator("#number .card"), "background-color"), "rgb(255, 255, 255)");
    await seeText(page.locator("#number"), "That's right");
    await addElement(page, "ogive-readiness", { id: "ana" });
    await addElement(page, "ogive-readiness", { id: "bo", token: bo.token });
    await addElement(page, "ogive-quiz", { id: "owner", token: server.ownerToken });
    await addElement(page, "ogive-quiz", { id: "mock", token: bo.token, mode: "mock", length: "2", minutes: "9" });
    await seeText(page.locator("#bo"), "Answer some questions");
    await seeText(page.locator("#owner"), "must never be on a page");
    await begin(page, "mock exam");
    await inspect(page, "embed-mock");
    await server.call("DELETE", `tokens/${bo.id}`);
    await button(page, "Flag").click();
    await seeText(page.locator("#mock"), "Your sign-in has run out.");
  });

  test("a guest is made only when needed, once, and anew after expiry", PHONE, async ({ page, server }) => {
    await server.load(examFiles());
    await server.call("PUT", "exams/default/guests", { enabled: true });
    const head = `<script src="${server.url}/embed.js"></script>`.repeat(2);
    await page.goto(
      await strictSite(server, { head, main: "<ogive-readiness></ogive-readiness><ogive-quiz></ogive-quiz>" }),
    );
    await button(page, "Start practice").waitFor();
    await seeText(page, "Answer some questions");
    const guests = () => page.evaluate(() => Reflect.get(window, "ogive").guests());
    assert.deepEqual([await guests(), server.sql("SELECT count(*) FROM guests")], [[], ["0"]]);
    await Promise.all(["q0", "q1"].map((item) => addElement(page, "ogive-question", { item, id: item })));
    await answerRightly(page.locator("#q0"));
    const [guest, ...others] = await sitters(server);
    assert.deepEqual([await guests(), others], [[{ exam: "default", guest }], []]);

    server.sql("UPDATE guests SET expires_at = created_at");
    await begin(page, "practice");
    await button(page.locator("#q0"), "Check answer").waitFor();
    const [{ guest: renewed }] = await guests();
    // The server may have swept the expired one away by now.
    const newcomers = (await sitters(server)).filter((name) => name !== guest);
    assert.deepEqual(newcomers, [renewed]);
    assert.equal(await page.locator(".toast").count(), 0);

    await server.call("PUT", "exams/default/guests", { enabled: false });
    await page.reload();
    await seeText(page, "This exam takes no guests just now");
    assert.deepEqual(await guests(), [{ exam: "default", guest: renewed }], "they can still be merged, or come back");
  });

  test(
    "a question that was only looked at is kept up to date, and off the home page",
    PHONE,
    async ({ page, server }) => {
      await server.load({ ...examFiles(), blueprint: "kept_back = 0\n" });
      const [ana] = (await server.call("POST", "exams/default/links", { learners: ["Ana"] })).results;
      const head = `<script src="${server.url}/embed.js" data-token="${ana.token}"></script>`;
      const main = ["q0", "q1"].map((id) => `<ogive-question item="${id}" id="${id}"></ogive-question>`).join("");
      await page.goto(await strictSite(server, { head, main }));
      await seeText(page.locator("#q0"), "Riddle 0?");
      await seeText(page.locator("#q1"), "Riddle 1?");
      await server.call("PUT", "exams/default/items/q0", { text: "What is six times nine?", key: ["B"] });
      await server.call("POST", "exams/default/bulk-changes", { action: "retire", items: ["q1"] });
      for (let visit = 0; visit < 2; visit += 1) {
        await page.reload();
        await seeText(page.locator("#q0"), "What is six times nine?");
        await seeText(page.locator("#q1"), "This question cannot be shown");
      }
      assert.deepEqual(server.sql("SELECT count(*) FROM sessions WHERE finished_at IS NULL"), ["1"]);
      await page.goto(server.url + ana.link);
      await seeHeading(page, "Hello, Ana");
      assert.equal(await link(page, "Continue").count(), 0);
    },
  );

  test("a guest who meets a limit is told so at once", PHONE, async ({ page, server }) => {
    await server.load(examFiles());
    await server.call("PUT", "exams/default/guests", { enabled: true, questions_per_guest: 1 });
    const head = `<script src="${server.url}/embed.js"></script>`;
    await page.goto(await strictSite(server, { head, main: '<ogive-quiz length="5"></ogive-quiz>' }));
    await begin(page, "practice");
    await answerRightly(page.locator("ogive-quiz"));
    await button(page, /results/i).click();
    await seeText(page, "as a guest just now. Sign up to go on.");
    await inspect(page, "embed-guest-limit");

    await server.call("PUT", "exams/default/guests", { questions_per_guest: 9, questions_per_day: 1 });
    const [item] = server.sql("SELECT name FROM items WHERE id NOT IN (SELECT item_id FROM guest_questions)");
    let starts = 0;
    page.on("request", (request) => (starts += Number(request.method() === "POST")));
    await addElement(page, "ogive-question", { item });
    await seeText(page, "sign up, or try tomorrow");
    assert.equal(starts, 1);
  });

  test(
    "the owner's brand is on the pages, and each exam of a link keeps its own work",
    PHONE,
    async ({ page, server }) => {
      await server.load(examFiles());
      await server.load(examFiles(), "Storage & more");
      await page.goto(server.ownerLink);
      await link(page, "Site").click();
      await page.getByLabel("Site's address").fill("https://Example.com/");
      await button(page, "Allow site").click();
      await button(page, "Remove https://example.com").waitFor();
      await page.getByLabel("Name", { exact: true }).fill("Acme <Academy>");
      await page.getByLabel("Colour", { exact: true }).fill("#ffee00");
      await page
        .getByLabel("Logo", { exact: true })
        .setInputFiles({ name: "a.svg", mimeType: "", buffer: Buffer.from(LOGO) });
      await button(page, "Save").click();
      await page.getByLabel("Remove the present logo").waitFor();
      assert.equal(await page.title(), "Site · Acme <Academy>");
      await inspect(page, "site-section");
      await page.goto(`${server.url}/report?kind=bank&exam=default&reader=owner`);
      await seeText(page.locator("header"), "Acme <Academy>");
      assert.notEqual(await styleOf(page.locator("header .eyebrow"), "color"), "rgb(52, 70, 196)");
      await inspect(page, "branded-report");

      const wanted = { learners: ["Ana"], other_exams: ["Storage & more"] };
      await page.goto(server.url + (await server.call("POST", "exams/default/links", wanted)).results[0].link);
      await begin(page, "adaptive exam");
      await page.keyboard.press("b");
      await link(page, "Leave").click();
      const switchTo = async (/** @type {string} */ exam) => {
        await page.getByLabel("Exam", { exact: true }).selectOption(exam);
        await page.waitForURL((address) => address.searchParams.get("exam") === exam);
        await seeHeading(page, "Hello, Ana");
      };
      await switchTo("Storage & more");
      assert.equal(await link(page, "Continue").count(), 0);
      await inspect(page, "switcher");
      await begin(page, "adaptive exam");
      assert.deepEqual(await picked(page), []);
      await page.goto(server.url);
      await seeText(page.locator(".page-heading"), "Storage & more");
      await switchTo("default");
      await link(page, "Continue").click();
      await seeQuestion(page, 1);
      assert.deepEqual(await picked(page), ["B"]);
    },
  );
});
