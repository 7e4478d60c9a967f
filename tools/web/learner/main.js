// The learner's page.

import { start } from "../shared/shell.js";
import { showHome } from "./home.js";
import { notebook, openNotebook } from "./notebook.js";
import { outboxOf } from "./outbox.js";
import { QUIZ_PAGES } from "./quiz-pages.js";
import { showResults } from "./results.js";
import { showSession } from "./session.js";

start("learner", { attempts: Infinity, timeoutMs: 20_000 }, (holder) => {
  const learner = { exam: holder.exam ?? "", name: holder.learner ?? "" };
  const outbox = outboxOf(learner);
  openNotebook(learner);
  return async ([view, id, ...rest], signal) => {
    await outbox.flush();
    const notesCaughtUp = notebook.catchUp();
    const quizPage = QUIZ_PAGES.get(view);
    if (quizPage) {
      await notesCaughtUp;
      return quizPage(learner, [id, ...rest], signal);
    }
    if (view === "session") {
      return showSession(learner, outbox, id, signal);
    }
    return view === "results" ? showResults(learner, id, signal) : showHome(learner, signal);
  };
});
