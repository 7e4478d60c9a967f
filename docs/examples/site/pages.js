// The site's HTML.

/** @import {Account} from "./accounts.js" */
/** @import {Ogive} from "./ogive.js" */

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * All that the elements need is ogive's origin for scripts, requests and the fonts of formulas, and `data:` pictures.
 * @param {Ogive} ogive
 */
export function securityPolicy(ogive) {
  const { origin } = new URL(ogive.url);
  return [
    "default-src 'none'",
    `script-src 'self' ${origin}`,
    `connect-src 'self' ${origin}`,
    `font-src ${origin}`,
    "img-src 'self' data:",
    "style-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
}

/** @type {(ogive: Ogive, account: Account | undefined, title: string, html: string) => string} */
function page(ogive, account, title, html) {
  const exams = ogive.exams.map((exam) => `<a href="/?exam=${escaped(encodeURIComponent(exam))}">${escaped(exam)}</a>`);
  const own = account
    ? `<a href="/study">Study plan</a>
       <form method="post" action="/sign-out"><button>Sign out ${escaped(account.name)}</button></form>`
    : `<form id="sign-up"><label>Your name <input name="name" required maxlength="60"></label>
       <button>Sign up</button> <output></output></form>`;
  return `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${escaped(title)} · Exam Corner</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/site.css">
  <script src="${escaped(ogive.url)}/embed.js" data-token-url="/ogive-token"></script>
  <script type="module" src="/sign-up.js"></script>
</head>
<body>
  <header><strong>Exam Corner</strong> <nav>${exams.join(" ")} <a href="/activity">Activity</a></nav> ${own}</header>
  <main><h1>${escaped(title)}</h1>${html}</main>
</body>
</html>`;
}

/** @type {(ogive: Ogive, account: Account | undefined, exam: string) => string} */
export const examPage = (ogive, account, exam) =>
  page(
    ogive,
    account,
    exam === "default" ? "Practise" : `Practise for ${exam}`,
    `<ogive-readiness exam="${escaped(exam)}"></ogive-readiness>
     <ogive-question exam="${escaped(exam)}" heading="Try a question"></ogive-question>
     <ogive-quiz exam="${escaped(exam)}" heading="A quick quiz" length="3"></ogive-quiz>
     <ogive-quiz exam="${escaped(exam)}" mode="mock"></ogive-quiz>`,
  );

/** @type {(ogive: Ogive, account: Account | undefined, lines: string[]) => string} */
export const activityPage = (ogive, account, lines) =>
  page(ogive, account, "Activity", `<ul>${lines.map((line) => `<li>${escaped(line)}</li>`).join("")}</ul>`);
