#include "ogive/engine/changes/later_versions.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/changes/versions.hpp"
#include "ogive/data/store/upkeep/exam_versions.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/engine/bank/domain_weight.hpp"

namespace ogive::engine {

std::vector<std::string> follow_later_versions(data::Database& database, data::Bank& bank, data::RowId change,
                                               const data::Bank& as_it_stood) {
  std::vector<std::string> notes;
  for (const data::ExamVersion& version : data::load_exam_versions(database, bank.exam())) {
    if (version.change.value_or(0) <= change) {
      continue;
    }
    const data::DomainMoves moves(version.moves);
    std::size_t renamed = 0;
    std::size_t retired = 0;
    for (const data::RowId row : data::items_altered_by(database, change)) {
      const data::Item& stood = as_it_stood[as_it_stood.index_of(row)];
      data::Item item = bank[bank.index_of(row)];
      const data::DomainMove* move = moves.of(item.domain);
      const bool has_moved = item.domain != stood.domain;
      if (move != nullptr && move->to.empty() && !item.is_retired() && (has_moved || stood.is_retired())) {
        item.status = data::ItemStatus::retired;
        ++retired;
      } else if (move != nullptr && !move->to.empty() && has_moved) {
        item.domain = move->to;
        ++renamed;
      } else {
        continue;
      }
      data::save_item(database, bank, std::move(item));
    }
    if (renamed > 0) {
      notes.push_back(fmt::format("The exam version {} has since renamed the domain of {}, so the new name is used.",
                                  data::in_quotes(version.name), data::count_of(renamed, "question")));
    }
    if (retired > 0) {
      notes.push_back(fmt::format("Leaves {} retired, in a domain that the exam version {} has since dropped.",
                                  data::count_of(retired, "question"), data::in_quotes(version.name)));
    }
  }
  return notes;
}

std::optional<std::string> note_of_lost_weights(const data::Bank& bank, const data::Bank& as_it_stood) {
  if (bank.blueprint == as_it_stood.blueprint) {
    return std::nullopt;
  }
  std::set<std::string> domains;
  std::size_t count = 0;
  for (const data::Item& item : bank.items()) {
    if (!item.is_retired() && has_no_weight(bank.blueprint, item.domain) &&
        !has_no_weight(as_it_stood.blueprint, item.domain)) {
      domains.insert(data::in_quotes(item.domain));
      ++count;
    }
  }
  if (count == 0) {
    return std::nullopt;
  }
  return fmt::format("The blueprint now gives no weight to {}, so exams leave out {} until you move {}.",
                     fmt::join(domains, ", "), data::count_of(count, "question"), count == 1 ? "it" : "them");
}

}  // namespace ogive::engine
