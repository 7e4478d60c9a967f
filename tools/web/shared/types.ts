// The API's JSON. `npm run lint` writes replies.ts from the server's description; a name here hides the same one there.
import type { Readiness } from "./replies.js";

export type * from "./replies.js";
export type Verdict = Readiness["verdict"];
export type ScoreRange = Pick<Readiness, "answers" | "expected_score" | "score_low" | "score_high">;

export type Page<Entry> = { results: Entry[]; total: number };

export type PlanChange = { exam_date?: string; minutes?: number; time_zone?: string; outcome?: "passed" | "failed" };

/** A learner in one exam. `name` is their id there. Only an element on a site's page gives them a token of their own. */
export type Learner = { exam: string; name: string; shownName?: string; guest?: boolean; token?: string };

export type Mode = "adaptive" | "mock" | "practice";

export type QuizOptions = {
  only?: string;
  domains?: string[];
  topics?: string[];
  items?: string[];
  length?: number;
  minutes?: number;
};

export type SessionOptions = { mode: Mode; domain?: string; topic?: string; form?: string } & QuizOptions;

/** The labels of a choice question's options, or each part's answer. */
export type Answer = { answer: string[] } | { parts: string[] };

export type SessionWrite =
  | ({ kind: "answer"; item: string; seconds: number; advance?: boolean } & Answer)
  | { kind: "clear" | "skip"; item: string }
  | { kind: "flag"; item: string; flagged: boolean }
  | { kind: "go"; position: number }
  | { kind: "submit" };

export interface Fix {
  action:
    | "set_key"
    | "undo_key"
    | "retire"
    | "restore"
    | "variants"
    | "separate"
    | "dismiss"
    | "reopen"
    | "accept"
    | "unaccept";
  key?: string[];
  other_item?: string;
  flag?: string;
  answer?: string;
  part?: number;
  tolerance?: number;
}

export type ImportOptions = {
  kind: string;
  dry_run?: boolean;
  skip_bad_rows?: boolean;
  dates?: string;
  encoding?: string;
  source?: string;
  reworded?: string;
};

export type ReportName = {
  kind: "learner" | "cohort" | "bank" | "form";
  exam: string;
  learner?: string;
  form?: string;
  group?: string;
};
