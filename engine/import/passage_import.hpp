#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/engine/import/item_finder.hpp"

namespace ogive::engine {

/// Stores the passages of one command's files, each once. An id alone never makes two texts the same passage, since
/// many files call theirs "1".
class PassageImport {
 public:
  PassageImport(data::Database& database, data::Bank& bank, const ItemFinder& finder, data::Problems& problems);

  /// Gives each question the id that its passage has in the bank.
  void store(data::QuestionFile& file);
  [[nodiscard]] bool has_changed(const std::string& id) const { return changed_.contains(id); }

 private:
  struct Given {
    data::SharedPassage passage;
    std::vector<data::ReadQuestion*> questions;
    std::string wording;
    std::string id;  // In the bank, once that is known.
  };

  [[nodiscard]] bool is_in_use(const std::string& id) const { return sizes_.contains(id) || seen_.contains(id); }
  [[nodiscard]] std::string with_same_text(const Given& given, const std::set<std::string>& taken, bool any_id) const;
  [[nodiscard]] std::string earlier_version(const Given& given, bool ids_are_firm) const;
  [[nodiscard]] std::string free_id(const Given& given) const;
  void save(Given& given, const std::string& id);

  data::Database& database_;
  data::Bank& bank_;
  const ItemFinder& finder_;
  data::Problems& problems_;
  std::map<std::string, std::size_t> sizes_;                  // How many questions each passage had before.
  data::StringMap<std::set<std::string>> by_wording_;         // Ids.
  data::StringMap<std::vector<data::ItemIndex>> by_content_;  // The questions on passages, by their stable_id().
  std::set<std::string> seen_;                                // This command has stored them, and none changes twice.
  std::set<std::string> changed_;
};

/// Whether `whole` is the passage and then the stem, as earlier releases stored a question. With `exactly` false, the
/// passage may have been corrected since.
[[nodiscard]] bool joins_passage(const data::Text& whole, const data::Text& passage, const data::Text& stem,
                                 bool exactly);

}  // namespace ogive::engine
