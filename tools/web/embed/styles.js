// The learner's style sheets, refitted for an element. They are adopted and not linked, so they reach nothing of the
// site's and need no `style-src` in its policy.

import { loadMathsStylesWith } from "../shared/maths.js";

const FILES = [
  "../shared/theme.css",
  "../shared/base.css",
  "../shared/controls.css",
  "../shared/question.css",
  "../learner/quizzes.css",
  "../learner/page.css",
  "./element.css",
];

/** @param {URL} address */
async function fetchText(address) {
  const response = await fetch(address);
  if (!response.ok) {
    throw new Error(`${address} answered with status ${response.status}`);
  }
  return response.text();
}

/**
 * The element stands for the window: its width for the viewport's, its own parts for `html`, `body` and `main`, the
 * site's darkness for the device's, and the size of the text around it for the root's, which many sites shrink.
 * @param {string} css
 */
function refitted(css) {
  return css
    .replace(/@import [^;]*;/g, "")
    .replace(/@media screen and \(prefers-color-scheme: dark\) \{\s*:root/g, "@media screen { .root.dark")
    .replace(/@media (?:screen and )?(\((?:min|max)-width: [^)]*\))(?= \{)/g, "@container element $1")
    .replace(/@(?:media|container) [^{]*/g, (condition) => condition.replaceAll("rem)", "em)"))
    .replace(/(-?[\d.]+)rem\b/g, "calc($1 * var(--rem))")
    .replace(/(\d)vw\b/g, "$1cqw")
    .replace(/:root\b/g, ".root")
    .replace(/(?<![\w.#-])html(?![\w-])/g, ":where(.root)")
    .replace(/(?<![\w.#-])(body|main)(?![\w-])/g, ":where(.$1)");
}

const mathsSheet = new CSSStyleSheet();

// A shadow tree cannot hold fonts. They go to the document, under names that a site's own KaTeX does not use.
loadMathsStylesWith(async (address) => {
  mathsSheet.replaceSync((await fetchText(address)).replace(/\bKaTeX_\w+(?![\w-])/g, "ogive_$&"));
  for (const rule of mathsSheet.cssRules) {
    if (rule instanceof CSSFontFaceRule) {
      const [family, source, weight, style] = ["font-family", "src", "font-weight", "font-style"].map((name) =>
        rule.style.getPropertyValue(name).replaceAll('"', ""),
      );
      const file = new URL(/[\w-]+\.woff2/.exec(source)?.[0] ?? "", address);
      document.fonts.add(new FontFace(family, `url("${file}")`, { weight, style }));
    }
  }
});

/** @type {Promise<CSSStyleSheet[]> | undefined} */
let loading;

export function loadStyles() {
  loading ??= Promise.all(FILES.map((file) => fetchText(new URL(file, import.meta.url)))).then(
    (texts) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(refitted(texts.join("\n")));
      return [mathsSheet, sheet];
    },
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
