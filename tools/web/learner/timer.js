// The countdown. It only shows the server's clock: at zero it asks, and the server says whether the session is over.

/** @import {Sitting} from "./sitting.js" */
import { el, fill } from "../shared/dom.js";
import { clockTime, count } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { announce, notifyError } from "../shared/notices.js";

const WARNING_MINUTES = [1, 5, 10];
const URGENT_SECONDS = 5 * 60;

/** @param {Sitting} sitting */
export function timer(sitting) {
  const digits = el("span");
  const element = el("p", { class: "timer", role: "timer", "aria-label": "Time left" }, icon("clock"), digits);
  let before = sitting.secondsLeft;
  let asking = false;
  const tick = () => {
    const left = sitting.secondsLeft;
    if (!Number.isFinite(left)) {
      return;
    }
    fill(digits, clockTime(left));
    element.classList.toggle("urgent", left <= URGENT_SECONDS);
    const passed = WARNING_MINUTES.find((minutes) => left <= minutes * 60 && before > minutes * 60);
    if (passed) {
      announce(`${count(passed, "minute")} left.`);
    }
    before = Math.min(before, left);
    if (left === 0 && !asking) {
      asking = true;
      const askAgain = () => setTimeout(() => (asking = false), 1000);
      sitting.refresh().catch(notifyError).then(askAgain);
    }
  };
  const ticking = setInterval(tick, 250);
  sitting.signal.addEventListener("abort", () => clearInterval(ticking));
  tick();
  return element;
}
