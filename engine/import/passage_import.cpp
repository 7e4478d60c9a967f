#include "ogive/engine/import/passage_import.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/imports/imports.hpp"
#include "ogive/data/text/unmarked.hpp"
#include "ogive/engine/import/likeness.hpp"

namespace ogive::engine {
namespace {

std::string passage_wording(const data::Text& text) { return data::without_spaces(data::plain_form(text)); }

/// The share of the runs of eight bytes in `part` that `whole` has too. Any two long texts share most of their pairs of
/// letters, so text_similarity() cannot tell them apart.
double share_found_in(std::string_view part, std::string_view whole) {
  constexpr std::size_t kRun = 8;
  std::vector<std::string_view> runs;
  runs.reserve(whole.size());
  for (std::size_t at = 0; at + kRun <= whole.size(); ++at) {
    runs.push_back(whole.substr(at, kRun));
  }
  std::ranges::sort(runs);
  std::size_t found = 0;
  for (std::size_t at = 0; at + kRun <= part.size(); ++at) {
    found += std::ranges::binary_search(runs, part.substr(at, kRun)) ? 1U : 0U;
  }
  return found == 0 ? 0.0 : static_cast<double>(found) / static_cast<double>(part.size() - kRun + 1);
}

/// A quick sign that one text may be a correction of the other.
bool share_an_end(std::string_view first, std::string_view second) {
  const std::size_t bytes = std::min<std::size_t>(first.size(), 32);
  return second.starts_with(first.substr(0, bytes)) || second.ends_with(first.substr(first.size() - bytes));
}

bool has_same_right_answer(const data::Item& given, const data::Item& stored,
                           const std::optional<data::ItemOrigin>& origin) {
  const std::multiset<std::string> key = option_texts(given, given.key);
  return answer_texts(given, true) == answer_texts(stored, true) &&
         (key == option_texts(stored, stored.key) || (origin && key == option_texts(stored, origin->key)));
}

}  // namespace

bool joins_passage(const data::Text& whole, const data::Text& passage, const data::Text& stem, bool exactly) {
  const std::string plain_whole = data::plain_form(whole);
  const std::string plain_passage = data::plain_form(passage);
  std::string opening = data::letters_of(plain_whole);
  const std::string ending = data::letters_of(data::plain_form(stem));
  const auto is_shown = [&](std::string_view picture) { return plain_whole.find(picture) != std::string::npos; };
  if (!opening.ends_with(ending) || !std::ranges::all_of(data::pictures_in(plain_passage), is_shown)) {
    return false;
  }
  opening.resize(opening.size() - ending.size());
  const std::string letters = data::letters_of(plain_passage);
  constexpr std::size_t kLongestLead = 200;  // "Questions 3 to 5 refer to ...", and a title.
  return opening.size() <= letters.size() + kLongestLead &&
         (opening.ends_with(letters) || (!exactly && share_found_in(letters, opening) >= 0.75));
}

PassageImport::PassageImport(data::Database& database, data::Bank& bank, const ItemFinder& finder,
                             data::Problems& problems)
    : database_(database), bank_(bank), finder_(finder), problems_(problems) {
  for (data::ItemIndex item = 0; item < bank.size(); ++item) {
    if (!bank[item].passage.empty()) {
      ++sizes_[bank[item].passage];
      by_content_[data::stable_id(bank[item])].push_back(item);
    }
  }
  for (const auto& [id, passage] : bank.passages) {
    if (is_in_use(id)) {
      by_wording_[passage_wording(passage.text)].insert(id);
    }
  }
}

std::string PassageImport::with_same_text(const Given& given, const std::set<std::string>& taken, bool any_id) const {
  const auto alike = by_wording_.find(given.wording);
  if (alike == by_wording_.end()) {
    return {};
  }
  const auto found = std::ranges::find_if(alike->second, [&](const std::string& id) {
    // Two ids in one file name two passages.
    return id == given.passage->id ||
           (any_id && (!taken.contains(id) || data::is_made_up_passage_id(given.passage->id)));
  });
  return found == alike->second.end() ? "" : *found;
}

/// A stored passage that has this one's questions. Stock questions fit many passages, so the texts must be alike too,
/// unless the owner's ids name several of the questions.
std::string PassageImport::earlier_version(const Given& given, bool ids_are_firm) const {
  std::map<std::string, std::set<const data::ReadQuestion*>> shared;
  std::map<std::string, std::size_t> named;
  for (const data::ReadQuestion* question : given.questions) {
    const data::Item& item = question->item;
    const std::size_t none = bank_.size();
    const std::size_t namesake = item.id.empty() ? none : finder_.by_id(item.id).value_or(none);
    if (namesake != none && (bank_[namesake].is_bare() || item.is_bare() ||
                             (ids_are_firm && option_texts(item) == option_texts(bank_[namesake])))) {
      shared[bank_[namesake].passage].insert(question);
    }
    const auto alike = by_content_.find(data::stable_id(item));
    for (std::size_t at = 0; alike != by_content_.end() && at < alike->second.size(); ++at) {
      const data::ItemIndex index = alike->second[at];
      constexpr std::size_t kMostCompared = 8;  // Comparing texts is slow, and a stock question is on every passage.
      if (const auto stored = bank_.passages.find(bank_[index].passage);
          alike->second.size() > kMostCompared && index != namesake && stored != bank_.passages.end() &&
          !share_an_end(given.passage->text.source, stored->second.text.source)) {
        continue;
      }
      const std::optional<data::ItemOrigin>& origin = finder_.origin(index);
      const bool has_its_id =
          !item.id.empty() && (bank_[index].id == item.id || (origin && origin->given_id == item.id));
      const bool is_named_otherwise =
          ids_are_firm && !has_its_id && !item.id.empty() && origin && !origin->given_id.empty();
      if (!is_named_otherwise && has_same_right_answer(item, bank_[index], origin)) {
        shared[bank_[index].passage].insert(question);
        named[bank_[index].passage] += ids_are_firm && has_its_id ? 1U : 0U;
      }
    }
  }
  const std::string& own = given.passage->id;
  std::string best;
  double best_likeness = 0.0;
  for (const auto& [id, questions] : shared) {
    const bool ids_allow =
        id == own || id.ends_with("-" + own) || data::is_made_up_passage_id(id) || data::is_made_up_passage_id(own);
    if (!sizes_.contains(id) || seen_.contains(id) || !ids_allow ||
        2 * questions.size() < std::min(given.questions.size(), sizes_.at(id))) {
      continue;
    }
    double likeness = 1.0;
    if (const auto stored = bank_.passages.find(id); stored != bank_.passages.end()) {
      const std::string wording = passage_wording(stored->second.text);
      likeness = std::max(share_found_in(given.wording, wording), share_found_in(wording, given.wording));
    }
    const auto is_given = [&](const data::Passage& earlier) { return earlier.text == given.passage->text; };
    if (likeness < 1.0 && std::ranges::any_of(data::passage_before_edits(database_, bank_.exam(), id), is_given)) {
      likeness = 1.0;  // However much the owner has rewritten it since.
    }
    likeness = std::max(likeness, named[id] >= 2 && named[id] == given.questions.size() ? 0.5 : 0.0);
    if (likeness >= 0.5 && likeness > best_likeness) {
      best = id;
      best_likeness = likeness;
    }
  }
  return best;
}

std::string PassageImport::free_id(const Given& given) const {
  const auto is_taken = [this](const std::string& id) { return is_in_use(id) && bank_.passages.contains(id); };
  std::string id = given.passage->id;
  if (is_taken(id) && !data::is_made_up_passage_id(id)) {
    id = data::stem_of(given.questions.front()->place.file) + "-" + id;
    id = id.size() > data::limits::kIdBytes || is_in_use(id) ? data::made_up_passage_id(given.passage->text) : id;
  }
  const std::string base = id;
  for (int copy = 2; is_taken(id); ++copy) {
    id = fmt::format("{}-{}", base, copy);
  }
  return id;
}

void PassageImport::save(Given& given, const std::string& id) {
  given.id = id;
  if (id.empty() || !seen_.insert(id).second) {
    return;
  }
  data::Passage passage{id, given.passage->title, given.passage->text};
  if (const auto stored = bank_.passages.find(id); stored != bank_.passages.end()) {
    const data::Passage& old = stored->second;
    passage.title = passage.title.empty() && sizes_.contains(id) ? old.title : passage.title;
    const auto is_in_file = [&](const data::Passage& earlier) {
      return earlier.text == passage.text && (given.passage->title.empty() || earlier.title == passage.title);
    };
    if (old != passage && std::ranges::any_of(data::passage_before_edits(database_, bank_.exam(), id), is_in_file)) {
      problems_.warn(given.questions.front()->place,
                     fmt::format("the file still has the passage {} as it was; your edit stays.", data::in_quotes(id)));
      return;
    }
    const std::string wording = passage_wording(old.text);
    by_wording_[wording].erase(id);
    if (wording != given.wording && sizes_.contains(id)) {
      problems_.warn(given.questions.front()->place,
                     fmt::format("the passage {} has a new text, for its {}.", data::in_quotes(id),
                                 data::count_of(sizes_.at(id), "question")));
    }
  }
  by_wording_[given.wording].insert(id);
  if (!bank_.passages.contains(id) || bank_.passages.at(id) != passage) {
    data::save_passage(database_, bank_, passage);
    changed_.insert(id);
  }
}

void PassageImport::store(data::QuestionFile& file) {
  std::vector<Given> all;
  std::map<const data::Passage*, std::size_t> positions;
  for (data::ReadQuestion& question : file.questions) {
    if (question.passage) {
      const auto [position, is_new] = positions.try_emplace(question.passage.get(), all.size());
      if (is_new) {
        all.push_back({.passage = question.passage, .wording = passage_wording(question.passage->text)});
      }
      all[position->second].questions.push_back(&question);
    }
  }
  // Each rule is tried on the whole file before the next, so that a bold one takes nothing from a sure one.
  std::set<std::string> taken;
  const auto apply = [&](const auto& rule) {
    for (Given& given : all) {
      if (given.id.empty()) {
        save(given, rule(given));
        taken.insert(given.id);
      }
    }
  };
  apply([&](const Given& given) { return with_same_text(given, taken, false); });
  apply([&](const Given& given) { return with_same_text(given, taken, true); });
  apply([&](const Given& given) { return earlier_version(given, file.ids_are_firm); });
  apply([&](const Given& given) {
    std::string id = with_same_text(given, taken, true);
    id = id.empty() ? free_id(given) : id;
    if (id != given.passage->id && !data::is_made_up_passage_id(given.passage->id)) {
      problems_.warn(given.questions.front()->place,
                     fmt::format("another passage has the id {}, so this one is stored as {}.",
                                 data::in_quotes(given.passage->id), data::in_quotes(id)));
    }
    return id;
  });
  for (const Given& given : all) {
    for (data::ReadQuestion* question : given.questions) {
      question->item.passage = given.id;
    }
  }
  for (const data::ReadQuestion& question : file.questions) {
    const std::string& id = question.item.passage;
    if (!id.empty() && !question.item.is_bare() && !bank_.passages.contains(id) && taken.insert(id).second) {
      problems_.warn(question.place,
                     fmt::format("the passage {} has no text yet, so learners will see its questions alone.",
                                 data::in_quotes(id)));
    }
  }
}

}  // namespace ogive::engine
