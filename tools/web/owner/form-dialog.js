/** @import {Child} from "../shared/dom.js" */
import { note } from "../shared/blocks.js";
import { button, form, submitButton } from "../shared/controls.js";
import { el, fill, uniqueId } from "../shared/dom.js";
import { sentence } from "../shared/format.js";

/**
 * A small form in front of the page. It stays open, with the reason, if its action fails.
 * @param {{title: string, yes: string, action: () => unknown}} settings
 * @param {Child[]} content
 * @returns {Promise<boolean>} Whether the action was done.
 */
export function formDialog({ title, yes, action }, ...content) {
  const heading = el("h2", { id: uniqueId() }, title);
  const trouble = el("div", { role: "alert" });
  const dialog = el("dialog", { class: "card", "aria-labelledby": heading.id });
  const submit = async () => {
    try {
      await action();
      dialog.close("done");
    } catch (error) {
      fill(trouble, note("bad", sentence(error)));
    }
  };
  const cancel = button("Cancel", () => dialog.close());
  dialog.append(heading, form(submit, ...content, trouble, el("div", { class: "row end" }, cancel, submitButton(yes))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    });
  });
}
