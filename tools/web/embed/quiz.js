// <ogive-quiz>: a card that starts practice, an adaptive exam or a mock, then the session and its results.

/** @import {Mode, SessionOptions} from "../shared/types.js" */
/** @import {View} from "./main.js" */
/** @import {Settings} from "./visitors.js" */
import { begin } from "../learner/home.js";
import { describeMode } from "../learner/modes.js";
import { showResults } from "../learner/results.js";
import { showSession } from "../learner/session.js";
import * as api from "../shared/api.js";
import { finePrint, muted, pageHeading } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count, MODE_NAMES } from "../shared/format.js";
import { isSignedOut } from "../shared/http.js";
import { route } from "../shared/shell.js";
import { Place } from "./place.js";
import { knownLearner, learnerOrNewGuest } from "./visitors.js";

/** @type {(settings: Settings, name: string) => number | undefined} */
function numberIn(settings, name) {
  const text = settings[name];
  if (text !== undefined && !/^\d+(\.\d+)?$/.test(text)) {
    throw new Error(`its ${name} is “${text}”, but must be a number`);
  }
  return text === undefined ? undefined : Number(text);
}

/** @type {(settings: Settings) => SessionOptions} */
function optionsOf(settings) {
  const { form, domain, topic, only, mode = form ? "mock" : "practice" } = settings;
  if (!Object.hasOwn(MODE_NAMES, mode)) {
    throw new Error(`its mode is “${mode}”, but must be practice, adaptive or mock`);
  }
  const items = settings.items?.split(",").map((item) => item.trim());
  const [length, minutes] = ["length", "minutes"].map((name) => numberIn(settings, name));
  return { mode: /** @type {Mode} */ (mode), form, domain, topic, only, items, length, minutes };
}

/**
 * With no address it returns to an open session; "" is where Leave leads.
 * @type {View}
 */
async function showStart(frame, settings, address, signal) {
  const options = optionsOf(settings);
  const { mode, form, length, minutes } = options;
  const learner = await knownLearner(settings);
  const last = learner && (await new Place(frame.host, settings).session(learner));
  // The blueprint's length and time hold only where the element sets none.
  const isAsReal = learner && mode === "mock" && [form, length, minutes].every((own) => own === undefined);
  const outline = isAsReal ? await api.outline(learner.exam, learner.token) : undefined;
  signal.throwIfAborted();
  // One that has ended is still remembered only if its results were never shown.
  if (last && !last.discarded && address.length === 0) {
    frame.go(route("session", last.session));
    return;
  }
  const open = last && !last.done && route("session", last.session);
  const attempt = async () => begin(await learnerOrNewGuest(settings), options, frame);
  // A token that ran out while the card stood there has been dropped by then, and another is found.
  const start = () => attempt().catch((error) => (isSignedOut(error) ? attempt() : Promise.reject(error)));
  const facts = [
    length && count(length, "question"),
    minutes && count(minutes, "minute"),
    settings.domain,
    settings.topic,
  ];
  const actions = open
    ? [el("a", { class: "button primary", href: open }, "Continue"), button("Start again", start)]
    : [button(`Start ${MODE_NAMES[mode].toLowerCase()}`, start, { class: "primary" })];
  frame.show(
    el(
      "div",
      { class: "card start" },
      pageHeading(settings.heading || form || MODE_NAMES[mode], null),
      muted(describeMode(mode, outline)),
      facts.some(Boolean) && finePrint(facts.filter(Boolean).join(" · ")),
      el("div", { class: "row" }, actions),
    ),
  );
}

/** @type {View} */
export async function quizView(frame, settings, address, signal) {
  const [view, id] = address;
  if (view !== "session" && view !== "results") {
    return showStart(frame, settings, address, signal);
  }
  const learner = await learnerOrNewGuest(settings);
  const place = new Place(frame.host, settings);
  if (view === "session") {
    place.remember(id);
    return showSession(learner, id, frame, signal);
  }
  place.forget();
  frame.announceFinish({ exam: learner.exam, session: id });
  return showResults(learner, id, frame, signal);
}
