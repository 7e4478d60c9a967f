// The frame around an open session, and the choice of what goes in it.

/** @import {Frame} from "../shared/shell.js" */
/** @import {Learner, Passage} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { el } from "../shared/dom.js";
import { sessionName } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { route } from "../shared/shell.js";
import { withCaseStudies } from "./case-study.js";
import { runMock } from "./mock.js";
import { Sitting } from "./sitting.js";
import { runSteps } from "./steps.js";
import { timer } from "./timer.js";

/**
 * @typedef {object} Stage
 * @property {(content: HTMLElement, passage?: Passage | null) => void} show
 * @property {() => void} finish Goes to the results.
 * @property {{title: string, afterwards: HTMLElement}} [alone] For one question by itself: its heading, and the button
 *   under its feedback.
 */

/** @param {Sitting} sitting */
function sessionBar(sitting) {
  const { seconds_left: secondsLeft, max_length: most } = sitting.session;
  const progress = el("progress", { max: most, "aria-label": "Questions answered" });
  sitting.onChange(() => (progress.value = sitting.session.answered));
  const leave = el("a", { class: "button quiet", href: route() }, icon("back"), "Leave");
  const line = el("div", {}, leave, el("p", {}, sessionName(sitting.session)), secondsLeft !== null && timer(sitting));
  return el("div", { class: "session-bar" }, line, progress);
}

/**
 * @param {Learner} learner
 * @param {string} id
 * @param {Frame} frame
 * @param {AbortSignal} signal
 */
export async function showSession(learner, id, frame, signal) {
  const session = await api.session(learner, id);
  signal.throwIfAborted();
  const sitting = new Sitting(learner, session, signal);
  const bar = sessionBar(sitting);
  /** @type {Stage} */
  const stage = {
    show: withCaseStudies((content) => signal.aborted || frame.show(bar, content)),
    finish() {
      sitting.drafts.discard();
      if (!signal.aborted) {
        frame.replace(sitting.session.discarded ? route() : route("results", id));
      }
    },
  };
  (session.mode === "mock" ? runMock : runSteps)(sitting, stage);
}
