// The links that have been given out: revoking one, and choosing the exams that it opens.

/** @import {Token} from "../shared/types.js" */
import { badge, finePrint, focusOn, muted } from "../shared/blocks.js";
import { button, checkField, confirmed } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { dateTime, labelList } from "../shared/format.js";
import { ApiError } from "../shared/http.js";
import { tableCard } from "./class-parts.js";
import { csvButton } from "./csv.js";
import { formDialog } from "./form-dialog.js";
import { extendLink, listLinks, narrowLink, revokeLink } from "./learners-api.js";
import { dropNewLinks } from "./new-links.js";
import { pagedList } from "./paged-list.js";

/** @param {Token} token */
function stateOf({ revoked_at: revoked, expires_at: expires }) {
  return revoked ? "Revoked" : expires && Date.parse(expires) <= Date.now() ? "Expired" : "Working";
}

/** @type {(token: Token, exam: string) => Promise<Token>} */
async function addExam(token, exam) {
  try {
    return await extendLink(token.id, exam);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) {
      throw error;
    }
  }
  const text = `${exam} already has a learner “${token.learner}”. This link would open their results there.`;
  const isSame = await confirmed({ title: "The same person?", text, yes: "Yes, the same person" });
  return isSame ? extendLink(token.id, exam, token.learner ?? "") : token;
}

/** @type {(token: Token, name: string, others: string[]) => Promise<boolean>} */
function askForExams(token, name, others) {
  const reaches = (/** @type {string} */ exam) => token.exams.some((seat) => seat.exam === exam);
  const boxes = others.map((exam) => ({ exam, box: el("input", { type: "checkbox", checked: reaches(exam) }) }));
  const action = async () => {
    for (const { exam, box } of boxes.filter((one) => one.box.checked !== reaches(one.exam))) {
      Object.assign(token, await (box.checked ? addExam(token, exam) : narrowLink(token.id, exam)));
    }
  };
  return formDialog(
    { title: `Exams for ${name}`, yes: "Save", action },
    muted("Besides this exam, their link opens those that you tick. Their results stay if you untick one."),
    el("div", {}, ...boxes.map(({ exam, box }) => checkField(exam, box))),
  );
}

/**
 * @param {string} exam
 * @param {string[]} others The other exams.
 * @param {() => void} onRevoked
 */
export function givenLinksCard(exam, others, onRevoked) {
  const tokenRow = (/** @type {Token} */ token) => {
    const { name, learner } = token.exams.find((seat) => seat.exam === exam) ?? token.exams[0];
    const row = el("li", { class: "line learner" });
    const revoke = async () => {
      const text = "It stops working at once. Their results stay, and you can make them a new link.";
      if (await confirmed({ title: `Revoke the link for ${name}?`, text, yes: "Revoke" })) {
        Object.assign(token, await revokeLink(token.id));
        token.exams.forEach((seat) => dropNewLinks(seat.exam, ({ id }) => id === token.id));
        onRevoked();
        draw();
        focusOn(row);
      }
    };
    const chooseExams = async () => {
      await askForExams(token, name, others);
      draw();
      focusOn(row);
    };
    const draw = () => {
      const also = token.exams.map((seat) => seat.exam).filter((other) => other !== exam);
      const facts = [
        name !== learner && `id ${learner}`,
        `Made ${dateTime(token.created_at)}`,
        token.expires_at && `until ${dateTime(token.expires_at)}`,
        also.length > 0 && `also opens ${labelList(also)}`,
      ];
      const actions = [
        others.length > 0 && button("Exams", chooseExams, { class: "quiet", "aria-label": `Exams for ${name}` }),
        button("Revoke", revoke, { class: "quiet", "aria-label": `Revoke the link for ${name}` }),
      ];
      fill(
        row,
        el("div", {}, el("strong", {}, name), finePrint(facts.filter(Boolean).join(" · "))),
        el("p", { class: "row" }, stateOf(token) === "Working" ? actions : badge("neutral", stateOf(token))),
      );
    };
    draw();
    return row;
  };
  let wanted = {};
  const { element, reload } = pagedList({
    load: (query) => listLinks(exam, (wanted = query)),
    row: tokenRow,
    search: "Search by name or id",
    empty: muted("You have made no links yet."),
  });
  const csv = csvButton("links given out", "v1/tokens", () => ({ ...wanted, exam }));
  return { element: tableCard("Links given out", csv, element), reload };
}
