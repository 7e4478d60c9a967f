#pragma once

#include <array>
#include <string_view>

#include "ogive/engine/catalogue/change_many.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct ListItemFilters {
  static constexpr auto kSummary = "List the bank's domains and topics, and the flags, that questions can be found by";

  static Json to_json(const engine::FilterChoices& choices);
  static engine::FilterChoices run(const Context& context) { return engine::filter_choices(context.exam()); }
};

struct ChangeItems {
  static constexpr auto kSummary = "Retire, restore, tag or move many questions, as one change";
  /// In the order of engine::BulkAction.
  static constexpr std::array<std::string_view, 5> kActions{"retire", "restore", "tag", "untag", "move"};
  engine::BulkChange change;

  [[nodiscard]] Fields fields();
  static Json to_json(const engine::BulkResult& result);
  engine::BulkResult run(const Context& context) const { return engine::change_many(context.exam(), change); }
};

}  // namespace ogive::tools
