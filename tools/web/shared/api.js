// Every route that the pages call.

/** @import * as T from "./types.js" */
import { addressOf, request } from "./http.js";

/** @param {Parameters<typeof request>} call */
export const json = async (...call) => JSON.parse(await request(...call));

/**
 * All of a list that is short as a rule, however many pages it takes.
 * @type {(load: (page: {limit: number, offset: number}) => Promise<any>) => Promise<any>}
 */
async function wholeList(load) {
  const limit = 1000;
  const list = await load({ limit, offset: 0 });
  for (let page = list; page.next_offset; list.results.push(...page.results)) {
    page = await load({ limit, offset: page.next_offset });
  }
  return list;
}

/**
 * Browsers resolve "." and ".." in a path however they are encoded, which would send the request to another route.
 * @param {string} name
 */
function segmentFor(name) {
  if (["", ".", ".."].includes(name)) {
    throw new Error(`“${name}” cannot be used as a name in an address.`);
  }
  return encodeURIComponent(name);
}

/** @param {string[]} segments What follows /v1/exams/. */
export const inExam = (...segments) => ["v1/exams", ...segments.map(segmentFor)].join("/");

/** @type {(learner: T.Learner, ...segments: string[]) => string} */
export const ofLearner = ({ exam, name }, ...segments) => inExam(exam, "learners", name, ...segments);

/** @type {(token?: string) => Promise<T.Token>} */
export const me = (token) => json("GET", "v1/me", { token });

/** @type {(exam: string, token?: string) => Promise<T.Outline>} */
export const outline = (exam, token) => json("GET", inExam(exam, "outline"), { token });

/** @type {(name: T.ReportName) => Promise<string>} */
export const report = async ({ kind, exam, learner = "", form = "", group }) => {
  if (kind === "form") {
    return request("GET", inExam(exam, "forms", form, "paper"));
  }
  return kind === "learner"
    ? request("GET", ofLearner({ exam, name: learner }, "report"))
    : request("GET", inExam(exam, "reports", kind), { query: { group } });
};

/** @type {(name: T.ReportName, reader: T.Token["role"] | "visitor") => string} */
export const reportAddress = (name, reader) => addressOf("report", { ...name, reader });

// A learner's routes

/** @type {(learner: T.Learner, ...call: Parameters<typeof request>) => Promise<any>} */
const jsonFor = ({ token }, method, path, options) => json(method, path, { ...options, token });

/** @type {(learner: T.Learner) => Promise<T.Page<T.SessionSummary>>} */
export const sessions = (learner) =>
  wholeList((query) => jsonFor(learner, "GET", ofLearner(learner, "sessions"), { query }));

/** @type {(learner: T.Learner, options: T.SessionOptions | {today: true}) => Promise<T.Session>} */
export const startSession = (learner, options) =>
  jsonFor(learner, "POST", ofLearner(learner, "sessions"), { json: { ...options, kinds: "all" } });

/** @type {(learner: T.Learner, focus: {domains: string[], topics: string[]}) => Promise<T.QuizCounts>} */
export const quizCounts = (learner, { domains, topics }) =>
  jsonFor(learner, "GET", ofLearner(learner, "quiz-counts"), {
    query: { domains: JSON.stringify(domains), topics: JSON.stringify(topics), kinds: "all" },
  });

/** @type {(learner: T.Learner) => Promise<T.Page<T.Suggestion>>} */
export const suggestions = (learner) => jsonFor(learner, "GET", ofLearner(learner, "suggestions"));

/** @type {(learner: T.Learner) => Promise<T.Page<T.Note>>} */
export const notes = (learner) => wholeList((query) => jsonFor(learner, "GET", ofLearner(learner, "notes"), { query }));

/** @type {(learner: T.Learner, item: string, change: {bookmarked?: boolean, note?: string}) => Promise<T.Note>} */
export const changeNote = async (learner, item, change) =>
  jsonFor(learner, "PUT", ofLearner(learner, "notes", item), { json: change });

/** @type {(learner: T.Learner, query: import("./http.js").Query) => Promise<T.Page<T.MetQuestion>>} */
export const metQuestions = (learner, query) => jsonFor(learner, "GET", ofLearner(learner, "questions"), { query });

/** @type {(learner: T.Learner, item: string) => Promise<T.OpenedQuestion>} */
export const metQuestion = (learner, item) => jsonFor(learner, "GET", ofLearner(learner, "questions", item));

/** @type {(learner: T.Learner, id: string) => Promise<T.Session>} */
export const session = (learner, id) => jsonFor(learner, "GET", inExam(learner.exam, "sessions", id));

/** @type {(learner: T.Learner, id: string, write: T.SessionWrite, key: string) => Promise<T.Session>} */
export const writeSession = (learner, id, write, key) => {
  const at = (/** @type {string[]} */ ...segments) => inExam(learner.exam, "sessions", id, ...segments);
  switch (write.kind) {
    case "answer":
      return jsonFor(learner, "POST", at("answers"), { key, json: { ...write, kind: undefined } });
    case "clear":
      return jsonFor(learner, "DELETE", at("answers", write.item), { key });
    case "flag":
      return jsonFor(learner, "PUT", at("flags", write.item), { key, json: { flagged: write.flagged } });
    case "skip":
      return jsonFor(learner, "POST", at("skip"), { key, json: { item: write.item } });
    case "go":
      return jsonFor(learner, "PUT", at("position"), { key, json: { position: write.position } });
    case "submit":
      return jsonFor(learner, "POST", at("submit"), { key });
  }
};

/** @type {(learner: T.Learner, id: string) => Promise<T.Session>} */
export const discardSession = (learner, id) =>
  jsonFor(learner, "POST", inExam(learner.exam, "sessions", id, "discard"));

/** @type {(learner: T.Learner, id: string) => Promise<T.Review>} */
export const review = (learner, id) => jsonFor(learner, "GET", inExam(learner.exam, "sessions", id, "review"));

/** @type {(learner: T.Learner, zone: string) => Promise<T.Study>} */
export const study = (learner, zone) =>
  jsonFor(learner, "GET", ofLearner(learner, "study"), { query: { time_zone: zone } });

/** @type {(learner: T.Learner, change: T.PlanChange) => Promise<T.StudyPlan>} */
export const planStudy = (learner, change) => jsonFor(learner, "PUT", ofLearner(learner, "study"), { json: change });

/** @type {(learner: T.Learner) => Promise<T.Readiness>} */
export const readiness = (learner) => jsonFor(learner, "GET", ofLearner(learner, "readiness"));

/** @typedef {{method: "POST" | "PUT" | "DELETE", path: string, body?: object}} Write A request that can be stored. */

/** @type {(learner: T.Learner, write: Write, key: string) => Promise<any>} */
export const sendWrite = (learner, { method, path, body }, key) => jsonFor(learner, method, path, { key, json: body });

/** @type {(learner: T.Learner, item: string, comment: string) => Write} */
export const itemReport = (learner, item, comment) => ({
  method: "POST",
  path: ofLearner(learner, "item-reports"),
  body: { item, comment },
});

// The owner's routes

/** @type {() => Promise<T.Page<T.Exam>>} */
export const exams = () => wholeList((query) => json("GET", "v1/exams", { query }));

/** @type {(exam: string) => Promise<T.Exam>} */
export const status = (exam) => json("GET", inExam(exam));

/** @type {(exam: string, file: File, options: T.ImportOptions) => Promise<T.Import>} */
export const importFile = (exam, file, options) =>
  json("POST", inExam(exam, "imports"), { file, query: { ...options, file: file.name } });

/** @type {(exam: string) => Promise<T.NewCalibration>} */
export const calibrate = (exam) => json("POST", inExam(exam, "calibrations"), { json: {} });

/** @type {(exam: string, mode: T.Mode) => Promise<T.Preflight>} */
export const preflight = (exam, mode) => json("GET", inExam(exam, "preflight"), { query: { mode, kinds: "all" } });

/** @type {(exam: string, id: string) => Promise<T.ItemWithAnswers>} */
export const item = async (exam, id) => json("GET", inExam(exam, "items", id));

/** @type {(exam: string, query: import("./http.js").Query) => Promise<T.Audit>} */
export const audit = (exam, query) => json("GET", inExam(exam, "audit"), { query });

/** @type {(exam: string, id: string, fix: T.Fix) => Promise<Pick<T.Item, "parts"> & {changed: boolean, change: number | null}>} */
export const fixItem = (exam, id, fix) => json("POST", inExam(exam, "items", id, "fixes"), { json: fix });

/** @type {(exam: string) => Promise<T.Forms>} */
export const forms = (exam) => wholeList((query) => json("GET", inExam(exam, "forms"), { query }));

/** @type {(exam: string, order: {count: number, length?: number, name: string}) => Promise<T.Forms>} */
export const buildForms = (exam, order) => json("POST", inExam(exam, "forms"), { json: order });

/** @type {(exam: string, name: string) => Promise<unknown>} */
export const deleteForm = (exam, name) => json("DELETE", inExam(exam, "forms", name));

/** @type {(learner: T.Learner) => Promise<T.Forgotten>} */
export const forget = (learner) => json("DELETE", ofLearner(learner));
