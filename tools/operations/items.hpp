#pragma once

#include <string>
#include <vector>

#include "ogive/analytics/answers/typed_answers.hpp"
#include "ogive/engine/catalogue/find.hpp"
#include "ogive/tools/json/status.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

[[nodiscard]] Fields item_filter_fields(engine::ItemFilter& filter);

struct ListItems {
  static constexpr auto kSummary = "List or search the questions, with their difficulty and the evidence behind it";
  static constexpr auto to_json = item_json;
  engine::ItemFilter filter;
  bool stems = false;
  bool brief = false;
  bool with_pictures = true;  // A terminal shows none.

  [[nodiscard]] Fields fields();
  [[nodiscard]] Listing<engine::ItemOverview> run(const Context& context) const;
};

struct GetItem {
  static constexpr auto kSummary = "Get one question";
  struct Reply : engine::ItemOverview {
    std::vector<analytics::PartProfile> given;
  };
  std::string item;

  Fields fields() { return {item_field(item)}; }
  static Json to_json(const Reply& reply);
  [[nodiscard]] Reply run(const Context& context) const;
};

}  // namespace ogive::tools
