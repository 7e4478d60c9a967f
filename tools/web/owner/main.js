// The owner's page. Its addresses are #/EXAM/SECTION, and #/EXAM/edit/ITEM for the editor.

/** @import {Child} from "../shared/dom.js" */
/** @import {Exam} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { select } from "../shared/controls.js";
import { byId, el, fill } from "../shared/dom.js";
import { route, show, start } from "../shared/shell.js";
import { changesView } from "./changes.js";
import { cohortView } from "./cohort.js";
import { editorView } from "./editor.js";
import { fixesView } from "./fixes.js";
import { formsView } from "./forms.js";
import { learnersView } from "./learners.js";
import { linksView } from "./links.js";
import { manageView, newExamView } from "./manage.js";
import { overviewView } from "./overview.js";
import { questionsView } from "./questions.js";
import { siteView } from "./site.js";
import { uploadView } from "./upload.js";

/** @type {{path: string, name: string, view: (exam: Exam) => Child[]}[]} */
const SECTIONS = [
  { path: "overview", name: "Overview", view: overviewView },
  { path: "upload", name: "Upload", view: uploadView },
  { path: "questions", name: "Questions", view: questionsView },
  { path: "fixes", name: "Fix list", view: fixesView },
  { path: "changes", name: "Changes", view: changesView },
  { path: "forms", name: "Forms", view: formsView },
  { path: "cohort", name: "Cohort", view: cohortView },
  { path: "learners", name: "Learners", view: learnersView },
  { path: "links", name: "Links", view: linksView },
  { path: "site", name: "Site", view: siteView },
  { path: "manage", name: "Manage", view: manageView },
];
const NEW_EXAM = route("", "new");

const examPlace = el("div");
byId("account").append(examPlace);

/**
 * @param {Exam[]} exams
 * @param {string | undefined} current
 * @param {string} section
 */
function showNavigation(exams, current, section) {
  const choices = exams.map(({ exam }) => /** @type {[string, string]} */ ([route(exam, section), exam]));
  const picker = select([...choices, [NEW_EXAM, "New exam…"]], { "aria-label": "Exam" });
  picker.value = current ? route(current, section) : NEW_EXAM;
  picker.addEventListener("change", () => (location.hash = picker.value));
  fill(examPlace, exams.length > 0 && picker);
  const links = SECTIONS.map(({ path, name }) =>
    el("a", { href: route(current ?? "", path), "aria-current": path === section && "page" }, name),
  );
  fill(byId("sections"), current && el("nav", { class: "tabs", "aria-label": "Sections" }, links));
}

// A request that fails is tried a few times, and may take as long as it needs: a large upload is slow.
start("owner", { attempts: 4 }, () => async ([name, path, item], signal) => {
  const { results: exams } = await api.exams();
  signal.throwIfAborted();
  const exam = location.hash === NEW_EXAM ? undefined : (exams.find((entry) => entry.exam === name) ?? exams.at(0));
  const isEditor = path === "edit";
  const section = SECTIONS.find((entry) => entry.path === (isEditor ? "questions" : path)) ?? SECTIONS[0];
  showNavigation(exams, exam?.exam, section.path);
  show(...(!exam ? [newExamView()] : isEditor ? editorView(exam, item) : section.view(exam)));
});
