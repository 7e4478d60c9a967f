// <ogive-question>: practice of one question, whose feedback stays on screen.

/** @import {View} from "./main.js" */
import { withCaseStudies } from "../learner/case-study.js";
import { Sitting } from "../learner/sitting.js";
import { runSteps } from "../learner/steps.js";
import * as api from "../shared/api.js";
import { muted } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { route } from "../shared/shell.js";
import { Place } from "./place.js";
import { learnerOrNewGuest } from "./visitors.js";

/**
 * A question counts against a guest's allowance once it is shown, so one far down a long page waits.
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
function nearlyInView(host, signal) {
  return new Promise((resolve) => {
    const watch = new IntersectionObserver((sightings) => sightings.some((one) => one.isIntersecting) && end(), {
      rootMargin: "100% 0px",
    });
    const end = () => {
      watch.disconnect();
      resolve();
    };
    signal.addEventListener("abort", end);
    watch.observe(host);
  });
}

/** @type {View} */
export async function questionView(frame, settings, [wish], signal) {
  const { item, domain, topic, heading } = settings;
  await nearlyInView(frame.host, signal);
  signal.throwIfAborted();
  const learner = await learnerOrNewGuest(settings);
  const place = new Place(frame.host, settings);
  let session = wish === "again" ? null : await place.session(learner);
  signal.throwIfAborted();
  if (session?.question_outdated) {
    await api.discardSession(learner, session.session);
  }
  if (!session || session.question_outdated || session.discarded) {
    const items = item === undefined ? undefined : [item];
    session = await api.startSession(learner, { mode: "practice", length: 1, items, domain, topic });
    place.remember(session.session);
    signal.throwIfAborted();
  }
  const sitting = new Sitting(learner, session, signal);
  const afterwards = button(item === undefined ? "Another question" : "Answer again", () => frame.go(route("again")));
  const show = withCaseStudies((screen) => signal.aborted || frame.show(screen));
  runSteps(sitting, {
    show,
    finish: () => show(el("div", { class: "card start" }, muted("This question was not answered."), afterwards)),
    alone: { title: heading || "Question", afterwards },
  });
  let wasDone = session.done;
  sitting.onChange(() => {
    if (sitting.session.done && !wasDone) {
      wasDone = true;
      sitting.drafts.discard();
      frame.announceFinish({ exam: learner.exam, session: sitting.session.session });
    }
  });
}
