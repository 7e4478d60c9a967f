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

/** The link may reach several exams. */
const learnersPage = new URL(`./?${new URLSearchParams({ exam: name.exam })}`, ROOT).href;

function backLink() {
  const link = el("a", { href: role === "owner" ? new URL("owner", ROOT).href : learnersPage }, "← Back");
  link.addEventListener("click", (event) => {
    if (document.referrer.split("?")[0] === link.href.split("?")[0] && !location.hash && history.length > 1) {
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
    const href = `${learnersPage}#/practise/${kind}/${encodeURIComponent(target)}`;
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
    // A site's visitor has opened it in a new tab, and has no page here to go back to.
    if (reader !== "visitor") {
      document.querySelector("header")?.prepend(backLink());
    }
    if (reader === "learner") {
      linkPlanLines();
    }
  },
  (error) =>
    fill(byId("main"), reader !== "visitor" && backLink(), el("h1", {}, "No report"), el("p", {}, sentence(error))),
);
