// What has been typed in the editor and not yet saved. It is kept in the tab until it is saved or discarded.

/** @import {ItemSource} from "../shared/types.js" */
/** @import {EditFields} from "./editor-api.js" */
import { Store } from "../shared/storage.js";

const kept = new Store("sessionStorage", "edits");

addEventListener("beforeunload", (event) => kept.keys().length > 0 && event.preventDefault());

/** @type {ItemSource} */
export const NEW_QUESTION = {
  based_on: 0,
  kind: "choice",
  text: "",
  options: [],
  key: "",
  parts: [],
  explanation: "",
  trap: "",
  domain: "",
  topics: [],
  source_url: "",
  difficulty_label: "none",
  keeps_order: false,
  part_marks: "usual",
  points: 0,
  attributes: [],
  passage: "",
  passage_title: "",
  passage_text: "",
  passage_stamp: "",
};

/**
 * Without what the form holds for other kinds of question, and without its unused rows.
 * @param {ItemSource} source
 * @returns {ItemSource}
 */
function tidied(source) {
  const isChoice = source.kind === "choice";
  const options = isChoice ? [...source.options] : [];
  while (options.length > 0 && !options.at(-1)?.text.trim()) {
    options.pop();
  }
  const parts = isChoice
    ? []
    : source.parts.map((part) => ({ ...part, answers: part.answers.filter(({ text }) => text.trim()) }));
  return { ...source, options, parts, key: isChoice ? source.key : "" };
}

export class Draft {
  #key;
  /** The id of a new question. */
  item = "";
  wasKept = false;

  /**
   * @param {string} exam
   * @param {string} id Empty for a new question.
   * @param {ItemSource} stored
   */
  constructor(exam, id, stored) {
    this.#key = JSON.stringify([exam, id]);
    /** What the edit started from. */
    this.base = stored;
    this.source = structuredClone(stored);
    const earlier = kept.get(this.#key);
    if (earlier) {
      Object.assign(this, JSON.parse(earlier), { wasKept: true });
    }
  }

  /** @returns {EditFields} Only what differs, so that the rest stays exactly as it is stored. */
  get changes() {
    const source = tidied(this.source);
    const differs = (/** @type {string} */ name) =>
      JSON.stringify(Reflect.get(source, name)) !== JSON.stringify(Reflect.get(this.base, name));
    const changes = Object.fromEntries(Object.entries(source).filter(([name]) => differs(name)));
    const { passage, passage_title: title, passage_text: text } = source;
    return {
      ...changes,
      // A key means nothing without its options, nor the name of a case study without the text that the form shows.
      ...((differs("options") || differs("key")) && { options: source.options, key: source.key }),
      ...(differs("passage") && { passage_title: passage && title, passage_text: passage && text }),
    };
  }

  get isChanged() {
    return Object.keys(this.changes).length > 0 || this.item !== "";
  }

  /** The server would take an empty key or list for one that stays as it is. */
  get gap() {
    const { kind, key, options, parts } = tidied(this.source);
    const wasBare = this.base.based_on > 0 && this.base.options.length + this.base.parts.length === 0;
    if (!this.isChanged || (wasBare && kind === "choice" && options.length === 0)) {
      return "";
    }
    if (kind === "choice") {
      return options.length === 0 ? "Write its options." : key ? "" : "Tick the right option.";
    }
    return parts.length === 0 ? "Give its right answer." : "";
  }

  /**
   * Lays these changes over a newer version.
   * @param {ItemSource} newer
   */
  moveOnto(newer) {
    this.source = { ...structuredClone(newer), ...this.changes };
    this.base = newer;
    this.keep();
  }

  keep() {
    if (this.isChanged) {
      kept.set(this.#key, JSON.stringify({ base: this.base, source: this.source, item: this.item }));
    } else {
      this.discard();
    }
  }

  discard() {
    kept.remove(this.#key);
  }
}
