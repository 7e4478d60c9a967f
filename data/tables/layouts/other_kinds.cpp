#include "ogive/data/tables/layouts/other_kinds.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ogive/data/tables/spellings.hpp"

namespace ogive::data {
namespace {

/// A column "question" may as well hold ids, or labels such as "Question 12".
bool holds_sentences(const Table& table, Column column) {
  constexpr int kRowsLookedAt = 20;
  constexpr std::size_t kLongestLabel = 24;
  int balance = 0;
  RowScanner scanner = table.scan();
  const Row* row = nullptr;
  for (int count = 0; count < kRowsLookedAt && (row = scanner.next()) != nullptr; ++count) {
    const std::string_view cell = (*row)[column];
    const bool is_label = is_among(split_numbered(keyword_of(cell)).word, "q question item frage");
    // Many scripts have no spaces, and ids seldom leave ASCII.
    const bool is_worded = cell.size() > kLongestLabel || cell.find_first_of(" ?=+") != std::string_view::npos ||
                           std::ranges::any_of(cell, [](unsigned char byte) { return byte >= 0x80; });
    balance += is_worded && !is_label ? 1 : -1;
  }
  return balance > 0;
}

}  // namespace

std::optional<TableKind> evident_kind(const Table& table) {
  const Header& header = table.header();
  const bool has_options = header.has("a optiona option1 choicea choice1 answera answer1 options choices");
  if (header.has(spellings::kStem) && header.has(spellings::kKey) && has_options &&
      holds_sentences(table, header.find(spellings::kStem))) {
    return TableKind::questions;
  }
  if (header.has("votesa avotes") || (header.has("votes") && header.has(spellings::kAnswer))) {
    return TableKind::votes;
  }
  if (header.has("learner learnerid student studentid user userid candidate") && header.has(spellings::kItem) &&
      !header.has("count n")) {
    return TableKind::responses;
  }
  return std::nullopt;
}

void refuse_other_kind(const Table& table, std::optional<TableKind> found, TableKind wanted) {
  constexpr std::array<std::string_view, 5> kNames{"questions", "votes", "learners' answers", "real exam results",
                                                   "attributes"};
  const auto name = [&](TableKind kind) { return kNames.at(static_cast<std::size_t>(kind)); };
  const TableKind kind = found.value_or(wanted);
  if (kind != wanted) {
    const bool may_be_counts = kind == TableKind::questions && wanted == TableKind::votes && table.header().has("a");
    throw Error::invalid(
        {table.file()},
        fmt::format(
            "this is a table of {0}, not of {1}. Import it as {0}.{2}", name(kind), name(wanted),
            may_be_counts ? R"( If its columns A, B, ... do count votes, head them "votes_A", "votes_B", ...)" : ""));
  }
}

}  // namespace ogive::data
