// The learner's page.

import { notifyError } from "../shared/notices.js";
import { start, WHOLE_PAGE } from "../shared/shell.js";
import { chooseExam, learnersOf } from "./exams.js";
import { showHome } from "./home.js";
import { notebookOf } from "./notebook.js";
import { outboxOf } from "./outbox.js";
import { QUIZ_PAGES } from "./quiz-pages.js";
import { showResults } from "./results.js";
import { showSession } from "./session.js";

start("learner", { attempts: Infinity, timeoutMs: 20_000 }, (holder) => {
  const learners = learnersOf(holder);
  const learner = chooseExam(holder, learners);
  // What another exam's page left unsent may be against the clock.
  learners.filter((other) => other !== learner).forEach((other) => outboxOf(other).flush().catch(notifyError));
  return async ([view, id, ...rest], signal) => {
    await outboxOf(learner).flush();
    const notesCaughtUp = !learner.guest && notebookOf(learner).catchUp();
    const quizPage = QUIZ_PAGES.get(view);
    if (quizPage) {
      await notesCaughtUp;
      return quizPage(learner, [id, ...rest], signal);
    }
    if (view === "session") {
      return showSession(learner, id, WHOLE_PAGE, signal);
    }
    return view === "results" ? showResults(learner, id, WHOLE_PAGE, signal) : showHome(learner, signal);
  };
});
