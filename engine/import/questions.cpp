#include <algorithm>
#include <map>
#include <memory>
#include <set>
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
#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/changes/meanings.hpp"
#include "ogive/data/store/sessions/on_screen.hpp"
#include "ogive/data/store/slices/draft.hpp"
#include "ogive/engine/import/former_domains.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/import/kinds.hpp"
#include "ogive/engine/import/owners_edits.hpp"
#include "ogive/engine/import/passage_import.hpp"
#include "ogive/engine/import/question_preview.hpp"
#include "ogive/engine/import/revision.hpp"
#include "ogive/engine/import/rewording.hpp"
#include "ogive/engine/import/stored_pictures.hpp"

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

/// For a question that starts afresh: nothing that is stored about it follows its options, and its key is the file's.
void forget_history(Revision& revision, const data::Item& given) {
  revision.moves = {};
  revision.warnings.clear();
  if (revision.item.options.size() == given.options.size()) {
    revision.item.key = revision.origin.key = given.key;
  }
  if (revision.item.status == data::ItemStatus::held) {
    revision.item.status = given.status;
  }
}

class QuestionImport {
 public:
  QuestionImport(const Exam& exam, const ImportOptions& options, ImportProgress& progress)
      : exam_(exam), source_(options.source), progress_(progress), decisions_(options.reworded, bank_) {}

  void store(const std::vector<data::QuestionFile>& files) {
    store_files(files);
    if (!progress_.reading.layouts.empty()) {
      decisions_.warn_of_unused_choices(progress_.reading.layouts.front().file, progress_.reading.problems);
    }
    progress_.preview = std::make_shared<const QuestionPreview>(std::move(preview_));
  }

 private:
  using Matches = std::vector<std::optional<data::ItemIndex>>;

  /// A stored question as the file would leave it.
  struct Update {
    Revision revision;
    std::optional<data::Tally> tally;  // The file's, in the letters of the revision.
  };

  void store_files(const std::vector<data::QuestionFile>& files) {
    const auto has_passages = [](const data::QuestionFile& file) {
      return std::ranges::any_of(file.questions, [](const data::ReadQuestion& question) {
        return !question.item.passage.empty() || data::may_open_with_passage(question);
      });
    };
    if (bank_.passages.empty() && std::ranges::none_of(files, has_passages)) {  // Most banks, which need no copy.
      for (const data::QuestionFile& file : files) {
        const std::optional<data::QuestionFile> stored = with_pictures_stored(exam_, file);
        store_questions(stored ? *stored : file);
      }
      return;
    }
    std::vector<data::QuestionFile> copies = files;
    std::vector<data::ReadQuestion*> questions;
    for (data::QuestionFile& file : copies) {
      std::ranges::transform(file.questions, std::back_inserter(questions),
                             [](data::ReadQuestion& question) { return &question; });
    }
    data::lift_repeated_openings(questions, data::with_pictures(exam_.database(), bank_.passages));
    for (data::QuestionFile& file : copies) {
      if (std::optional<data::QuestionFile> stored = with_pictures_stored(exam_, file)) {
        file = std::move(*stored);
      }
      passages_.store(file);
      store_questions(file);
    }
  }

  void store_questions(const data::QuestionFile& file) {
    Matches matches = finder_.match(file.questions, file.ids_are_firm);
    match_earlier_wordings(exam_.database(), bank_, file.questions, file.ids_are_firm, matches);
    const std::set<data::ItemIndex> afresh = settle_rewordings(file, matches);
    const Matches drafted = add_hidden(file, matches);
    data::start_afresh(exam_.database(), bank_, std::vector(afresh.begin(), afresh.end()));
    std::vector<data::ItemIndex> items;
    std::vector<bool> changed;
    std::vector<std::optional<data::Tally>> tallies;
    std::map<data::ItemIndex, data::OptionMoves> moves;
    for (std::size_t index = 0; index < matches.size(); ++index) {
      const data::ReadQuestion& question = file.questions[index];
      if (const std::optional<data::ItemIndex> match = matches[index]) {
        Update planned = plan_update(*match, question);
        if (afresh.contains(*match)) {
          forget_history(planned.revision, question.item);
        }
        changed.push_back(update(*match, question, std::move(planned.revision), file.ids_are_firm, moves));
        items.push_back(*match);
        tallies.push_back(std::move(planned.tally));
      } else {
        changed.push_back(true);
        items.push_back(drafted[index] ? *drafted[index] : add(question));
        tallies.push_back(question.tally);
      }
      if (preview_.first.size() < QuestionPreview::kFirstShown) {
        preview_.first.push_back(show_question(exam_, bank_, bank_[items.back()]));
      }
    }
    // The file's own votes and keys are in the new letters, so they are stored after the old ones have moved.
    data::relabel_options(exam_.database(), bank_, moves);
    for (const data::KeyChange& change : std::exchange(key_changes_, {})) {
      data::append_key_change(exam_.database(), bank_, change);
    }
    for (std::size_t index = 0; index < matches.size(); ++index) {
      progress_.with_votes += file.questions[index].tally ? 1U : 0U;
      const bool new_votes = !drafted[index] && store_votes(items[index], file.questions[index], tallies[index]);
      changed[index] = changed[index] || passages_.has_changed(file.questions[index].item.passage);
      ++(!matches[index] ? progress_.added : changed[index] || new_votes ? progress_.updated : progress_.unchanged);
    }
  }

  /// In a draft the new questions go first, since a change to a stored one cannot be hidden.
  Matches add_hidden(const data::QuestionFile& file, const Matches& matches) {
    Matches added(matches.size());
    for (std::size_t index = 0; index < matches.size() && data::hidden_draft(exam_.database()) != nullptr; ++index) {
      const data::ReadQuestion& question = file.questions[index];
      if (!matches[index]) {
        data::write_hidden(exam_.database(),
                           [&] { store_votes(added[index].emplace(add(question)), question, question.tally); });
      }
    }
    data::rest_draft(exam_.database());
    return added;
  }

  /// Matches the reworded questions that are to be new versions, and no others. Returns those that start afresh.
  std::set<data::ItemIndex> settle_rewordings(const data::QuestionFile& file, Matches& matches) {
    const std::vector<std::optional<Resemblance>> resembled =
        find_resemblances(bank_, stored_before_, file.questions, file.ids_are_firm, matches);
    std::set<data::ItemIndex> afresh;
    for (std::size_t index = 0; index < matches.size(); ++index) {
      const data::ReadQuestion& question = file.questions[index];
      const std::optional<Resemblance>& alike = resembled[index];
      const std::size_t place = alike ? alike->item : matches[index].value_or(stored_before_);
      if (place >= stored_before_ || bank_[place].is_bare() || has_same_texts(bank_[place], question.item)) {
        continue;
      }
      const auto item = static_cast<data::ItemIndex>(place);
      const data::Item revised = plan_update(item, question).revision.item;
      if (!alike && !is_reworded(bank_[item], revised)) {
        continue;
      }
      const auto [choice, suggested] =
          decisions_.decide(bank_[item], revised, alike ? std::optional(alike->strength) : std::nullopt);
      if (++preview_.reworded_count <= QuestionPreview::kMostReworded) {
        preview_.reworded.push_back({question.place, show_question(exam_, bank_, bank_[item]),
                                     show_question(exam_, bank_, revised), choice, suggested});
      }
      matches[index] = choice == Rewording::separate ? std::nullopt : std::optional(item);
      if (choice == Rewording::afresh) {
        afresh.insert(item);
      }
      if (alike && matches[index]) {
        known_by_new_id_.insert(item);
      }
    }
    return afresh;
  }

  [[nodiscard]] Revision revision_of(data::ItemIndex index, const data::Item& given, const data::Place& place) {
    Revision revision = revise(bank_[index], finder_.origin(index), given);
    revision.item.domain = former_domains_.today(revision.item.domain, place);
    if (const std::optional<data::Passage> passage = bank_.passage_of(index);
        passage && given.passage.empty() && !passage->text.empty() &&
        joins_passage(given.text, passage->text, bank_[index].text, true)) {
      revision.item.text = bank_[index].text;
    }
    return revision;
  }

  [[nodiscard]] Update plan_update(data::ItemIndex index, const data::ReadQuestion& question) {
    Update planned{revision_of(index, question.item, question.place), question.tally};
    if (planned.revision.item == bank_[index]) {
      return planned;
    }
    const RespectedEdits edits =
        respect_edits(data::load_versions(exam_.database(), bank_, index), question.item, planned.revision.item);
    if (edits.given != question.item) {
      planned.revision = revision_of(index, edits.given, question.place);
    }
    std::ranges::copy(edits.warnings, std::back_inserter(planned.revision.warnings));
    if (edits.has_earlier_meaning) {
      planned.tally.reset();
    } else if (edits.moves && question.tally) {
      planned.tally = moved_tally(*question.tally, *edits.moves);
    }
    return planned;
  }

  [[nodiscard]] std::string free_id(const data::ReadQuestion& question) {
    const std::string& given = question.item.id;
    // Logs may name a question by this id, so it does not depend on how pictures are stored.
    const auto made_up = [&] { return data::stable_id(data::with_pictures(exam_.database(), question.item)); };
    std::string id = given.empty() ? made_up() : given;
    if (!given.empty() && bank_.find(id)) {
      id = data::stem_of(question.place.file) + "-" + given;
      id = id.size() > data::limits::kIdBytes || bank_.find(id) ? made_up() : id;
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
    const data::ItemIndex index = data::save_new_item(exam_.database(), bank_, std::move(item));
    remember(index, origin_of(question.item));
    return index;
  }

  /// Returns whether the item changed.
  bool update(data::ItemIndex index, const data::ReadQuestion& question, Revision revision, bool ids_are_firm,
              std::map<data::ItemIndex, data::OptionMoves>& moves) {
    if (known_by_new_id_.contains(index) && !question.item.id.empty()) {
      revision.origin.given_id = question.item.id;  // So that the next upload of this file finds it.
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
      data::reveal_draft(exam_.database());
      data::keep_on_screens(exam_.database(), bank_, index, revision.item, revision.moves);
      data::save_item(exam_.database(), bank_, std::move(revision.item));
    }
    if (changed || (finder_.origin(index) && finder_.origin(index) != revision.origin)) {
      remember(index, revision.origin);
      data::mark_bank_changed(exam_.database(), exam_.row());  // What is cached with the bank includes the origins.
    }
    return changed;
  }

  void remember(data::ItemIndex index, const data::ItemOrigin& origin) {
    data::save_origin(exam_.database(), bank_, index, origin);
    finder_.note(index, origin);
  }

  /// Returns whether they were news.
  bool store_votes(data::ItemIndex index, const data::ReadQuestion& question, const std::optional<data::Tally>& tally) {
    const std::string& source = question.vote_source.empty() ? source_ : question.vote_source;
    if (tally && !bank_[index].parts.empty()) {
      warn(question, fmt::format("question {} {}", data::in_quotes(bank_[index].id), data::kVotesForParts));
      return false;
    }
    if (!tally || *tally == data::load_tally(exam_.database(), bank_, index, source)) {
      return false;
    }
    data::save_tally(exam_.database(), bank_, index, source, *tally);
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
  RewordingDecisions decisions_;
  std::size_t stored_before_ = bank_.size();
  std::set<data::ItemIndex> known_by_new_id_;
  QuestionPreview preview_;
  PassageImport passages_{exam_.database(), bank_, finder_, progress_.reading.problems};
  FormerDomains former_domains_{exam_, progress_.reading.problems};
  std::vector<data::KeyChange> key_changes_;
  data::StringMap<std::size_t> copies_;
};

}  // namespace

StoreStep prepare_questions(InputFiles files, data::Reading& reading, const ImportOptions& options) {
  auto read = read_each(std::move(files), reading, read_question_file);
  return [read, options](const Exam& exam, ImportProgress& progress) {
    QuestionImport(exam, options, progress).store(*read);
  };
}

}  // namespace ogive::engine
