// The bookmark and the private note under a question.

/** @import {Learner} from "../shared/types.js" */
import { field } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { notifyError } from "../shared/notices.js";
import { notebookOf } from "./notebook.js";

const LONGEST_NOTE = 2000;
const PAUSE_MS = 1000;

/**
 * @param {Learner} learner A guest keeps no notes.
 * @param {string} item
 * @param {{keyShown: boolean}} moment A note may give the answer away, so it stays closed while the question is asked.
 */
export function noteControl(learner, item, { keyShown }) {
  if (learner.guest) {
    return null;
  }
  const notebook = notebookOf(learner);
  const bookmark = el("button", { type: "button", class: "quiet" }, icon("bookmark"), "Bookmark");
  const opener = el("button", { type: "button", class: "quiet" });
  const text = el("textarea", { rows: 3, maxlength: LONGEST_NOTE, dir: "auto" });
  const status = el("p", { class: "muted small", role: "status" });
  const editor = el("div", { hidden: true });
  let pause = 0;
  let edits = 0;

  const update = () => {
    const { bookmarked, note } = notebook.of(item);
    bookmark.setAttribute("aria-pressed", String(bookmarked));
    opener.setAttribute("aria-expanded", String(!editor.hidden));
    const label = note ? "Your note" : "Add a note";
    if (opener.textContent !== label) {
      fill(opener, icon("note"), label);
    }
  };
  const setOpen = (/** @type {boolean} */ open) => {
    text.value = notebook.of(item).note ?? "";
    editor.hidden = !open;
    fill(editor, open && field("Your private note", text), open && status);
    update();
  };
  const save = async () => {
    clearTimeout(pause);
    const sent = edits;
    const taken = await notebook.send().catch(notifyError);
    if (sent === edits) {
      fill(status, taken ? "Saved." : "Not saved.");
    }
  };

  bookmark.addEventListener("click", () => {
    notebook.change(item, { bookmarked: !notebook.of(item).bookmarked });
    update();
    notebook.send().catch(notifyError);
  });
  opener.addEventListener("click", async () => {
    await notebook.loaded; // Or a new note would replace one that was never shown.
    setOpen(editor.hidden);
    text.focus();
  });
  text.addEventListener("input", () => {
    edits += 1;
    // A pasted NUL or half of a surrogate pair would have the whole note refused.
    notebook.change(item, { note: text.value.replaceAll("\0", "").replace(/\p{Surrogate}/gu, "") });
    fill(status, "Kept on this device…");
    clearTimeout(pause);
    pause = window.setTimeout(save, PAUSE_MS);
  });
  text.addEventListener("change", save);
  // Letters and Enter are text here, and no shortcuts of the question.
  text.addEventListener("keydown", (event) => event.stopPropagation());

  update();
  notebook.loaded?.then(() => (keyShown && notebook.of(item).note ? setOpen(true) : update()));
  return el("div", { class: "note-control" }, el("div", { class: "row" }, bookmark, opener), editor);
}
