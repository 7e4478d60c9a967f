#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/tools/operations/base/fields.hpp"

namespace ogive::tools {

[[nodiscard]] inline Field learner_field(std::string& learner, std::string_view help = "The learner") {
  return required({"learner", into(learner), "NAME", help});
}

[[nodiscard]] inline Field item_field(std::string& item) {
  return required({"item", into(item), "ID", "The question"});
}

/// "auto" leaves it empty.
[[nodiscard]] inline Field model_field(std::optional<irt::Model>& model) {
  return {"model", word_into(model, Words{"auto"} + irt::model_names(), irt::parse_model), "",
          "The model (default: auto, which takes what predicts held-out answers best)"};
}

}  // namespace ogive::tools
