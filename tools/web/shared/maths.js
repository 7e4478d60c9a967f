// Typesets TeX with the KaTeX that ogive serves, which is fetched only once a page shows a formula.

import { el } from "./dom.js";

/** @typedef {{children?: KatexNode[], attributes?: Record<string, string>, toNode: () => Element}} KatexNode */
/** @typedef {{__renderToDomTree: (tex: string, settings: object) => KatexNode}} Katex */

const FOLDER = new URL("../katex/", import.meta.url);
/** Users' TeX gets no links, pictures or attributes, no rule over 20 em, and no endless macro. */
const SETTINGS = { trust: false, strict: false, maxSize: 20, maxExpand: 1000 };
const LONGEST_TEX = 10_000;
const NEEDS_DISPLAY_MODE = /\\tag\b|\\begin\{(align|alignat|equation|gather|split|CD)\*?\}/;

/** @type {(address: URL) => Promise<unknown>} */
let loadStyles = ({ href }) =>
  new Promise((onload, onerror) => document.head.append(el("link", { rel: "stylesheet", href, onload, onerror })));

/** @param {typeof loadStyles} load For formulas that the document's own style sheets do not reach. */
export function loadMathsStylesWith(load) {
  loadStyles = load;
}

/** @type {Promise<Katex> | undefined} */
let loading;
let failures = 0;

/** After a failure, as when offline, the next formula tries again: by a new address, since browsers remember it. */
function loadKatex() {
  loading ??= Promise.all([
    import(new URL(failures > 0 ? `module.js?after=${failures}` : "module.js", FOLDER).href),
    loadStyles(new URL("katex.min.css", FOLDER)),
  ]).then(
    ([module]) => module.default,
    (error) => {
      loading = undefined;
      failures += 1;
      throw error;
    },
  );
  return loading;
}

/**
 * KaTeX sizes a few shapes, such as the arrow of \vec, with a style attribute. The policy refuses those.
 * @param {KatexNode} node
 */
function renameStyleAttributes({ attributes, children }) {
  if (attributes?.style) {
    attributes["data-style"] = attributes.style;
    delete attributes.style;
  }
  children?.forEach(renameStyleAttributes);
}

/**
 * @param {Katex} katex
 * @param {string} tex
 * @param {boolean} displayMode
 */
function typeset(katex, tex, displayMode) {
  const tree = katex.__renderToDomTree(tex, { ...SETTINGS, displayMode });
  renameStyleAttributes(tree);
  const element = tree.toNode();
  for (const shape of /** @type {NodeListOf<SVGElement>} */ (element.querySelectorAll("[data-style]"))) {
    shape.style.cssText = shape.dataset.style ?? "";
  }
  return element;
}

/**
 * Shows the source until it is typeset, and for good if it cannot be.
 * @param {string} tex
 * @param {boolean} apart Whether it has a line of its own.
 */
export function formula(tex, apart) {
  const display = apart || NEEDS_DISPLAY_MODE.test(tex);
  const holder = el("span", { class: display ? "maths display" : "maths", dir: "ltr" }, el("code", {}, tex));
  if (tex.length <= LONGEST_TEX) {
    holder.setAttribute("aria-busy", "true");
    loadKatex()
      .then((katex) => {
        holder.replaceChildren(typeset(katex, tex, display));
        // Keys must be able to scroll one that is too wide.
        requestAnimationFrame(() => holder.scrollWidth > holder.clientWidth && holder.setAttribute("tabindex", "0"));
      })
      .catch(() => {})
      .finally(() => holder.removeAttribute("aria-busy"));
  }
  return holder;
}
