// The learner's page.

import { start } from "../shared/shell.js";
import { showHome } from "./home.js";
import { outboxOf } from "./outbox.js";
import { showResults } from "./results.js";
import { showSession } from "./session.js";

start("learner", { attempts: Infinity, timeoutMs: 20_000 }, (holder) => {
  const learner = { exam: holder.exam ?? "", name: holder.learner ?? "" };
  const outbox = outboxOf(learner);
  return async ([view, id], signal) => {
    await outbox.flush();
    if (view === "session") {
      return showSession(learner, outbox, id, signal);
    }
    return view === "results" ? showResults(learner, id, signal) : showHome(learner, signal);
  };
});
