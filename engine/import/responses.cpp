#include "ogive/data/store/learners/responses.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/results/log_doubts.hpp"
#include "ogive/data/results/moodle_responses.hpp"
#include "ogive/data/results/printed_options.hpp"
#include "ogive/data/results/printed_parts.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/marks/part_marks.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/layouts/answers.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/engine/import/drafted_log.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/import/kinds.hpp"
#include "ogive/engine/import/known_responses.hpp"
#include "ogive/engine/import/learner_rows.hpp"
#include "ogive/engine/import/log_bank.hpp"
#include "ogive/engine/import/moved_options.hpp"
#include "ogive/engine/import/score_import.hpp"

namespace ogive::engine {
namespace {

/// Forms often number their questions in the title: "3. Which ...?".
std::string without_question_number(std::string_view title) {
  std::string_view rest = title;
  const bool numbered =
      !data::scan::take_while(rest, data::scan::is_digit).empty() && data::scan::take(rest, {". ", ") "});
  return std::string(numbered ? rest : title);
}

constexpr std::string_view kMoodleTickBoxes =
    R"(Under "Show the", tick "question text" and "right answer", and download it again.)";

std::string_view advice_on_bare_items(const data::ResponseLog& log) {
  if (log.items_are_numbered &&
      (log.format == data::kMoodleGradesReport || log.format == data::kMoodleResponsesReport)) {
    return "If the bank's questions are meant, start again in a new database, with Moodle's Responses report and "
           "\"question text\" ticked, or with the ID numbers Q1, Q2, ... on the questions.";
  }
  return log.questions.empty()
             ? "If the bank's questions are meant, use their ids."
             : "The bank lacks them, words them otherwise, or cannot hold their kind, such as essays.";
}

/// From a quiz system's cell that holds the chosen options' texts.
std::optional<data::Choice> options_named_in(std::string_view cell, const data::Item& item) {
  const std::optional<data::Choice> choice = data::parse_answer(cell, item, data::AnswerStyle::text);
  const std::vector<data::Choice> lists =
      choice && choice->size() == 1 ? std::vector<data::Choice>() : data::options_listed_in(cell, item);
  return lists.empty() ? choice : lists.size() == 1 ? std::optional(lists.front()) : std::nullopt;
}

data::ResponseLog join_to_bank(const data::ResponseLog& report, const data::Bank& bank, const ItemFinder& finder,
                               const std::string& prefix, data::Problems& problems) {
  const auto imported_key = [&](data::ItemIndex item) {
    return finder.origin(item) ? finder.origin(item)->key : bank[item].key;
  };
  const auto find = [&](const std::string& id) {
    const std::optional<data::ItemIndex> item = finder.by_id(prefix + id);
    return item || !report.items_are_numbered ? item : finder.by_number(prefix + id);
  };
  return data::join_printed_responses(report, {bank.items(), imported_key, find}, problems);
}

/// Stores one file of results.
class LogImport {
 public:
  LogImport(const Exam& exam, LogBank& bank, const data::ResponseLog& log, ImportProgress& progress)
      : exam_(exam), log_bank_(bank), log_(log), progress_(progress) {}

  /// Finds the items in the bank, adds the unknown ones, and reports the rows that cannot be marked.
  void check(const std::string& item_prefix) {
    const std::size_t size_before = bank_.size();
    find_items(item_prefix);
    data::rest_draft(exam_.database());
    refuse_report_without_questions();
    warn_of_bare_items(bank_, size_before, log_.file, advice_on_bare_items(log_), problems_);
    scores_.emplace(exam_, log_bank_, log_, items_, size_before, problems_);
    interpret_answers();
    follow_moved_options(exam_, bank_, log_, items_, choices_, problems_);
    const bool has_only_marks = log_.answers.size() <= 1 && log_.scoring.empty();
    for (std::size_t index = 0; index < log_.rows.size() && !has_only_marks; ++index) {
      const data::LogRow row = log_.rows[index];
      if (const std::optional<data::Response> response = response_of(row); !response) {
        report(row);
      } else if (log_.marks_are_final || (response->answer.empty() && response->typed.empty())) {
        scores_->warn_if_rounded(row);
      }
    }
    problems_.throw_if_faulty();
  }

  /// `drafted` is null without a draft.
  void store(DraftedLog* drafted) {
    const data::LogRows::Grouped grouped = rows_by_learner(exam_, log_);
    const std::size_t known_before = progress_.unchanged + progress_.updated;
    std::vector<std::size_t> left;  // Those whose rows cannot be hidden.
    for (std::size_t learner = 0; learner < log_.learners.size(); ++learner) {
      if (drafted == nullptr || !drafted->store(log_.learners[learner], log_.groups[learner],
                                                responses_in(grouped.of(learner)), earlier_reading())) {
        left.push_back(learner);
      }
    }
    if (drafted != nullptr && !left.empty()) {
      drafted->reveal();
    }
    for (const std::size_t learner : left) {
      store_learner(learner, responses_in(grouped.of(learner)));
    }
    if (!left.empty()) {
      writer_.end_bulk();
    }
    data::rest_draft(exam_.database());
    if (reuses_numbers_ && progress_.unchanged + progress_.updated == known_before) {
      problems_.warn({log_.file},
                     "its questions have only numbers, and were taken for the Q1, Q2, ... already stored. For another "
                     "quiz, give its item ids a prefix to keep them apart.",
                     data::Remedy::prefix_item_ids);
    }
  }

 private:
  /// Gives the question another id if the bank has its twin under this one.
  [[nodiscard]] std::optional<data::ItemIndex> find_item(data::Item& question) const {
    std::optional<data::ItemIndex> item = bank_.find(question.id);
    if (item && !data::is_twin_of(question, bank_[*item])) {
      return item;
    }
    const ItemFinder& finder = log_bank_.finder();
    item = finder.by_id(question.id);
    if (item && data::is_twin_of(question, bank_[*item])) {
      question.id = data::twin_id(question);
      item = finder.by_id(question.id);
    }
    item = item || !log_.items_are_numbered ? item : finder.by_number(question.id);
    data::Item worded = question.text.empty() ? data::Item{.text = {question.id}} : question;
    item = item ? item : finder.by_text(worded);
    item = item || log_.format != data::kCanvasReport ? item : finder.by_canvas_heading(worded.text.source);
    worded.text.source = without_question_number(worded.text.source);
    return item ? item : finder.by_text(worded);
  }

  /// A joined log has been compared with the bank's questions already, and more closely.
  [[nodiscard]] std::optional<data::ItemIndex> find_joined_item(std::size_t index, data::Item& question) const {
    if (log_.bank_items[index]) {
      return log_.bank_items[index];
    }
    const std::optional<data::ItemIndex> item = find_item(question);
    return item && (bank_[*item].is_bare() || bank_[*item].id == question.id) ? item : std::nullopt;
  }

  /// With Moodle's default tick boxes, every row would fail for this one reason.
  void refuse_report_without_questions() const {
    const auto has_key = [&](const std::optional<data::ItemIndex>& item) { return item && !bank_[*item].is_bare(); };
    const auto is_marked = [](data::Mark mark) { return mark != data::Mark::none; };
    if (log_.format == data::kMoodleResponsesReport && log_.items_are_numbered && !items_.empty() &&
        std::ranges::none_of(items_, has_key) && std::ranges::none_of(log_.rows.marks(), is_marked)) {
      throw data::Error::invalid({log_.file},
                                 fmt::format("this Moodle report has no question text. {}", kMoodleTickBoxes));
    }
  }

  void find_items(const std::string& prefix) {
    std::vector<bool> marked(log_.items.size());
    for (std::size_t row = 0; row < log_.rows.size(); ++row) {
      if (log_.rows.marks()[row] != data::Mark::none) {
        marked[log_.rows.items()[row]] = true;
      }
    }
    std::vector<data::Item> questions = log_.questions;
    questions.resize(log_.items.size());
    for (std::size_t index = 0; index < questions.size(); ++index) {
      questions[index].id = prefix + log_.items[index];
      const std::optional<data::ItemIndex> item = items_.emplace_back(
          log_.bank_items.empty() ? find_item(questions[index]) : find_joined_item(index, questions[index]));
      reuses_numbers_ = reuses_numbers_ || (log_.items_are_numbered && item && bank_[*item].is_bare());
    }
    const bool any_known = std::ranges::any_of(items_, [](const auto& item) { return item.has_value(); });
    for (std::size_t index = 0; index < questions.size(); ++index) {
      if (!items_[index] && (marked[index] || !questions[index].key.empty())) {
        if (questions[index].key.empty()) {
          questions[index].options.clear();
        }
        data::write_hidden(exam_.database(), [&] {
          const data::ItemIndex added = data::save_new_item(exam_.database(), log_bank_.changeable(), questions[index]);
          log_bank_.changeable_finder().note(added, std::nullopt);
          items_[index] = added;
        });
      } else if (!items_[index] && log_.items_are_columns && any_known) {
        ignores_unknown_ = true;
        problems_.skip({log_.file}, fmt::format("the column {} is no question of the bank.", name_of(index)));
      }
    }
  }

  static std::uint64_t pair_of(const data::LogRow& row) { return std::uint64_t{row.item} << 32U | row.answer; }

  struct TypedAnswer {
    std::string text;  // Empty where the cell is no answer to the question.
    std::optional<data::Outcome> earned;
    std::optional<data::Outcome> at_import;  // Without the answers that the owner has accepted since.
  };

  [[nodiscard]] TypedAnswer interpret_typed(const std::string& cell, data::ItemIndex item) const {
    const auto read = log_.answers_are_text ? data::read_printed_answer : data::read_typed_answer;
    TypedAnswer typed{.text = read(cell, bank_[item]).value_or("")};
    typed.earned = bank_.mark(item, {}, typed.text);
    if (data::is_missing(cell) && typed.earned == data::Outcome::wrong) {
      return {};  // "NA" or "null" is an answer only where it earns something.
    }
    if (log_.marks_are_final) {
      data::Item imported{.kind = bank_[item].kind, .parts = bank_[item].parts, .part_marks = bank_[item].part_marks};
      for (data::Part& part : imported.parts) {
        std::erase_if(part.accepted, [](const data::Accepted& accepted) { return accepted.by_owner; });
      }
      typed.at_import = data::mark(imported, {}, typed.text);
    }
    return typed;
  }

  /// Once for each distinct pair of item and answer.
  void interpret_answers() {
    data::AnswerColumn column;
    std::vector<std::tuple<std::uint64_t, const std::string*, const data::Item*>> pairs;
    for (std::size_t index = 0; index < log_.rows.size() && log_.answers.size() > 1; ++index) {
      const data::LogRow row = log_.rows[index];
      const std::optional<data::ItemIndex> item = items_[row.item];
      if (row.answer != 0 && item && !bank_[*item].parts.empty()) {
        if (const auto [entry, is_new] = typed_.try_emplace(pair_of(row)); is_new) {
          entry->second = interpret_typed(log_.answers[row.answer], *item);
        }
      } else if (row.answer != 0 && item && choices_.try_emplace(pair_of(row)).second) {
        pairs.emplace_back(pair_of(row), &log_.answers[row.answer], &bank_[*item]);
        if (!data::is_missing(log_.answers[row.answer])) {
          column.observe(log_.answers[row.answer], bank_[*item]);
        }
      }
    }
    for (const auto& [pair, text, item] : pairs) {
      if (!log_.answers_are_text && data::is_missing(*text)) {
        choices_[pair] = column.read_blank_word(*text, *item).value_or(data::Choice());
        if (!choices_[pair].empty() && (*text == "NA" || text->size() == 1)) {
          problems_.warn({log_.file},
                         fmt::format("{} was taken as an option of question {}, and not as a missing answer.",
                                     data::in_quotes(*text), data::in_quotes(item->id)));
        }
        continue;
      }
      // Letters are kept for a bare item too, so that it can be marked afresh once it has a key.
      const bool letters =
          !log_.marks_are_final &&
          (text->size() == 1 || data::Choice::parse(*text).value_or(data::Choice()).letters() == *text);
      const std::optional<data::Choice> choice = item->is_bare() ? (letters ? data::Choice::parse(*text) : std::nullopt)
                                                 : log_.answers_are_text ? options_named_in(*text, *item)
                                                                         : column.read(*text, *item);
      choices_[pair] = choice.value_or(data::Choice());
    }
  }

  [[nodiscard]] std::optional<data::Outcome> mark_by_imported_key(data::ItemIndex item, data::Choice answer) const {
    const std::optional<data::ItemOrigin>& origin = log_bank_.finder().origin(item);
    return origin ? data::mark({.key = origin->key, .part_marks = bank_.max_score(item) > 1}, answer) : std::nullopt;
  }

  /// Empty for a row that cannot be marked.
  [[nodiscard]] std::optional<data::Response> response_of(const data::LogRow& row) const {
    const std::optional<data::ItemIndex> item = items_[row.item];
    if (!item) {
      return std::nullopt;
    }
    const std::optional<data::Outcome> given = scores_->outcome_of(row);
    data::Response response{
        .item = *item, .outcome = given.value_or(data::Outcome::wrong), .seconds = row.seconds, .time = row.time};
    if (row.answer == 0) {
      return given ? std::optional(response) : std::nullopt;
    }
    std::optional<data::Outcome> earned;
    // The key that a quiz system marked with may be the one that the owner has corrected since.
    std::optional<data::Outcome> earned_then;
    const bool marked = row.mark != data::Mark::none && given;
    const bool mark_stands = marked && (log_.marks_are_final || data::is_missing(log_.answers[row.answer]));
    if (bank_[*item].parts.empty()) {
      response.answer = choices_.at(pair_of(row));
      earned = bank_.mark(*item, response.answer);
      earned_then = mark_stands ? mark_by_imported_key(*item, response.answer) : std::nullopt;
    } else {
      const TypedAnswer& typed = typed_.at(pair_of(row));
      response.typed = typed.text;
      earned = typed.earned;
      earned_then = typed.at_import;
    }
    if (bank_[*item].key.empty() && bank_[*item].parts.empty()) {
      return marked ? std::optional(response) : std::nullopt;
    }
    if (mark_stands) {
      if (earned != response.outcome && earned_then != response.outcome) {
        response.answer = {};
        response.typed.clear();
      }
      return response;
    }
    response.outcome = earned.value_or(response.outcome);
    return earned ? std::optional(response) : std::nullopt;
  }

  [[nodiscard]] std::string name_of(std::size_t item) const {
    const bool has_text = !log_.questions.empty() && !log_.questions[item].text.empty();
    return data::in_quotes(has_text ? log_.questions[item].text.source : log_.items[item]);
  }

  void report(const data::LogRow& row) {
    const std::optional<data::ItemIndex> item = items_[row.item];
    const bool is_blank = data::is_missing(log_.answers[row.answer]);
    if (item && !scores_->outcome_of(row) && (is_blank || bank_[*item].is_bare())) {
      problems_.fault(data::place_in(log_, row.line), scores_->objection_to(row));
    } else if (!log_.answers_are_text && is_blank) {
      if (!log_.items_are_columns) {
        problems_.skip(data::place_in(log_, row.line), std::string(data::kNotReached));
      }
    } else if (log_.format == data::kXapiStatements) {
      problems_.skip(data::place_in(log_, row.line), std::string(data::kUnmarkedStatement));
    } else if (item && !bank_[*item].parts.empty()) {
      problems_.fault(data::place_in(log_, row.line), data::no_such_answer(log_.answers[row.answer], bank_[*item]));
    } else if (item && !bank_[*item].is_bare()) {
      problems_.fault(data::place_in(log_, row.line),
                      data::no_such_option("the answer", log_.answers[row.answer], bank_[*item]));
    } else if (item || !ignores_unknown_) {
      const std::string_view advice =
          only_ones_and_twos_                           ? data::kOnesAndTwos
          : log_.format == data::kMoodleResponsesReport ? kMoodleTickBoxes
          : log_.items_are_columns
              ? R"(Import the questions first, or add a row named "key" or, for scores, "max_score".)"
              : R"(Import the questions first, or add a "correct" column.)";
      problems_.fault(
          data::place_in(log_, row.line),
          fmt::format("question {} {}, so the answer {} cannot be marked. {}", name_of(row.item),
                      item ? "has no key" : "is unknown", data::in_quotes(log_.answers[row.answer]), advice));
    }
  }

  [[nodiscard]] std::vector<data::Response> responses_in(std::span<const std::uint32_t> rows) const {
    std::vector<data::Response> responses;
    responses.reserve(rows.size());
    for (const std::uint32_t row : rows) {
      if (std::optional<data::Response> response = response_of(log_.rows[row])) {
        responses.push_back(std::move(*response));
      }
    }
    return responses;
  }

  [[nodiscard]] EarlierReading earlier_reading() const {
    return log_.marks_are_final   ? EarlierReading::part_marks_as_wrong
           : log_.scoring.empty() ? EarlierReading::right_as_part_marks
                                  : EarlierReading::same;
  }

  void store_learner(std::size_t learner, std::span<const data::Response> responses) {
    if (responses.empty()) {
      return;
    }
    data::Database& database = exam_.database();
    const data::RowId row =
        data::ensure_learner(database, exam_.row(), log_.learners[learner], log_.groups[learner]).row;
    const std::vector<data::Response> history = data::load_stored_responses(database, bank_, row);
    if (history.empty()) {
      writer_.append_in_bulk(row, responses);
      progress_.added += responses.size();
      return;
    }
    const ResponseNews news = find_news(bank_, history, responses, earlier_reading());
    for (const auto& [place, outcome] : news.part_marks) {
      data::award_part_marks(database, bank_, row, place, outcome);
    }
    writer_.complete(row, news.completed);
    writer_.append_in_bulk(row, news.added);
    progress_.added += news.added.size();
    progress_.updated += news.completed.size() + news.part_marks.size();
    progress_.unchanged += news.unchanged;
  }

  const Exam& exam_;
  LogBank& log_bank_;
  const data::Bank& bank_ = log_bank_.bank();
  const data::ResponseLog& log_;
  ImportProgress& progress_;
  data::Problems& problems_ = progress_.reading.problems;
  data::ResponseWriter writer_{exam_.database(), bank_};
  std::vector<std::optional<data::ItemIndex>> items_;        // By the log's own numbers.
  std::unordered_map<std::uint64_t, data::Choice> choices_;  // By pair_of; empty where the answer names no option.
  std::unordered_map<std::uint64_t, TypedAnswer> typed_;     // The same for questions with parts.
  std::optional<ScoreImport> scores_;                        // Once the items are known.
  bool only_ones_and_twos_ = data::holds_only_ones_and_twos(log_);
  bool ignores_unknown_ = false;
  bool reuses_numbers_ = false;
};

void store_logs_in(const Exam& exam, LogBank bank, std::span<const data::ResponseLog> logs,
                   const std::string& item_prefix, ImportProgress& progress) {
  std::optional<DraftedLog> drafted;
  if (data::Draft* const draft = data::hidden_draft(exam.database())) {
    drafted.emplace(exam, *draft, bank.bank(), progress);
  }
  for (const data::ResponseLog& log : logs) {
    const std::optional<data::ResponseLog> joined =
        log.printed.questions.empty()
            ? std::nullopt
            : std::optional(join_to_bank(log, bank.bank(), bank.finder(), item_prefix, progress.reading.problems));
    LogImport responses(exam, bank, joined ? *joined : log, progress);
    responses.check(item_prefix);
    if (progress.mode != ImportMode::check) {
      responses.store(drafted && data::hidden_draft(exam.database()) != nullptr ? &*drafted : nullptr);
    }
  }
  if (drafted) {
    drafted->reveal();
  }
}

StoreStep store_logs(std::shared_ptr<const std::vector<data::ResponseLog>> read, const std::string& item_prefix) {
  return [logs = std::move(read), item_prefix](const Exam& exam, ImportProgress& progress) {
    if (logs->size() == 1) {  // Nothing is written before a file turns out to change the bank.
      const ImportProgress before = progress;
      try {
        store_logs_in(exam, LogBank(exam, LogBank::shared), *logs, item_prefix, progress);
        return;
      } catch (const LogBank::NeedsOwn&) {
        progress = before;
      }
    }
    store_logs_in(exam, LogBank(exam, LogBank::own), *logs, item_prefix, progress);
  };
}

}  // namespace

StoreStep prepare_responses(InputFiles files, data::Reading& reading, const ImportOptions& options) {
  reading.keeps_blank_words = true;
  return store_logs(read_each(std::move(files), reading, data::read_response_log), options.item_prefix);
}

PreparedImport prepare_given_responses(const std::string& exam, const std::string& name,
                                       std::span<const data::GivenResponse> responses) {
  constexpr std::size_t kFewResponses = 300;
  PreparedImport prepared{.exam = exam, .is_large = responses.size() > kFewResponses};
  auto logs = std::make_shared<std::vector<data::ResponseLog>>();
  logs->push_back(data::log_of(name, responses, prepared.reading));
  prepared.store = store_logs(std::move(logs), "");
  return prepared;
}

}  // namespace ogive::engine
