// A box for one of a question's texts, which takes pictures and formulas.

import { button } from "../shared/controls.js";
import { el, uniqueId } from "../shared/dom.js";
import { notifyError } from "../shared/notices.js";

const LARGEST_PICTURE = 2 * 1024 * 1024;
const PICTURE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"];

/** @type {string[]} A picture's data would fill the box, so it stands there by its number in this list. */
const pictures = [];

/** @param {string} address */
const nameOfPicture = (address) => `picture-${pictures.indexOf(address) + 1 || pictures.push(address)}`;

/** @param {string} source */
const shortened = (source) =>
  source.replace(/\]\((data:image\/[^\s)]+)\)/g, (_whole, address) => `](${nameOfPicture(address)})`);

/** @param {string} typed */
const inFull = (typed) =>
  typed.replace(/\]\(picture-(\d+)\)/g, (whole, number) =>
    pictures[number - 1] ? `](${pictures[number - 1]})` : whole,
  );

/**
 * Puts marks around what is selected, or else around a sample, and leaves that selected.
 * @param {HTMLTextAreaElement} box
 * @param {string} before
 * @param {string} sample
 * @param {string} after
 */
function insertInto(box, before, sample = "", after = "") {
  const start = box.selectionStart;
  const middle = sample && (box.value.slice(start, box.selectionEnd) || sample);
  box.setRangeText(before + middle + after, start, box.selectionEnd);
  box.focus();
  box.setSelectionRange(start + before.length, start + before.length + middle.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {File} file
 */
async function insertPicture(box, file) {
  if (!PICTURE_TYPES.includes(file.type) || file.size > LARGEST_PICTURE) {
    throw new Error("A picture must be a PNG, JPEG, GIF, WebP or SVG file of up to 2 MB.");
  }
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  insertInto(box, "![", "Describe the picture", `](${nameOfPicture(String(reader.result))})`);
}

/** @param {HTMLTextAreaElement} box */
function toolsFor(box) {
  const chooser = el("input", { type: "file", accept: PICTURE_TYPES.join(), hidden: true });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    await (file && insertPicture(box, file).catch(notifyError));
    chooser.value = "";
  });
  const quiet = { class: "quiet" };
  return [
    button("Bold", () => insertInto(box, "**", "not", "**"), quiet),
    button("Formula", () => insertInto(box, "$", "x^2", "$"), quiet),
    button("Picture", () => chooser.click(), quiet),
    chooser,
  ];
}

/**
 * @template {string} Name
 * @param {string} label
 * @param {Record<Name, string>} holder It is kept up to date.
 * @param {Name} name
 * @param {{rows?: number, inRow?: boolean}} look In a row its label is for screen readers, and its tools are left out.
 */
export function textBox(label, holder, name, { rows = 2, inRow = false } = {}) {
  const box = el("textarea", { id: uniqueId(), rows: inRow ? 1 : rows, dir: "auto", placeholder: inRow && label });
  box.value = shortened(holder[name]);
  box.addEventListener("input", () => (holder[name] = inFull(box.value)));
  const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ given) => {
    // A word processor offers a picture of the text that was copied, beside the text.
    if (given?.files.length && !given.types.includes("text/plain")) {
      event.preventDefault();
      insertPicture(box, given.files[0]).catch(notifyError);
    }
  };
  box.addEventListener("paste", (event) => take(event, event.clipboardData));
  box.addEventListener("drop", (event) => take(event, event.dataTransfer));
  const caption = el("label", { for: box.id, class: inRow && "unseen" }, label);
  return el(
    "div",
    { class: "field text-box" },
    caption,
    box,
    !inRow && el("div", { class: "row tools" }, toolsFor(box)),
  );
}

/**
 * The tools for whichever box of a list last had the focus.
 * @param {HTMLElement} list
 */
export function sharedTools(list) {
  const tools = el("div", { class: "row tools" });
  const serve = (/** @type {unknown} */ box) =>
    box instanceof HTMLTextAreaElement && tools.replaceChildren(...toolsFor(box));
  list.addEventListener("focusin", ({ target }) => serve(target));
  serve(list.querySelector("textarea"));
  return tools;
}
