// Runs the elements that loader.js defines.

/** @import {Settings} from "./visitors.js" */
import { muted, pageHeading } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { sentence } from "../shared/format.js";
import { connect, ROOT } from "../shared/http.js";
import { clearNotice, showTrouble } from "../shared/notices.js";
import { ElementFrame } from "./frame.js";
import { questionView } from "./question.js";
import { quizView } from "./quiz.js";
import { readinessView } from "./readiness.js";
import { loadStyles } from "./styles.js";
import { dropToken, onVisitorChange } from "./visitors.js";

export { forgetGuests, guests, refresh } from "./visitors.js";

/**
 * Shows the screen for an address within an element. The signal ends when the element moves on.
 * @typedef {(frame: ElementFrame, settings: Settings, address: string[], signal: AbortSignal) => Promise<void>} View
 */

/** @type {Record<string, {view: View, noun: string}>} */
const ELEMENTS = {
  "ogive-question": { view: questionView, noun: "This question" },
  "ogive-quiz": { view: quizView, noun: "This quiz" },
  "ogive-readiness": { view: readinessView, noun: "Your readiness" },
};

connect({
  token: "",
  attempts: Infinity,
  timeoutMs: 20_000,
  onTrouble: showTrouble,
  onRefusedToken: dropToken,
});

/** @type {Promise<import("../shared/types.js").EmbedSettings> | undefined} */
let asking;

/** A plain request, which needs no permission: the server answers it for any site. */
function askServer() {
  asking ??= fetch(new URL("embed.json", ROOT))
    .then((response) => (response.ok ? response.json() : Promise.reject(new Error(`status ${response.status}`))))
    .catch((error) => {
      asking = undefined;
      throw error;
    });
  return asking;
}

/** @type {(noun: string, text: string, action?: HTMLElement) => HTMLElement} */
const refusalCard = (noun, text, action) =>
  el("div", { class: "card refused" }, pageHeading(`${noun} cannot be shown`, null), muted(text), action);

/**
 * @param {HTMLElement} host
 * @param {Settings} settings
 * @param {AbortSignal} stay Ends when the element is removed, or is given other attributes.
 */
export async function run(host, settings, stay) {
  const [{ allowed, colour }, sheets] = await Promise.all([askServer(), loadStyles()]);
  stay.throwIfAborted();
  const { view, noun } = ELEMENTS[host.localName];
  let visit = new AbortController();
  const arrive = async (/** @type {string[]} */ address) => {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    try {
      await view(frame, settings, address, signal);
    } catch (error) {
      if (!signal.aborted) {
        const retry = button("Try again", () => arrive([]));
        frame.show(refusalCard(noun, sentence(error), retry));
      }
    }
  };
  const level = Number(settings["heading-level"]) || 2;
  const frame = new ElementFrame(host, { sheets, colour, level, onAddress: arrive }, stay);
  if (!allowed) {
    const remedy = "The owner of the questions can allow it in the Site section of their page.";
    frame.show(refusalCard(noun, `This site, ${location.origin}, is not allowed to show these questions. ${remedy}`));
    return;
  }
  stay.addEventListener("abort", () => visit.abort());
  // What was said of the token that has gone no longer holds.
  onVisitorChange(() => arrive([]).then(clearNotice), stay);
  await arrive([]);
}
