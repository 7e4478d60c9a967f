// The owner's name, logo and colour, and the sites that may show their questions.

/** @import {Brand, Exam, Page, SiteOrigin} from "../shared/types.js" */
import { json } from "../shared/api.js";
import { card, deferred, finePrint, muted, note, pageHeading } from "../shared/blocks.js";
import { button, checkField, confirmed, field, form, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { ROOT } from "../shared/http.js";
import { notify } from "../shared/notices.js";

const USUAL_COLOUR = "#3446c4";

/** @param {Brand} brand */
function brandCard(brand) {
  const name = el("input", { maxlength: 80, value: brand.name, placeholder: "Acme Academy" });
  const colour = el("input", { type: "color", value: brand.colour ?? USUAL_COLOUR });
  const logo = el("input", { type: "file", accept: ".png,.jpg,.jpeg,.gif,.webp,.svg" });
  const dropLogo = el("input", { type: "checkbox" });
  const save = async () => {
    const file = logo.files?.[0];
    if (file) {
      await json("PUT", "v1/brand/logo", { file, query: { file: file.name } });
    } else if (dropLogo.checked) {
      await json("DELETE", "v1/brand/logo");
    }
    const chosen = colour.value === USUAL_COLOUR ? "" : colour.value;
    await json("PUT", "v1/brand", { json: { name: name.value, colour: chosen } });
    location.reload(); // The server puts them on the page.
  };
  const usual = brand.colour && button("Use the usual blue", () => (colour.value = USUAL_COLOUR));
  return card(
    "Your name, logo and colour",
    muted("They appear on this page, on your learners' page, on reports and on printed forms, for all your exams."),
    form(
      save,
      field("Name", name),
      field("Colour", colour, "It is made darker or lighter where text would otherwise be hard to read."),
      usual,
      field("Logo", logo, "A PNG, JPEG, GIF, WebP or SVG picture of up to 256 KiB. It is shown small, on white."),
      brand.logo && checkField("Remove the present logo", dropLogo),
      submitButton("Save"),
    ),
  );
}

async function sitesCard() {
  const list = el("div");
  const row = (/** @type {SiteOrigin} */ { id, origin }) => {
    const remove = async () => {
      const text = "Its pages will stop showing your questions. What its visitors have answered is kept.";
      if (await confirmed({ title: `Remove ${origin}?`, text, yes: "Remove" })) {
        await json("DELETE", `v1/origins/${id}`);
        await refresh();
        notify(`${origin} has been removed.`);
      }
    };
    const removal = button("Remove", remove, { class: "quiet", "aria-label": `Remove ${origin}` });
    return el("li", { class: "line" }, el("p", {}, origin), removal);
  };
  const refresh = async () => {
    /** @type {Page<SiteOrigin>} */
    const { results } = await json("GET", "v1/origins", { query: { limit: 10000 } });
    fill(list, results.length > 0 ? el("ul", { class: "rows" }, results.map(row)) : note("neutral", "None added yet."));
  };
  const address = el("input", { required: true, inputmode: "url", autocapitalize: "none", spellcheck: "false" });
  const add = async () => {
    const { origin } = await json("POST", "v1/origins", { json: { origin: address.value } });
    address.value = "";
    await refresh();
    notify(`${origin} may now show your questions.`);
  };
  await refresh();
  const hint = "Such as https://example.com. With and without “www.” count as two sites.";
  return card(
    "Sites that may show your questions",
    muted("Other sites get a short message instead, unless the server was started with their address."),
    list,
    form(add, field("Site's address", address, hint), submitButton("Allow site")),
  );
}

/** @param {Exam} exam */
function snippetCard({ exam }) {
  const name = exam.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const lines = [
    `<script src="${new URL("embed.js", ROOT)}" data-exam="${name}"></script>`,
    "<ogive-question></ogive-question>",
    '<ogive-quiz length="10"></ogive-quiz>',
    "<ogive-readiness></ogive-readiness>",
  ];
  const snippet = el("textarea", { readonly: true, rows: 6, spellcheck: "false" }, lines.join("\n"));
  return card(
    "Put this exam on a site",
    muted(
      "These lines show one question, a quiz and the visitor's chance of passing, in the site's colours and fonts.",
    ),
    field("Paste into a page of an allowed site", snippet),
    finePrint(
      "Visitors can answer without signing in once you turn guests on, under Links. For those who are signed in, the " +
        "site's developer will find the steps in the manual, under “Putting ogive inside your site”.",
    ),
  );
}

/** @param {Exam} exam */
export const siteView = (exam) => [
  pageHeading("Site", "Make these pages your own, and put your questions on your own website."),
  deferred(json("GET", "v1/brand").then(brandCard)),
  deferred(sitesCard()),
  snippetCard(exam),
];
