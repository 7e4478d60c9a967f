import js from "@eslint/js";
import globals from "globals";

const browserCode = ["tools/web/**/*.js", "analytics/**/*.js", "docs/examples/site/public/*.js"];
const parsesMarkup = "Users' text must stay text: build elements and set textContent.";

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: browserCode, languageOptions: { globals: globals.nodeBuiltin } },
  {
    files: browserCode,
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: parsesMarkup })),
      ],
    },
  },
  {
    files: ["tools/web/**/*.js"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^\\.\\./(?!shared/)", message: "Import only from this folder and from shared/." }] },
      ],
    },
  },
  {
    files: ["tools/web/embed/*.js"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^\\.\\./(?!shared/|learner/)", message: "Import only from shared/ and learner/." }] },
      ],
    },
  },
  // Functions handed to page.evaluate() run in the browser.
  { files: ["tests/browser/**/*.js"], languageOptions: { globals: globals.browser } },
];
