#include "ogive/tools/cli/sessions/flags.hpp"

#include <utility>

#include "ogive/data/error.hpp"
#include "ogive/engine/exam/rules.hpp"

namespace ogive::tools {

Flag selection_rule_flag() {
  return {"select", "auto|mfi|mpwi|mepv|random", "How questions are chosen (default: auto)"};
}

std::vector<Flag> exam_design_flags(std::vector<Flag> own) {
  own.insert(own.end(),
             {{"length", "N", "Ask exactly N scored questions"},
              {"precision", "SE", "Stop once the ability's standard error is this small (default: 0.3)"},
              {"confidence", "P", "Stop once pass or fail is this certain, such as 0.95"},
              {"min-length", "N", "But ask at least N (default: 10)"},
              {"max-length", "N", "And at most N (default: 30; with a target of yours, the real exam's length)"},
              selection_rule_flag(),
              {"max-exposure", "R", "Show no question in more than this share of sessions (default: 0.25)"},
              {"pilots", "N", "Add N unscored questions, to calibrate them"}});
  return own;
}

std::vector<Flag> live_session_flags(std::vector<Flag> own) {
  own.insert(own.begin(), {{.name = "learner", .value = "NAME", .help = "Who sits it", .required = true},
                           {"mode", "adaptive|mock|practice", "The kind of session (default: adaptive)"}});
  own = exam_design_flags(std::move(own));
  own.insert(own.end(), {{"minutes", "M", "The time limit; 0 for none (a mock's default: the blueprint's)"},
                         {"shuffle-options", "", "Shuffle each question's options"},
                         {"domain", "NAME", "Practise only this domain"},
                         {"topic", "NAME", "Practise only this topic"}});
  return own;
}

engine::SessionOptions session_options_of(const Invocation& invocation) {
  engine::SessionOptions options{.mode = data::parse_session_mode(invocation.text("mode").value_or("adaptive")),
                                 .select = data::parse_selection_rule(invocation.text("select").value_or("auto")),
                                 .length = invocation.integer("length", 1, engine::kLongestSession),
                                 .min_length = invocation.integer("min-length", 1, engine::kLongestSession),
                                 .max_length = invocation.integer("max-length", 1, engine::kLongestSession),
                                 .precision = invocation.number("precision", 0, 10),
                                 .confidence = invocation.number("confidence", 0.5, 1),
                                 .minutes = invocation.number("minutes", 0, 1e6),
                                 .max_exposure = invocation.number("max-exposure", 0, 1),
                                 .pilots = invocation.integer("pilots", 0, engine::kLongestSession).value_or(0),
                                 .shuffle_options = invocation.has("shuffle-options"),
                                 .domain = invocation.text("domain").value_or(""),
                                 .topic = invocation.text("topic").value_or(""),
                                 .seed = invocation.seed()};
  try {
    engine::check_options(options);
  } catch (const data::Error& error) {
    throw UsageError(error.what());
  }
  return options;
}

}  // namespace ogive::tools
