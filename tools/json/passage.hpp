#pragma once

#include <optional>

#include "ogive/data/records/passage.hpp"
#include "ogive/tools/json/json.hpp"
#include "ogive/tools/json/markup.hpp"

namespace ogive::tools {

[[nodiscard]] inline Json passage_json(const std::optional<data::Passage>& passage) {
  if (!passage) {
    return nullptr;
  }
  Json json{{"id", passage->id}, {"title", or_null(passage->title)}, {"text", or_null(passage->text.source)}};
  add_markup(json, "text", passage->text.format);
  return json;
}

}  // namespace ogive::tools
