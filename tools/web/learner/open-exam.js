// What a learner can do about an exam that they have left unfinished.

/** @import {Frame} from "../shared/shell.js" */
/** @import {Learner, SessionOptions, SessionSummary} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { button, confirmed } from "../shared/controls.js";
import { el, uniqueId } from "../shared/dom.js";
import { count, sessionName } from "../shared/format.js";
import { redraw, route } from "../shared/shell.js";
import { surface } from "../shared/surface.js";

/** @param {SessionSummary} session */
const whatDiscardingDoes = ({ mode }) =>
  mode === "mock"
    ? "If you discard it, its answers are dropped, and you get no score and no review."
    : "If you discard it, you get no score and no review. The answers that you gave still count toward your readiness.";

/**
 * @param {SessionSummary} open
 * @returns {Promise<string>} "continue", "discard", or empty for neither.
 */
function askAbout(open) {
  const title = el("h2", { id: uniqueId() }, `${sessionName(open)} is still open`);
  const text = el(
    "p",
    { id: uniqueId() },
    `You have answered ${count(open.answered, "question")}. ${whatDiscardingDoes(open)}`,
  );
  const dialog = el("dialog", { class: "card", "aria-labelledby": title.id, "aria-describedby": text.id });
  const answers = [
    el("button", { class: "primary", onclick: () => dialog.close("continue") }, "Continue"),
    el("button", { onclick: () => dialog.close("discard") }, "Discard and start again"),
    el("button", { class: "quiet", onclick: () => dialog.close() }, "Cancel"),
  ];
  dialog.append(title, text, el("div", { class: "row" }, answers));
  surface().append(dialog);
  dialog.showModal();
  window.addEventListener("hashchange", () => dialog.close(), { once: true });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * Whether a new session should start. If an exam of its kind is open, the learner continues or discards that first.
 * @param {Learner} learner
 * @param {SessionOptions | {today: true}} options
 * @param {Frame} frame
 */
export async function isFreeToStart(learner, options, frame) {
  if ("today" in options) {
    return true;
  }
  const mode = options.form ? "mock" : options.mode;
  if (mode !== "mock" && mode !== "adaptive") {
    return true;
  }
  // Asked afresh, since another tab may have opened one.
  const { results } = await api.sessions(learner);
  for (const open of results.filter((session) => !session.done && session.mode === mode)) {
    const choice = await askAbout(open);
    if (choice === "continue") {
      frame.go(route("session", open.session));
    }
    if (choice !== "discard") {
      return false;
    }
    await api.discardSession(learner, open.session);
  }
  return true;
}

/**
 * For the note of an open session on the home page.
 * @param {Learner} learner
 * @param {SessionSummary} open
 */
export function discardButton(learner, open) {
  const words = { title: `Discard ${sessionName(open)}?`, text: whatDiscardingDoes(open), yes: "Discard" };
  const discard = async () => {
    if (await confirmed(words)) {
      await api.discardSession(learner, open.session);
      redraw();
    }
  };
  return open.mode !== "practice" && button("Discard", discard, { class: "quiet" });
}
