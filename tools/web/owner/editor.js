// Writes a question, or the next version of one, beside a live preview.

/** @import {Child} from "../shared/dom.js" */
/** @import {Edited, Exam, ItemSource} from "../shared/types.js" */
import { badge, deferred, disclosure, finePrint, focusOn, linkButton, note, pageHeading } from "../shared/blocks.js";
import { button, confirmed, form, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { sentence } from "../shared/format.js";
import { ApiError } from "../shared/http.js";
import { notify } from "../shared/notices.js";
import { route } from "../shared/shell.js";
import { undoButton } from "./changes.js";
import { differenceList } from "./differences.js";
import { answerSection } from "./editor-answers.js";
import { addItem, compareVersions, editItem, itemSource, previewItem } from "./editor-api.js";
import { choiceField, lineField, listField, numberField, tickField } from "./editor-controls.js";
import { Draft, NEW_QUESTION } from "./editor-draft.js";
import { previewContent, StatisticsChoice, warningNote } from "./editor-preview.js";
import { historyCard } from "./history.js";
import { textBox } from "./text-box.js";

const PREVIEW_PAUSE_MS = 250;

/** @type {Edited | null} A question that was just added, for its own address to tell of. */
let justAdded = null;

/** @param {ItemSource} source */
function detailFields(source) {
  const difficulties = { none: "No guess", easy: "Easy", medium: "Medium", hard: "Hard" };
  const partMarks = { usual: "As usual for its kind", yes: "Yes", no: "No, all or nothing" };
  const caseStudy = [
    lineField(
      "Name of the case study",
      source,
      "passage",
      "Questions with the same name share one text. To join an existing one, give only its name.",
    ),
    lineField("Title", source, "passage_title"),
    textBox("Text of the case study", source, "passage_text", { rows: 6 }),
  ];
  const more = [
    textBox("Common mistake", source, "trap"),
    listField("Topics", source, "topics", "One on each line."),
    lineField("Link to read more", source, "source_url"),
    el(
      "div",
      { class: "columns" },
      choiceField("Your guess at its difficulty", source, "difficulty_label", difficulties),
      choiceField("Marks for being partly right", source, "part_marks", partMarks),
      numberField("Points in an exam", source, "points", { placeholder: "One for each mark" }),
    ),
    tickField("Never shuffle its options", source, "keeps_order"),
    listField("Attributes", source, "attributes", "For a blueprint’s rules. One on each line, as in level=2."),
  ];
  const shared = disclosure("Case study", el("div", { class: "stack" }, caseStudy));
  shared.toggleAttribute("open", source.passage !== "");
  return [
    textBox("Explanation", source, "explanation", { rows: 3 }),
    lineField("Domain", source, "domain"),
    el("div", {}, shared, disclosure("More settings", el("div", { class: "stack" }, more))),
  ];
}

class Editor {
  #exam;
  #id;
  #draft;
  #statistics = new StatisticsChoice();
  #news = el("div", { class: "stack editor-news" });
  #remarks = el("div", { class: "stack editor-remarks", "aria-live": "polite" });
  #preview = el("div", { class: "stack" });
  #state = el("span", { class: "muted small" });
  #timer = 0;
  #previews = 0;
  element = el("div", { class: "stack" });

  /**
   * @param {string} exam
   * @param {string} id Empty for a new question.
   * @param {ItemSource} stored
   */
  constructor(exam, id, stored) {
    this.#exam = exam;
    this.#id = id;
    this.#draft = new Draft(exam, id, stored);
    this.#draw(
      this.#draft.wasKept &&
        note("warning", "These are your unsaved changes from earlier. Save them, or discard them."),
    );
    if (justAdded?.item === id) {
      this.#showSaved(justAdded);
    }
    justAdded = null;
    const leave = () => {
      clearTimeout(this.#timer);
      if (this.element.isConnected && this.#draft.isChanged) {
        notify(
          `${id ? `Your changes to ${id} are` : "Your new question is"} not saved. Open the editor again in this tab to go on.`,
          "warning",
        );
      }
    };
    addEventListener("hashchange", leave, { once: true });
  }

  /** @param {Child} news */
  #draw(news) {
    const { source } = this.#draft;
    const stem = el("div", {}, textBox("Question", source, "text", { rows: 4 }));
    const changeText = (/** @type {(text: string) => string} */ change) => {
      source.text = change(source.text);
      fill(stem, textBox("Question", source, "text", { rows: 4 }));
    };
    this.#statistics = new StatisticsChoice();
    const fields = form(
      () => this.#save(),
      stem,
      finePrint(
        "Write **two stars** around bold words and $ signs around a formula. You can paste a picture into any text.",
      ),
      ...answerSection(source, changeText),
      ...detailFields(source),
      !this.#id && lineField("Id", this.#draft, "item", "Leave it empty, and the question gets one by itself."),
      this.#statistics.element,
      this.#remarks,
      el(
        "div",
        { class: "row" },
        submitButton("Save"),
        button("Discard changes", () => this.#discard(), { class: "quiet" }),
        this.#state,
      ),
    );
    fields.classList.add("card");
    fields.addEventListener("input", () => this.#changed(PREVIEW_PAUSE_MS));
    const preview = el(
      "section",
      { class: "card editor-preview", "aria-label": "Preview" },
      el("h2", {}, "As learners will see it"),
      this.#preview,
    );
    const history =
      this.#id &&
      historyCard(this.#exam, this.#id, { open: (version) => this.#open(version), undone: () => this.#reload() });
    fill(this.#news, news);
    fill(this.element, this.#news, el("div", { class: "editor" }, fields, preview), history);
    this.#changed(0);
  }

  /** @param {number} pause */
  #changed(pause) {
    this.#draft.keep();
    fill(this.#state, this.#draft.isChanged && "Not saved yet");
    this.#preview.setAttribute("aria-busy", "true");
    this.#previews += 1;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#showPreview(this.#previews), pause);
  }

  /** @param {number} turn */
  async #showPreview(turn) {
    const fields = { ...this.#draft.changes, item: this.#id || undefined, statistics: this.#statistics.picked };
    const preview = await previewItem(this.#exam, fields).catch(sentence);
    if (turn !== this.#previews) {
      return;
    }
    const isFailure = typeof preview === "string";
    const problem = isFailure ? preview : this.#draft.gap || (this.#draft.isChanged && preview.problem);
    fill(
      this.#remarks,
      problem
        ? note("warning", el("strong", {}, "Not ready to save"), sentence(problem))
        : !isFailure && warningNote(preview.warnings),
    );
    if (!isFailure) {
      fill(this.#preview, previewContent(preview));
      this.#preview.querySelector("details")?.setAttribute("open", "");
      if (this.#id) {
        this.#statistics.follow(preview);
      }
    }
    this.#preview.removeAttribute("aria-busy");
  }

  async #save() {
    const { changes, base, gap, item } = this.#draft;
    if (gap) {
      throw new Error(gap);
    }
    if (!this.#id) {
      justAdded = await addItem(this.#exam, { ...changes, item: item.trim() });
      this.#draft.discard();
      this.#draft = new Draft(this.#exam, "", NEW_QUESTION);
      location.replace(route(this.#exam, "edit", justAdded.item));
      return;
    }
    const guards = { based_on: base.based_on, passage_stamp: base.passage_stamp };
    try {
      const saved = await editItem(this.#exam, this.#id, {
        ...changes,
        ...guards,
        statistics: this.#statistics.picked,
      });
      this.#draft.discard();
      await this.#reload();
      this.#showSaved(saved);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409 && (await this.#offerNewer()))) {
        throw error;
      }
    }
  }

  /** Shows what someone else has changed meanwhile, if that is what stood in the way. */
  async #offerNewer() {
    const { base } = this.#draft;
    const newer = await itemSource(this.#exam, this.#id);
    if (newer.based_on === base.based_on && newer.passage_stamp === base.passage_stamp) {
      return false;
    }
    const { differences } = await compareVersions(this.#exam, this.#id, base.based_on);
    if (newer.passage_text !== base.passage_text) {
      differences.push({ what: "Text of the case study", before: base.passage_text, after: newer.passage_text });
    }
    const combine = () => {
      this.#draft.moveOnto(newer);
      this.#draw(
        note(
          "warning",
          "The form now has their changes and yours. Where you both changed the same field, it has yours. Check it, then save.",
        ),
      );
      focusOn(this.#news);
    };
    const heading = el("strong", {}, "Not saved: this question was changed while you were editing it");
    fill(
      this.#news,
      note(
        "bad",
        heading,
        differenceList(differences),
        el("div", { class: "row" }, button("Add my changes to theirs", combine)),
      ),
    );
    focusOn(this.#news);
    return true;
  }

  /** @param {Edited} saved */
  #showSaved({ change, version, afresh, warnings }) {
    if (change === null) {
      notify("Nothing changed: it was already so.");
      return;
    }
    const statistics = afresh ? "Its statistics start afresh." : "Its statistics are kept.";
    const undone = () => (version === 1 ? location.replace(route(this.#exam, "questions")) : this.#reload());
    const outcome = el(
      "p",
      {},
      version === 1 ? "The question is in the bank." : `Saved as version ${version}. ${statistics}`,
    );
    const another = version === 1 && linkButton(route(this.#exam, "edit"), "Write another");
    fill(
      this.#news,
      el(
        "div",
        { class: "card line" },
        badge("good", "Saved"),
        outcome,
        another,
        undoButton(this.#exam, change, undone),
      ),
      warningNote(warnings),
    );
    focusOn(this.#news);
  }

  /** Unsaved changes stay, and are checked against what is stored when they are saved. */
  async #reload() {
    this.#draft = new Draft(this.#exam, this.#id, this.#id ? await itemSource(this.#exam, this.#id) : NEW_QUESTION);
    this.#draw(null);
    focusOn(this.element);
  }

  async #mayDiscard() {
    const words = {
      title: "Discard your changes?",
      text: "What you have typed since the last save will be lost.",
      yes: "Discard",
    };
    return !this.#draft.isChanged || confirmed(words);
  }

  async #discard() {
    if (await this.#mayDiscard()) {
      this.#draft.discard();
      await this.#reload();
    }
  }

  /** @param {number} version */
  async #open(version) {
    if (await this.#mayDiscard()) {
      const [earlier, present] = await Promise.all([
        itemSource(this.#exam, this.#id, version),
        itemSource(this.#exam, this.#id),
      ]);
      Object.assign(this.#draft, { base: present, source: { ...earlier, passage_stamp: present.passage_stamp } });
      this.#draw(note("neutral", `The form now holds version ${version}. Nothing changes until you save it.`));
      focusOn(this.#news);
    }
  }
}

/**
 * @param {Exam} exam
 * @param {string} [id] Of the question, unless it is a new one.
 */
export function editorView({ exam }, id = "") {
  const stored = id ? itemSource(exam, id) : Promise.resolve(NEW_QUESTION);
  return [
    pageHeading(id ? `Edit ${id}` : "New question", null, linkButton(route(exam, "questions"), "All questions")),
    deferred(stored.then((source) => new Editor(exam, id, source).element)),
  ];
}
