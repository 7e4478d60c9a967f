// Making and revoking learners' links.

/** @import {Exam, Link, Token} from "../shared/types.js" */
import * as api from "../shared/api.js";
import {
  badge,
  card,
  cutOffNote,
  deferred,
  finePrint,
  focusOn,
  longList,
  muted,
  note,
  pageHeading,
} from "../shared/blocks.js";
import { button, confirmed, download, field, form, select, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, dateTime } from "../shared/format.js";
import { ROOT } from "../shared/http.js";
import { icon } from "../shared/icons.js";
import { notify } from "../shared/notices.js";
import { csvFile } from "./csv.js";
import { filteredList } from "./filtered-list.js";

/** @param {Link} link */
const addressOfLink = ({ link }) => new URL(`.${link}`, ROOT).href;

/** @param {string} text */
async function copy(text) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    // Pages served over plain HTTP have no clipboard object.
    const put = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", put, { once: true });
    document.execCommand("copy");
  }
  notify("Copied.");
}

/** @param {Link} link */
function newLinkRow(link) {
  const address = addressOfLink(link);
  const box = el("input", { readonly: true, value: address, "aria-label": `Link for ${link.learner}` });
  box.addEventListener("focus", () => box.select());
  const copyIt = button([icon("copy"), "Copy"], () => copy(address), {
    "aria-label": `Copy the link for ${link.learner}`,
  });
  return el("li", { class: "new-link" }, el("strong", {}, link.learner), box, copyIt);
}

/**
 * @param {Link[]} links
 * @param {Set<string>} known The exam's learners before these links were made.
 */
function newLinksCard(links, known) {
  const strangers = known.size > 0 ? links.map((link) => link.learner).filter((name) => !known.has(name)) : [];
  const named = strangers.slice(0, 5).join(", ") + (strangers.length > 5 ? " and more" : "");
  const advice = "To keep someone's earlier results, spell their name exactly as under Cohort.";
  const withoutResults = strangers.length > 0 && note("warning", `New to this exam: ${named}. ${advice}`);
  const rows = links.map((link) => [link.learner, addressOfLink(link)]);
  const save = () => download("links.csv", csvFile([["learner", "link"], ...rows]));
  const localOnly =
    /^(localhost|127(\.\d+){3}|\[::1\])$/.test(ROOT.hostname) &&
    note(
      "warning",
      "These links work on this computer alone. For others, put the server behind a proxy (the manual's Operation " +
        "page shows how) or start it with --host 0.0.0.0 on a network you trust, and open this page at that address.",
    );
  return card(
    count(links.length, "new link"),
    muted("Save them now: they are shown only this once. Give each learner their own, since a link is their key."),
    localOnly,
    withoutResults,
    button([icon("download"), "Download all (CSV)"], save, { class: "primary" }),
    longList(links, newLinkRow),
  );
}

/** @param {Token} token */
function stateOf({ revoked_at: revoked, expires_at: expires }) {
  return revoked ? "Revoked" : expires && Date.parse(expires) <= Date.now() ? "Expired" : "Working";
}

/** @param {Token} token */
function tokenRow(token) {
  const row = el("li", { class: "line" });
  const revoke = async () => {
    const text = "It stops working at once. Their results stay, and you can make them a new link.";
    if (await confirmed({ title: `Revoke the link for ${token.learner}?`, text, yes: "Revoke" })) {
      Object.assign(token, await api.revokeToken(token.id));
      draw();
      focusOn(row);
    }
  };
  const draw = () => {
    const dates = `Made ${dateTime(token.created_at)}${token.expires_at ? ` · until ${dateTime(token.expires_at)}` : ""}`;
    const action =
      stateOf(token) === "Working"
        ? button("Revoke", revoke, { class: "quiet", "aria-label": `Revoke the link for ${token.learner}` })
        : badge("neutral", stateOf(token));
    fill(row, el("div", {}, el("strong", {}, token.learner), finePrint(dates)), action);
  };
  draw();
  return row;
}

/** @param {string} exam */
async function givenLinksCard(exam) {
  const page = await api.tokens(exam);
  const tokens = page.results.filter((token) => token.role === "learner").reverse();
  const list = filteredList(tokens, {
    text: (token) => token.learner ?? "",
    facets: { State: stateOf },
    row: tokenRow,
  });
  return tokens.length > 0 && card("Links given out", cutOffNote(page), list);
}

/** @param {string} exam */
const knownLearners = async (exam) => new Set((await api.learners(exam)).results.map(({ learner }) => learner));

/** @param {string} exam */
async function learnersWithoutLink(exam) {
  const [names, tokens] = await Promise.all([knownLearners(exam), api.tokens(exam)]);
  tokens.results.filter((token) => stateOf(token) === "Working").forEach((token) => names.delete(token.learner ?? ""));
  return [...names];
}

/** @param {Exam} exam */
export function linksView({ exam, calibration, learners: learnerCount }) {
  const names = el("textarea", { rows: 5, required: true, spellcheck: "false" });
  const group = el("input");
  const days = select([
    ["", "Never"],
    ["7", "In a week"],
    ["30", "In 30 days"],
    ["90", "In 90 days"],
    ["365", "In a year"],
  ]);
  const [fresh, given] = [el("div", { class: "stack", hidden: true }), el("div", {}, deferred(givenLinksCard(exam)))];
  const make = async () => {
    const learners = [...new Set(names.value.split("\n").map((name) => name.replace(/\s+/g, " ").trim()))].filter(
      Boolean,
    );
    if (learners.length === 0) {
      throw new Error("Give at least one name.");
    }
    const wanted = { learners, group: group.value.trim() || undefined, days: Number(days.value) || undefined };
    const known = await knownLearners(exam);
    const made = newLinksCard((await api.makeLinks(exam, wanted)).results, known);
    names.value = "";
    fresh.hidden = false;
    fresh.prepend(made);
    fill(given, deferred(givenLinksCard(exam)));
    focusOn(made);
  };
  const fillIn = async () => {
    const waiting = await learnersWithoutLink(exam);
    names.value = [names.value.trim(), ...waiting].filter(Boolean).join("\n");
    notify(waiting.length > 0 ? `Added ${count(waiting.length, "name")}.` : "Everyone has a link.");
  };
  const fillButton = learnerCount > 0 && el("div", {}, button("Add the learners who have no link", fillIn));
  const hint = "One on each line; you can paste a column from a spreadsheet. A name used before keeps its results.";
  const settings = el(
    "div",
    { class: "columns" },
    field("Class or group (optional)", group),
    field("Links expire", days),
  );
  return [
    pageHeading("Links", "A link lets one learner in, to their own sessions and reports alone."),
    calibration === null && note("warning", "Learners cannot start until you have uploaded questions and calibrated."),
    card(
      "Make links",
      form(make, field("Learners' names", names, hint), fillButton, settings, submitButton("Make links")),
    ),
    fresh,
    given,
  ];
}
