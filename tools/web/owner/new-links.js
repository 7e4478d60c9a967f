// Links that were just made. The server cannot show them again, so this tab keeps them until the owner puts them away.

/** @import {IssuedToken} from "../shared/types.js" */
import { card, finePrint, longList, muted, note } from "../shared/blocks.js";
import { button, confirmed, download } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { ROOT } from "../shared/http.js";
import { icon } from "../shared/icons.js";
import { notify } from "../shared/notices.js";
import { keptUntilSignOut } from "../shared/token.js";
import { csvFile } from "./csv.js";

/** @typedef {{id: string, learner: string, name: string, link: string, isNew: boolean}} NewLink */

const kept = keptUntilSignOut("owner");

/** @type {(exam: string) => NewLink[]} */
const newLinksOf = (exam) => JSON.parse(kept.get(`links.${exam}`) ?? "[]");

/**
 * @param {string} exam
 * @param {IssuedToken[]} made
 * @param {number} known How many of the first are for learners who were there before. The rest are pointed out.
 */
export function keepNewLinks(exam, made, known) {
  const links = made.map(({ id, learner, name, link }, place) => ({ id, learner, name, link, isNew: place >= known }));
  kept.set(`links.${exam}`, JSON.stringify([...links, ...newLinksOf(exam)]));
}

/** @type {(exam: string, isDead: (link: NewLink) => boolean) => void} */
export function dropNewLinks(exam, isDead) {
  kept.set(`links.${exam}`, JSON.stringify(newLinksOf(exam).filter((link) => !isDead(link))));
}

/** @param {NewLink} link */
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

/** @param {NewLink} link */
function newLinkRow(link) {
  const address = addressOfLink(link);
  const id = link.name !== link.learner && `id ${link.learner}`;
  const whom = id ? `${link.name}, ${id}` : link.name;
  const box = el("input", { readonly: true, value: address, "aria-label": `Link for ${whom}` });
  box.addEventListener("focus", () => box.select());
  const copyIt = button([icon("copy"), "Copy"], () => copy(address), { "aria-label": `Copy the link for ${whom}` });
  return el("li", { class: "new-link" }, el("div", {}, el("strong", {}, link.name), id && finePrint(id)), box, copyIt);
}

/**
 * @param {string} exam
 * @param {() => void} onPutAway
 */
export function newLinksCard(exam, onPutAway) {
  const links = newLinksOf(exam);
  const strangers = links.filter((link) => link.isNew).map((link) => link.name);
  const named = strangers.slice(0, 5).join(", ") + (strangers.length > 5 ? " and more" : "");
  const advice = "If one of them has results under another name, merge the two under Learners.";
  const rows = links.map((link) => [link.learner, addressOfLink(link), link.name]);
  const save = () => download("links.csv", csvFile([["learner", "link", "name"], ...rows]));
  const putAway = async () => {
    const text = "They go on working, but cannot be shown again. You can always make new ones.";
    if (await confirmed({ title: "Have you saved these links?", text, yes: "Put away" })) {
      dropNewLinks(exam, () => true);
      onPutAway();
    }
  };
  const localOnly =
    /^(localhost|127(\.\d+){3}|\[::1\])$/.test(ROOT.hostname) &&
    note(
      "warning",
      "These links work on this computer alone. For others, give the server an address that they can reach (the " +
        "manual shows how, under “Running a server”), and open this page at that address.",
    );
  const saveAll = button([icon("download"), "Download all (CSV)"], save, { class: "primary" });
  return (
    links.length > 0 &&
    card(
      count(links.length, "new link"),
      muted("They stay here until you close this tab or sign out. Give each learner their own: a link is their key."),
      localOnly,
      strangers.length > 0 && note("neutral", `New to this exam: ${named}. ${advice}`),
      el("div", { class: "row" }, saveAll, button("Put away", putAway)),
      longList(links, newLinkRow),
    )
  );
}
