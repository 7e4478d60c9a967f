// The chance of passing as it stood when a session ended, apart from today's.

/** @import {Review} from "../shared/types.js" */
import { card, muted } from "../shared/blocks.js";
import { el } from "../shared/dom.js";
import { forecast } from "../shared/format.js";

/** @param {Review} review */
export function chanceThenCard({ chance }) {
  if (!chance || (chance.after === null && !chance.note)) {
    return null;
  }
  const { before, after, note } = chance;
  const earlier =
    before === null ? "Before the sitting it was too early to tell." : `Before the sitting it was ${forecast(before)}.`;
  const figures =
    after !== null && el("p", {}, "Your chance of passing was ", el("strong", {}, forecast(after)), `. ${earlier}`);
  return card("When this sitting ended", figures, note && muted(note));
}
