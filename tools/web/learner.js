// The learner's page.

import { showHome } from "./learner-home.js";
import { showResults } from "./learner-results.js";
import { showSession } from "./learner-session.js";
import { Outbox } from "./outbox.js";
import { start } from "./shell.js";

start("learner", { attempts: Infinity, timeoutMs: 20_000 }, (holder) => {
  const learner = { exam: holder.exam ?? "", name: holder.learner ?? "" };
  const outbox = new Outbox(learner);
  return async ([view, id], signal) => {
    await outbox.flush();
    if (view === "session") {
      return showSession(learner, outbox, id, signal);
    }
    return view === "results" ? showResults(learner, id, signal) : showHome(learner, signal);
  };
});
