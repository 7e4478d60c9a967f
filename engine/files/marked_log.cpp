#include "ogive/engine/files/marked_log.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <map>
#include <numeric>
#include <ranges>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/results/score_scale.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/bank/outcomes.hpp"
#include "ogive/engine/history/first_attempt_rule.hpp"
#include "ogive/irt/item_model.hpp"
#include "ogive/irt/models/named_models.hpp"

namespace ogive::engine {
namespace {

/// Each learner's first attempt at each of the file's items, as `response_at` gives it from the row's number.
template <typename ResponseAt>
irt::Responses first_attempts_by(const data::ResponseLog& log, std::size_t item_count, const ResponseAt& response_at) {
  const std::span<const std::uint32_t> items = log.rows.items();
  irt::Responses responses(item_count);
  FirstAttemptRule rule;
  std::vector<irt::Response> firsts;
  const auto add_learner = [&](const auto& rows) {
    firsts.resize(std::max<std::size_t>(firsts.size(), rows.size()), {0, false});
    rule.start_learner(log.items.size());
    irt::Response* next = firsts.data();
    for (const std::uint32_t row : rows) {
      if (rule.counts(items[row])) {
        *next++ = response_at(row);
      }
    }
    responses.add_learner({firsts.data(), next});
  };
  const std::vector<std::uint32_t> starts = log.rows.starts_if_grouped(log.learners.size());
  const auto grouped = starts.empty() ? log.rows.by_learner(log.learners.size()) : data::LogRows::Grouped();
  for (std::size_t learner = 0; learner < log.learners.size(); ++learner) {
    if (starts.empty()) {
      add_learner(grouped.of(learner));
    } else {
      add_learner(std::views::iota(starts[learner], starts[learner + 1]));
    }
  }
  return responses;
}

void require_marks(const data::ResponseLog& log) {
  const std::span<const data::Mark> marks = log.rows.marks();
  if (!log.rows.answers().empty() && std::ranges::count(marks, data::Mark::none) > 0) {  // Other rows have a mark.
    const data::LogRow row =
        log.rows[static_cast<std::size_t>(std::ranges::find(marks, data::Mark::none) - marks.begin())];
    throw data::Error::invalid(
        {log.file, row.line},
        fmt::format("there is no key to mark the answer {} with. Give the file a \"correct\" column, a key row or, for "
                    "a wide table of scores, a row named \"max_score\". To fit scores or ratings, you can also choose "
                    "the model pcm, gpcm or graded. Or import the questions and this file into a database.",
                    data::in_quotes(log.answers[row.answer])));
  }
}

/// "c, a" is "AC". A list in a parameter file is separated by semicolons, so a name has none.
std::string wrong_answer_name(const std::string& answer) {
  const bool letters = answer.size() == 1 || answer.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  const std::optional<data::Choice> choice = letters ? data::Choice::parse(answer) : std::nullopt;
  std::string name = data::is_missing(answer) ? "" : choice ? choice->letters() : answer;
  std::ranges::replace(name, ';', ',');
  return name;
}

/// Those of the first attempts.
std::vector<Categories> scores_in(const data::ResponseLog& log) {
  std::vector<Categories> categories(log.items.size());
  const std::span<const std::uint8_t> scores = log.rows.scores();
  std::vector<std::bitset<data::kNoScore + 1>> seen(scores.empty() ? 0 : log.items.size());
  if (!scores.empty()) {
    static_cast<void>(first_attempts_by(log, 1, [&](std::size_t row) {
      seen[log.rows.items()[row]][row < scores.size() ? scores[row] : data::kNoScore] = true;
      return irt::Response(0, false);
    }));
  }
  for (std::size_t item = 0; item < seen.size(); ++item) {
    for (int score = 0; score <= data::kHighestScore; ++score) {
      if (seen[item][score]) {
        categories[item].scores.push_back(score);
      }
    }
  }
  return categories;
}

/// Adds each item's most frequent wrong answers, and how far each is from the most frequent right one.
void add_wrong_answers(const data::ResponseLog& log, MarkedLog& marked) {
  const std::vector<std::string> names = data::vector_of(log.answers, wrong_answer_name);
  std::vector<std::array<std::map<std::string_view, std::size_t>, 2>> counts(log.items.size());
  for (std::size_t row = 0; row < log.rows.answers().size(); ++row) {
    if (const std::string& name = names[log.rows.answers()[row]]; !name.empty()) {
      ++counts[log.rows.items()[row]][log.rows.marks()[row] == data::Mark::right ? 1 : 0][name];
    }
  }
  const auto options_of = [](std::string_view name) {
    const data::Choice choice = data::Choice::parse(name).value_or(data::Choice());
    return choice.letters() == name ? choice.bits() : 0U;
  };
  using Count = std::pair<std::string_view, std::size_t>;
  for (std::size_t item = 0; item < counts.size(); ++item) {
    std::vector<Count> wrong(counts[item][0].begin(), counts[item][0].end());
    if (marked.forms[item].steps > 1 || wrong.size() < 2) {
      continue;
    }
    std::ranges::stable_sort(wrong, std::greater(), &Count::second);
    wrong.resize(std::min(wrong.size(), irt::kMostWrongAnswers));
    std::ranges::sort(wrong);
    const auto key = std::ranges::max_element(counts[item][1], {}, [](const auto& entry) { return entry.second; });
    const std::uint32_t key_bits = key == counts[item][1].end() ? 0 : options_of(key->first);
    for (const auto& [name, count] : wrong) {
      marked.categories[item].wrong_answers.emplace_back(name);
      const int off = key_bits == 0 ? 0 : std::popcount(key_bits ^ options_of(name));
      marked.forms[item].wrong_answers.push_back({.options_off = static_cast<double>(off)});
    }
  }
}

/// The first attempts under these categories, which are by the file's items, like their new `numbers`.
irt::Responses attempts_in(const data::ResponseLog& log, std::span<const Categories> categories,
                           std::span<const std::uint32_t> numbers, std::size_t item_count) {
  const std::span<const std::uint8_t> scores = log.rows.scores();
  const std::span<const std::uint32_t> answers = log.rows.answers();
  const bool nested = std::ranges::any_of(categories, [](const Categories& one) { return !one.wrong_answers.empty(); });
  const std::vector<std::string> names =
      nested ? data::vector_of(log.answers, wrong_answer_name) : std::vector<std::string>();
  if (scores.empty() && !nested) {
    // Marks come at random, so a table is quicker than a branch.
    std::vector<irt::Response> by_mark;
    for (const std::uint32_t number : numbers) {
      by_mark.insert(by_mark.end(), {{number, false}, {number, true}});
    }
    return first_attempts_by(
        log, item_count, [items = log.rows.items(), marks = log.rows.marks(), table = by_mark.data()](std::size_t row) {
          return table[2 * items[row] + std::size_t{marks[row] == data::Mark::right}];
        });
  }
  // By item and score, so that a row needs no search.
  std::vector<std::array<std::uint8_t, data::kHighestScore + 1>> outcomes(scores.empty() ? 0 : categories.size());
  for (std::size_t item = 0; item < outcomes.size(); ++item) {
    const std::vector<int>& known = categories[item].scores;
    outcomes[item].fill(data::kNoScore);
    for (std::size_t place = 0; place < known.size(); ++place) {
      outcomes[item].at(known[place]) = static_cast<std::uint8_t>(irt::outcome_of_score(place, known.size() - 1));
    }
  }
  return first_attempts_by(log, item_count, [&](std::size_t row) {
    const std::uint32_t item = log.rows.items()[row];
    std::size_t outcome = log.rows.marks()[row] == data::Mark::right ? 1 : 0;
    if (row < scores.size() && scores[row] != data::kNoScore && categories[item].scores.size() > 1) {
      outcome = outcomes[item][scores[row]];
      if (outcome == data::kNoScore) {
        throw data::Error::invalid(
            {log.file, log.rows[row].line},
            fmt::format("the score is {}, but the parameters of item {} are for the scores {}", scores[row],
                        data::in_quotes(log.items[item]), fmt::join(categories[item].scores, ", ")));
      }
    }
    if (nested && outcome == 0 && row < answers.size()) {
      const std::vector<std::string>& known = categories[item].wrong_answers;
      const auto found = std::ranges::find(known, names[answers[row]]);
      outcome = found == known.end() ? 0 : 2 + static_cast<std::size_t>(found - known.begin());
    }
    return irt::Response::with_outcome(numbers[item], outcome);
  });
}

template <typename Entry>
std::vector<std::uint32_t> numbers_among(const data::ResponseLog& log, std::span<const Entry> entries,
                                         std::string Entry::*id, std::string_view holder) {
  data::StringMap<std::uint32_t> places;
  for (const Entry& entry : entries) {
    places.emplace(entry.*id, places.size());
  }
  constexpr std::uint32_t kAbsent = irt::Response::kMostItems;
  auto numbers = data::vector_of(log.items, [&](const std::string& item) {
    const auto found = places.find(item);
    return found == places.end() ? kAbsent : found->second;
  });
  for (std::size_t row = 0; row < log.rows.size(); ++row) {
    if (const std::uint32_t item = log.rows.items()[row]; numbers[item] == kAbsent) {
      throw data::Error::invalid({log.file, log.rows[row].line},
                                 fmt::format("item \"{}\" is not in the {}", log.items[item], holder));
    }
  }
  return numbers;
}

/// Scores count from 0 unless the row lists them, or the log has just as many at even steps, such as 1 to 4.
std::vector<int> scores_under(const data::ParameterRow& row, const data::ResponseLog& log, std::size_t item,
                              std::vector<int> in_log) {
  if (!row.scores.empty() || in_log.empty()) {
    return row.scores;
  }
  if (row.steps.size() < 2) {
    return in_log.back() <= 1 ? std::vector{0, 1} : std::vector<int>();
  }
  const auto is_uneven = [&](int lower, int upper) { return upper - lower != in_log[1] - in_log[0]; };
  if (in_log.size() == row.steps.size() + 1 && std::ranges::adjacent_find(in_log, is_uneven) == in_log.end()) {
    return in_log;
  }
  if (const data::ItemScoring& scoring = log.scoring[item];
      scoring.stated && scoring.max_score != std::ssize(row.steps)) {
    throw data::Error::invalid(
        {log.file},
        fmt::format(R"(the scores of item {} are out of {}, but its parameters have {}. )"
                    R"(List the score of each category in a column "scores" of theirs.)",
                    data::in_quotes(row.item), scoring.max_score, data::count_of(row.steps.size(), "step")));
  }
  in_log.resize(row.steps.size() + 1);
  std::iota(in_log.begin(), in_log.end(), 0);
  return in_log;
}

}  // namespace

MarkedLog mark_log(const data::ResponseLog& log, std::optional<irt::Model> model) {
  require_marks(log);
  MarkedLog marked{.first_attempts = irt::Responses(), .categories = scores_in(log)};
  marked.forms = data::vector_of(marked.categories, [](const Categories& item) {
    return irt::ItemForm{.steps = std::max<std::size_t>(2, item.scores.size()) - 1};
  });
  if (!log.rows.answers().empty() && (!model || irt::named_model(*model).wrong_answers)) {
    add_wrong_answers(log, marked);
  }
  std::vector<std::uint32_t> numbers(log.items.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  marked.first_attempts = attempts_in(log, marked.categories, numbers, numbers.size());
  return marked;
}

irt::Responses first_attempts_on(std::span<const data::ParameterRow> parameters, const data::ResponseLog& log) {
  const std::vector<std::uint32_t> numbers =
      numbers_among(log, parameters, &data::ParameterRow::item, "parameter file");
  require_marks(log);
  std::vector<Categories> categories = scores_in(log);
  for (std::size_t item = 0; item < categories.size(); ++item) {
    if (numbers[item] < parameters.size()) {
      const data::ParameterRow& row = parameters[numbers[item]];
      categories[item] = {scores_under(row, log, item, categories[item].scores),
                          data::vector_of(row.wrong_answers, wrong_answer_name)};
    }
  }
  return attempts_in(log, categories, numbers, parameters.size());
}

irt::Responses first_attempts_on(const data::Bank& bank, const data::ResponseLog& log) {
  const std::vector<std::uint32_t> numbers = numbers_among(log, std::span(bank.items()), &data::Item::id, "bank");
  return first_attempts_by(log, bank.size(), [&](std::size_t row) {
    return whole_answer(bank, response_in(log, row, bank, numbers[log.rows.items()[row]]));
  });
}

data::Response response_in(const data::ResponseLog& log, std::size_t row, const data::Bank& bank,
                           data::ItemIndex item) {
  const data::LogRow given = log.rows[row];
  data::Response response{.item = item,
                          .outcome = data::right_if(given.mark == data::Mark::right),
                          .seconds = given.seconds,
                          .time = given.time};
  std::optional<data::Outcome> earned;
  if (item < bank.size()) {
    const int top = bank.max_score(item);
    if (given.score && (log.marks_are_final || (log.scoring[given.item].stated && !bank[item].is_bare()))) {
      // The file's scale need not be the bank's.
      const data::Credit credit{1.0 * *given.score, 1.0 * log.scoring[given.item].max_score};
      response.outcome = data::outcome_of(data::score_on_scale(credit, top), top);
    } else if (given.score && top > 1) {
      if (*given.score > top) {
        throw data::Error::invalid({log.file, given.line},
                                   fmt::format("the score is {}, but question {} has at most {}.", *given.score,
                                               data::in_quotes(bank[item].id), top));
      }
      response.outcome = data::outcome_of(*given.score, top);
    }
    const std::string& answer = log.answers[given.answer];
    const data::Choice choice = data::Choice::parse(answer).value_or(data::Choice());
    earned = bank.mark(item, choice, answer);
    if (earned && (given.mark == data::Mark::none || earned == response.outcome)) {
      response.outcome = *earned;
      response.answer = bank[item].parts.empty() ? choice : data::Choice();
    }
  }
  if (given.mark == data::Mark::none && !earned) {
    throw data::Error::invalid({log.file, given.line},
                               fmt::format("the answer {} cannot be marked. Give the file a \"correct\" column, or "
                                           "the letters of the options of questions that have a key.",
                                           data::in_quotes(log.answers[given.answer])));
  }
  return response;
}

}  // namespace ogive::engine
