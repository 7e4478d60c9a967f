// The learner's page.

import { start, WHOLE_PAGE } from "../shared/shell.js";
import { showHome } from "./home.js";
import { notebookOf } from "./notebook.js";
import { outboxOf } from "./outbox.js";
import { QUIZ_PAGES } from "./quiz-pages.js";
import { showResults } from "./results.js";
import { showSession } from "./session.js";

start("learner", { attempts: Infinity, timeoutMs: 20_000 }, (holder) => {
  const learner = { exam: holder.exam ?? "", name: holder.learner ?? "" };
  return async ([view, id, ...rest], signal) => {
    await outboxOf(learner).flush();
    const notesCaughtUp = notebookOf(learner).catchUp();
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
