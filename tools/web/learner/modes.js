// What each kind of session is, in a sentence or two.

/** @import {Mode, Outline} from "../shared/types.js" */
import { count } from "../shared/format.js";

/** @param {Outline} [outline] */
function describeMock(outline) {
  const how = "Skip, flag and change answers.";
  if (!outline) {
    return `Like the real exam. ${how} If it is timed, the clock starts at once and does not pause.`;
  }
  const { questions, minutes } = outline.blueprint;
  const size = [
    questions && count(Math.min(questions, outline.items), "question"),
    minutes && count(minutes, "minute"),
  ];
  const facts = size.filter(Boolean).join(" in ");
  const clock = minutes ? " The clock starts at once and does not pause." : "";
  return `Like the real exam${facts && `: ${facts}`}. ${how}${clock}`;
}

/** @type {(mode: Mode, outline?: Outline) => string} */
export const describeMode = (mode, outline) =>
  ({
    adaptive: "The quickest way to see where you stand. Each question is picked to match your level.",
    mock: describeMock(outline),
    practice: "A short round with the explanation after every answer. What you miss comes back.",
  })[mode];
