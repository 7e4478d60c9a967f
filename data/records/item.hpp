#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ogive/data/records/choice.hpp"
#include "ogive/data/records/part.hpp"
#include "ogive/data/records/text.hpp"

namespace ogive::data {

/// A row's primary key in the database.
using RowId = std::int64_t;

/// An item's position in its exam's bank. It changes only when earlier items are taken back.
using ItemIndex = std::uint32_t;

enum class ItemStatus {
  active,
  held,     // The logs show a wrong key, or its text gives the key away: out of exams until the owner decides.
  retired,  // Never asked; its history stays.
};

struct Option {
  Text text;
  Text explanation;

  friend bool operator==(const Option&, const Option&) = default;
};

/// A question. Each text that a learner reads records its own format.
struct Item {
  std::string id;
  Text text;
  std::vector<Option> options;  // In label order: A, B, ...
  Choice key;
  std::string domain;
  std::vector<std::string> topics;
  Text explanation;
  Text trap;  // The mistake that the question invites.
  std::string source_url;
  std::string difficulty_label;  // The author's guess: easy, medium, hard or empty.
  std::string variant_group;     // Questions that give each other away share a group.
  ItemStatus status = ItemStatus::active;
  bool keeps_order = false;  // Its author turned shuffling off.

  QuestionKind kind = QuestionKind::choice;
  std::vector<Part> parts;  // Of every kind but choice, which alone has options and a key.
  /// Whether each part, or each option of the key, earns a mark of its own. By default parts do, and for options the
  /// blueprint decides.
  std::optional<bool> part_marks;
  int bare_max_score = 1;        // The top score of a bare item.
  std::optional<double> points;  // What full marks are worth in an exam; by default the top score.
  std::string passage;           // The id of its case study, if it has one.
  /// Whatever else the owner knows of it, by attribute_name(), as pairs in the order of the names.
  std::vector<std::pair<std::string, std::string>> attributes;

  /// A bare item is known only from a log or a parameter file: it has no text, options or key.
  [[nodiscard]] bool is_bare() const { return options.empty() && parts.empty(); }
  [[nodiscard]] bool is_retired() const { return status == ItemStatus::retired; }

  friend bool operator==(const Item&, const Item&) = default;
};

/// "active", "held" or "retired".
[[nodiscard]] inline const char* name_of(ItemStatus status) {
  return status == ItemStatus::active ? "active" : status == ItemStatus::held ? "held" : "retired";
}

}  // namespace ogive::data
