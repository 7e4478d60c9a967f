// Whether visitors may answer without a link, and how much.

/** @import {Guests} from "../shared/types.js" */
import { card, disclosure, muted } from "../shared/blocks.js";
import { checkField, field, form, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, number } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { guests, setGuests } from "./learners-api.js";

/** @type {["questions_per_guest" | "days" | "most_guests" | "guests_per_hour", string][]} */
const LIMITS = [
  ["questions_per_guest", "Questions for one guest"],
  ["days", "Days until an idle guest is removed"],
  ["most_guests", "Guests in all"],
  ["guests_per_hour", "New guests in an hour"],
];

/** @param {Guests} status */
function stateOf(status) {
  const shown = `${number(status.questions_shown)} of the ${number(status.questions_per_day)} different questions`;
  return status.enabled
    ? `Guests are on. The exam has ${count(status.guests, "guest")}. Guests have seen ${shown} allowed in 24 hours.`
    : "Guests are off.";
}

/** @param {string} exam */
export async function guestsCard(exam) {
  const status = await guests(exam);
  const enabled = el("input", { type: "checkbox", checked: status.enabled });
  const limits = LIMITS.map(([name, label]) => ({
    name,
    label,
    input: el("input", { type: "number", min: 1, required: true, value: status[name] }),
  }));
  const daily = el("input", { type: "number", min: 1, value: status.follows_bank ? "" : status.questions_per_day });
  const state = el("p", { role: "status" }, stateOf(status));
  const save = async () => {
    const numbers = Object.fromEntries(limits.map(({ name, input }) => [name, Number(input.value)]));
    const change = { ...numbers, enabled: enabled.checked, questions_per_day: Number(daily.value) };
    fill(state, stateOf(await setGuests(exam, change)));
    notify("Saved.");
  };
  const hint =
    "For all guests together, so that nobody can copy your bank quickly. Leave it empty for a quarter of the bank, and at least 20.";
  const settings = el(
    "div",
    { class: "stack" },
    field("Different questions in 24 hours", daily, hint),
    el("div", { class: "columns" }, ...limits.map(({ label, input }) => field(label, input))),
  );
  return card(
    "Guests",
    muted(
      "If your own site shows these questions, its visitors can answer as guests, without a link. Their answers " +
        "stay out of your statistics and your class until they sign up.",
    ),
    state,
    form(
      save,
      checkField("Let visitors answer as guests", enabled),
      disclosure("Limits", settings),
      submitButton("Save"),
    ),
  );
}
