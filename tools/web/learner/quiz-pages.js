// The addresses of the quiz, the search and the plan's links.

/** @import {Learner} from "../shared/types.js" */
import { showMetQuestion, showMetQuestions } from "./met-questions.js";
import { practisePlanLine, showQuiz } from "./quiz.js";

/** @type {Map<string, (learner: Learner, rest: string[], signal: AbortSignal) => Promise<void>>} */
export const QUIZ_PAGES = new Map([
  ["quiz", (learner, _rest, signal) => showQuiz(learner, signal)],
  [
    "questions",
    (learner, [item], signal) => (item ? showMetQuestion(learner, item, signal) : showMetQuestions(learner, signal)),
  ],
  ["practise", practisePlanLine],
]);
