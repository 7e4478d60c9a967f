// Shows a report. A plain link cannot carry the token, so this page fetches the report and then becomes it. A report
// is a whole document with a content security policy of its own, which allows only its own style and script.

/** @import {ReportName} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { byId, el, fill } from "../shared/dom.js";
import { sentence } from "../shared/format.js";
import { connect, ROOT } from "../shared/http.js";
import { takeToken } from "../shared/token.js";

const { reader, ...name } = Object.fromEntries(new URLSearchParams(location.search));
const role = reader === "owner" ? "owner" : "learner";

function backLink() {
  const link = el("a", { href: new URL(role === "owner" ? "owner" : "./", ROOT).href }, "← Back");
  link.addEventListener("click", (event) => {
    if (document.referrer === link.href && !location.hash && history.length > 1) {
      event.preventDefault();
      history.back();
    }
  });
  const place = el("nav", { "aria-label": "Way back" }, link);
  place.style.marginBottom = "1rem";
  addEventListener("beforeprint", () => (place.hidden = true));
  addEventListener("afterprint", () => (place.hidden = false));
  return place;
}

/** Each line of a learner's own study plan leads to its practice. */
function linkPlanLines() {
  for (const line of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-practise]"))) {
    const { practise: kind, name: target = "" } = line.dataset;
    const href = new URL(`./#/practise/${kind}/${encodeURIComponent(target)}`, ROOT).href;
    const link = el("a", { href, "aria-label": `Practise ${line.firstChild?.textContent}` }, "Practise →");
    Object.assign(link.style, { display: "block", width: "fit-content", padding: ".625rem 0", fontWeight: 600 });
    addEventListener("beforeprint", () => (link.style.display = "none"));
    addEventListener("afterprint", () => (link.style.display = "block"));
    line.append(link);
  }
}

connect({ token: takeToken(role), attempts: 4, onTrouble: () => {} });
api.report(/** @type {ReportName} */ (name)).then(
  (html) => {
    document.open();
    document.write(html);
    document.close();
    document.querySelector("header")?.prepend(backLink());
    if (role === "learner") {
      linkPlanLines();
    }
  },
  (error) => fill(byId("main"), backLink(), el("h1", {}, "No report"), el("p", {}, sentence(error))),
);
