#include "ogive/tools/cli/sessions/flags.hpp"

#include <utility>

#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/operations/simulation.hpp"

namespace ogive::tools {

std::vector<Flag> exam_design_flags(std::vector<Flag> own) {
  SessionDesign design;
  return std::move(own) + data::vector_of(exam_design_fields(design), flag_of);
}

std::vector<Flag> limit_flags(const std::vector<Flag>& own) {
  return std::vector<Flag>{{.name = "domain",
                            .value = "NAME",
                            .help = "Practise only this domain; repeat it for several",
                            .list = "domains"},
                           {.name = "topic",
                            .value = "NAME",
                            .help = "Practise only this topic; repeat it for several",
                            .list = "topics"},
                           {.name = "item",
                            .value = "ID",
                            .help = "Practise only this question; repeat it for several",
                            .list = "items"}} +
         own;
}

Words limit_fields() { return {"domain", "topic", "domains", "topics", "items"}; }

engine::SessionOptions session_options_of(const Invocation& invocation) {
  try {
    engine::SessionOptions options = request_of<SessionDesign>(invocation).options_for({});
    engine::check_options(options);
    return options;
  } catch (const data::Error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace ogive::tools
