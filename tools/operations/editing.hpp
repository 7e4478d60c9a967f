#pragma once

#include <optional>
#include <string>

#include "ogive/tools/json/editing.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct AddItem {
  static constexpr auto kSummary = "Write a new question";
  static constexpr auto to_json = edit_json;
  engine::Edit edit{.is_new = true};

  [[nodiscard]] Fields fields();
  engine::EditResult run(const Context& context) const { return engine::save_edit(context.exam(), edit); }
};

struct EditItem {
  static constexpr auto kSummary = "Store the next version of a question; what you leave out stays as it is";
  static constexpr auto to_json = edit_json;
  engine::Edit edit;

  [[nodiscard]] Fields fields();
  engine::EditResult run(const Context& context) const { return engine::save_edit(context.exam(), edit); }
};

struct PreviewItem {
  static constexpr auto kSummary = "Show what an edit, or a new question, would come to, and store nothing";
  static constexpr auto to_json = edit_preview_json;
  engine::Edit edit;

  [[nodiscard]] Fields fields();
  engine::EditResult run(const Context& context) const;
};

struct GetItemSource {
  static constexpr auto kSummary = "Give a question as JSON that can be changed and handed back as an edit";
  static constexpr auto to_json = question_source_json;
  std::string item;
  std::optional<int> version;

  Fields fields() {
    return {item_field(item),
            {"number", into(version), "N", "That of an earlier version, to go back to it", {1, kLargestInt}}};
  }
  engine::QuestionSource run(const Context& context) const {
    return engine::question_source(context.exam(), item, version);
  }
};

struct ListItemVersions {
  static constexpr auto kSummary = "List a question's versions, newest first, with what each one changed";
  static constexpr auto to_json = item_version_json;
  std::string item;

  Fields fields() { return {item_field(item)}; }
  Listing<engine::ListedVersion> run(const Context& context) const {
    return listing(context.page, engine::list_versions(context.exam(), item));
  }
};

struct CompareItemVersions {
  static constexpr auto kSummary = "Show how two versions of a question differ";
  static constexpr auto to_json = version_comparison_json;
  std::string item;
  std::optional<int> from;
  std::optional<int> to;

  Fields fields() {
    return {item_field(item),
            {"from", into(from), "N", "The one version (default: the one before the other)", {1, kLargestInt}},
            {"to", into(to), "N", "The other (default: the present one)", {1, kLargestInt}}};
  }
  engine::VersionComparison run(const Context& context) const {
    return engine::compare_versions(context.exam(), item, from, to);
  }
};

}  // namespace ogive::tools
