#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/banks/checks/leftovers.hpp"
#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/banks/passages/repeated_openings.hpp"
#include "ogive/data/banks/read_bank.hpp"
#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/store/bank/fixes.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/engine/import/former_domains.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/import/kinds.hpp"
#include "ogive/engine/import/passage_import.hpp"
#include "ogive/engine/import/revision.hpp"

namespace ogive::engine {
namespace {

data::QuestionFile read_question_file(data::InputFile file, data::Reading& reading) {
  data::QuestionFile read;
  if (std::optional<std::vector<data::ReadQuestion>> questions = data::read_bank(file, reading)) {
    const data::FileLayout& layout = reading.layouts.back();
    read = {std::move(*questions), layout.file == file.name && (layout.format == "json" || layout.format == "yaml")};
  } else {
    read = data::read_question_table(std::move(file), reading);
  }
  data::account_for(read.questions, reading.problems);
  return read;
}

class QuestionImport {
 public:
  QuestionImport(const Exam& exam, std::string vote_source, ImportProgress& progress)
      : exam_(exam), source_(std::move(vote_source)), progress_(progress) {}

  void store(const std::vector<data::QuestionFile>& files) {
    const auto has_passages = [](const data::QuestionFile& file) {
      return std::ranges::any_of(file.questions, [](const data::ReadQuestion& question) {
        return !question.item.passage.empty() || data::may_open_with_passage(question);
      });
    };
    if (bank_.passages.empty() && std::ranges::none_of(files, has_passages)) {  // Most banks, which need no copy.
      for (const data::QuestionFile& file : files) {
        store_questions(file);
      }
      return;
    }
    std::vector<data::QuestionFile> copies = files;
    std::vector<data::ReadQuestion*> questions;
    for (data::QuestionFile& file : copies) {
      std::ranges::transform(file.questions, std::back_inserter(questions),
                             [](data::ReadQuestion& question) { return &question; });
    }
    data::lift_repeated_openings(questions, bank_.passages);
    for (data::QuestionFile& file : copies) {
      passages_.store(file);
      store_questions(file);
    }
  }

 private:
  void store_questions(const data::QuestionFile& file) {
    const std::vector<std::optional<data::ItemIndex>> matches = finder_.match(file.questions, file.ids_are_firm);
    std::vector<data::ItemIndex> items;
    std::vector<bool> changed;
    std::map<data::ItemIndex, data::OptionMoves> moves;
    for (std::size_t index = 0; index < matches.size(); ++index) {
      const std::optional<data::ItemIndex> match = matches[index];
      changed.push_back(!match || update(*match, file.questions[index], file.ids_are_firm, moves));
      items.push_back(match ? *match : add(file.questions[index]));
    }
    // The file's own votes and keys are in the new letters, so they are stored after the old ones have moved.
    data::relabel_options(exam_.database(), bank_, moves);
    for (const data::KeyChange& change : std::exchange(key_changes_, {})) {
      data::append_key_change(exam_.database(), bank_, change);
    }
    for (std::size_t index = 0; index < matches.size(); ++index) {
      progress_.with_votes += file.questions[index].tally ? 1U : 0U;
      const bool new_votes = store_votes(items[index], file.questions[index]);
      changed[index] = changed[index] || passages_.has_changed(file.questions[index].item.passage);
      ++(!matches[index] ? progress_.added : changed[index] || new_votes ? progress_.updated : progress_.unchanged);
    }
  }

  [[nodiscard]] std::string free_id(const data::ReadQuestion& question) {
    const std::string& given = question.item.id;
    std::string id = given.empty() ? data::stable_id(question.item) : given;
    if (!given.empty() && bank_.find(id)) {
      id = data::stem_of(question.place.file) + "-" + given;
      id = id.size() > data::limits::kIdBytes || bank_.find(id) ? data::stable_id(question.item) : id;
    }
    const std::string base = id;
    while (bank_.find(id)) {
      id = fmt::format("{}-{}", base, ++copies_[base] + 1);
    }
    return id;
  }

  data::ItemIndex add(const data::ReadQuestion& question) {
    data::Item item = question.item;
    item.id = free_id(question);
    item.domain = former_domains_.today(item.domain, question.place);
    former_domains_.retire_if_dropped(item, question.place);
    if (!question.item.id.empty() && item.id != question.item.id) {
      warn(question, fmt::format("another question has the id {}, so this one is stored as {}.",
                                 data::in_quotes(question.item.id), data::in_quotes(item.id)));
    }
    const data::ItemIndex index = data::save_item(exam_.database(), bank_, std::move(item));
    remember(index, origin_of(question.item));
    return index;
  }

  /// Returns whether the item changed.
  bool update(data::ItemIndex index, const data::ReadQuestion& question, bool ids_are_firm,
              std::map<data::ItemIndex, data::OptionMoves>& moves) {
    Revision revision = revise(bank_[index], finder_.origin(index), question.item);
    revision.item.domain = former_domains_.today(revision.item.domain, question.place);
    if (const std::optional<data::Passage> passage = bank_.passage_of(index);
        passage && question.item.passage.empty() && !passage->text.empty() &&
        joins_passage(question.item.text, passage->text, bank_[index].text, true)) {
      revision.item.text = bank_[index].text;
    }
    const std::string id = data::in_quotes(revision.item.id);
    for (const std::string& warning : revision.warnings) {
      warn(question, fmt::format("question {}: {}", id, warning));
    }
    if (ids_are_firm && !question.item.id.empty() && finder_.by_id(question.item.id).value_or(index) != index) {
      warn(question, fmt::format("this is the question stored as {}, and it keeps that id.", id));
    }
    const data::Choice old_key = revision.moves.apply(bank_[index].key);
    if (!old_key.empty() && old_key != revision.item.key) {
      key_changes_.push_back(
          {.item = index, .old_key = old_key, .new_key = revision.item.key, .changed_at = exam_.now()});
    }
    if (revision.moves.changes_labels()) {
      moves.emplace(index, revision.moves);
    }
    if (!revision.item.parts.empty() && bank_[index].parts.empty() &&
        data::delete_votes(exam_.database(), bank_, index)) {
      warn(question, fmt::format("question {} {}", id, data::kVotesForParts));
    }
    const bool changed = revision.item != bank_[index];
    if (changed) {
      data::save_item(exam_.database(), bank_, std::move(revision.item));
    }
    if (changed || (finder_.origin(index) && finder_.origin(index) != revision.origin)) {
      remember(index, revision.origin);
    }
    return changed;
  }

  void remember(data::ItemIndex index, const data::ItemOrigin& origin) {
    data::save_origin(exam_.database(), bank_, index, origin);
    finder_.note(index, origin);
  }

  /// Returns whether they were news.
  bool store_votes(data::ItemIndex index, const data::ReadQuestion& question) {
    const std::string& source = question.vote_source.empty() ? source_ : question.vote_source;
    if (question.tally && !bank_[index].parts.empty()) {
      warn(question, fmt::format("question {} {}", data::in_quotes(bank_[index].id), data::kVotesForParts));
      return false;
    }
    if (!question.tally || *question.tally == data::load_tally(exam_.database(), bank_, index, source)) {
      return false;
    }
    data::save_tally(exam_.database(), bank_, index, source, *question.tally);
    return true;
  }

  void warn(const data::ReadQuestion& question, std::string reason) {
    progress_.reading.problems.warn(question.place, std::move(reason));
  }

  const Exam& exam_;
  data::Bank bank_ = *exam_.bank();
  ItemFinder finder_{exam_.database(), bank_};
  std::string source_;
  ImportProgress& progress_;
  PassageImport passages_{exam_.database(), bank_, finder_, progress_.reading.problems};
  FormerDomains former_domains_{exam_, progress_.reading.problems};
  std::vector<data::KeyChange> key_changes_;
  data::StringMap<std::size_t> copies_;
};

}  // namespace

StoreStep prepare_questions(InputFiles files, data::Reading& reading, const ImportOptions& options) {
  auto read = read_each(std::move(files), reading, read_question_file);
  return [read, vote_source = options.source](const Exam& exam, ImportProgress& progress) {
    QuestionImport(exam, vote_source, progress).store(*read);
  };
}

}  // namespace ogive::engine
