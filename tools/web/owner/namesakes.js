// A name does not say who is meant, so the owner is asked wherever it could be two people.

/** @import {LearnerMatch} from "../shared/types.js" */
/** @import {Holders} from "./learners-api.js" */
import { muted } from "../shared/blocks.js";
import { field, select } from "../shared/controls.js";
import { formDialog } from "./form-dialog.js";
import { learnerFacts } from "./learner-facts.js";
import { matchLearners } from "./learners-api.js";

const [NEW_PERSON, LEAVE_OUT] = ["new", "out"];

/**
 * Starts with the likeliest answer: a learner of that name, unless they are in another group or already chosen.
 * @param {LearnerMatch} match
 * @param {string} group
 * @param {Set<string>} taken The ids that earlier lines start with.
 */
function whoPicker({ learners }, group, taken) {
  const known = learners.map(
    (one, place) => /** @type {[string, string]} */ ([String(place), `The same: ${learnerFacts(one)}`]),
  );
  const picker = select([...known, [NEW_PERSON, "A different person"], [LEAVE_OUT, "Leave this line out"]]);
  const likely = learners.findIndex((one) => !taken.has(one.learner) && (!group || !one.group || one.group === group));
  if (likely >= 0) {
    taken.add(learners[likely].learner);
  }
  picker.value = likely >= 0 ? String(likely) : NEW_PERSON;
  return picker;
}

/**
 * @param {string} exam
 * @param {string[]} typed
 * @param {string} group
 * @returns {Promise<Required<Holders> | null>} Null if the owner cancels.
 */
export async function whoIsMeant(exam, typed, group) {
  const [seen, taken] = [new Set(), new Set()];
  const lines = (await matchLearners(exam, typed)).results.map((match) => {
    const key = match.name.normalize("NFKC");
    const isRepeat = seen.has(key);
    seen.add(key);
    return { ...match, isRepeat, picker: (isRepeat || match.learners.length > 0) && whoPicker(match, group, taken) };
  });
  const questions = lines.flatMap(({ name, isRepeat, picker }) =>
    picker ? [field(isRepeat ? `${name} (again in your list)` : name, picker)] : [],
  );
  const advice = muted(
    "These names are already in use. The same person keeps their results; a different one starts afresh.",
  );
  const words = { title: "The same person?", yes: "Continue", action: () => {} };
  if (questions.length > 0 && !(await formDialog(words, advice, questions))) {
    return null;
  }
  const choices = lines.map((line) => ({ ...line, choice: line.picker ? line.picker.value : NEW_PERSON }));
  return {
    learners: [...new Set(choices.flatMap(({ learners, choice }) => learners[Number(choice)]?.learner ?? []))],
    names: choices.filter(({ choice }) => choice === NEW_PERSON).map(({ name }) => name),
  };
}
