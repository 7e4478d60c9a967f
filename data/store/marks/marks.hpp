#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <unordered_set>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Keeps the table `marks`, from which the views take the outcome of each answer, in step with the responses.
class MarkWriter {
 public:
  MarkWriter(Database& database, const Bank& bank) : database_(database), bank_(bank) {}

  /// Stores what this answer earns. An empty answer, or one that this writer has met before, costs no query.
  void note(ItemIndex item, Choice answer, const std::string& typed = {});

 private:
  Database& database_;
  const Bank& bank_;
  std::unordered_set<std::uint64_t> noted_;
  std::set<std::pair<ItemIndex, std::string>> noted_typed_;
};

/// Marks every stored answer to the item anew, after its key has changed.
void mark_again(Database& database, const Bank& bank, ItemIndex item);

/// Marks and counts the stored answers to these items afresh. Reads the exam's whole log.
void rebuild_marks(Database& database, const Bank& bank, std::span<const ItemIndex> items);

/// For an item that is about to change so that its stored answers lose their meaning. Each response keeps what it
/// earns now, and loses its answer.
void freeze_marks(Database& database, const Bank& bank, ItemIndex item);

/// For a bare item whose top score is about to rise: what was full marks becomes that many part marks.
void demote_full_marks(Database& database, const Bank& bank, ItemIndex item);

}  // namespace ogive::data
