#include "ogive/data/results/given_responses.hpp"

#include <fmt/core.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/results/log_doubts.hpp"
#include "ogive/data/tables/dates.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kGivenResponses = "given responses";

void require_member(bool holds, std::string_view name, std::string_view expected) {
  if (!holds) {
    throw BadRow(fmt::format("\"{}\" must be {}.", name, expected));
  }
}

std::string_view given_text(std::string_view name, std::string_view text) {
  require_member(text.find_first_of("\r\n") == std::string_view::npos, name, "free of line breaks");
  return trim(text);
}

std::string_view given_id(std::string_view name, std::string_view text) {
  const std::string_view id = given_text(name, text);
  require_member(!id.empty() && id.size() <= limits::kIdBytes, name,
                 fmt::format("1 to {} bytes long", limits::kIdBytes));
  return id;
}

/// Each time stands alone, so one that a table would settle by the rest of its column is refused.
std::optional<Time> given_time(std::string_view text) {
  if (const double number = parse_number(text).value_or(0.0); number >= 1e8 && number < 1e14) {
    return static_cast<Time>(number < 1e11 ? number : number / 1000);  // Unix time, in seconds or milliseconds.
  }
  const std::optional<Time> day_first = parse_time(text, DateOrder::day_first);
  const std::optional<Time> month_first = parse_time(text, DateOrder::month_first);
  const std::optional<Time> time = day_first ? day_first : month_first;
  require_member(time ? time == month_first.value_or(*time) : is_missing(text), "time",
                 "a date such as 2026-04-18T09:30:00Z");
  return time;
}

void add_given(const GivenResponse& given, std::size_t line, LogCollector& collector, Problems& problems) {
  const std::string_view learner = given_id("learner", given.learner);
  const std::string_view item = given_id("item", given.item);
  const std::string_view answer = given_text("answer", given.answer);
  require_member(!answer.empty() || given.correct || given.score, "answer", R"(given, unless "correct" or "score" is)");
  require_member(given.score.value_or(0) >= 0 && given.score.value_or(0) <= kHighestScore, "score",
                 fmt::format("from 0 to {}", kHighestScore));
  require_member(!given.max_score || (given.score && *given.max_score >= 1 && *given.max_score <= kHighestScore),
                 "max_score", fmt::format(R"(from 1 to {}, and come with "score")", kHighestScore));
  const Mark mark = given.correct ? mark_for(*given.correct) : Mark::none;
  check_score(given.score, given.max_score, mark);
  require_member(!given.seconds || (*given.seconds >= 0.0 && *given.seconds <= 1e9), "seconds", "0 or more");
  if (!given.correct && !given.score && is_missing(answer)) {
    problems.skip(place_in(collector.log, line), std::string(kNotReached));
    return;
  }
  const std::optional<Time> time = given_time(given_text("time", given.time));
  if (given.max_score) {
    collector.scores.state_max_score(collector.item(item), *given.max_score);
  } else if (given.score && mark == Mark::wrong) {
    collector.scores.note_short_of_top(collector.item(item), *given.score);
  }
  collector.log.rows.add({.learner = collector.learner(learner, given_text("group", given.group)),
                          .item = collector.item(item),
                          .mark = mark,
                          .answer = collector.answer(answer),
                          .time = time,
                          .seconds = std::optional<float>(given.seconds),
                          .line = line,
                          .score = std::optional<std::uint8_t>(given.score)});
}

}  // namespace

ResponseLog log_of(const std::string& name, std::span<const GivenResponse> responses, Reading& reading) {
  LogCollector collector(name);
  collector.log.format = kGivenResponses;
  for (std::size_t index = 0; index < responses.size(); ++index) {
    try {
      add_given(responses[index], index + 1, collector, reading.problems);
    } catch (const BadRow& fault) {
      reading.problems.fault(place_in(collector.log, index + 1), fault.what());
    }
  }
  FileLayout& layout = reading.layouts.emplace_back(FileLayout{name, "long table"});
  for (const char* member :
       {"learner", "item", "answer", "correct", "time", "seconds", "group", "score", "max_score"}) {
    layout.columns.push_back({member, member});
  }
  ResponseLog log = collector.release(std::string(kGivenResponses), reading.problems);
  warn_of_doubts(log, reading.problems);
  return log;
}

Place place_in(const ResponseLog& log, std::size_t line) {
  return log.format == kGivenResponses ? Place{fmt::format("{}[{}]", log.file, line - 1)} : Place{log.file, line};
}

}  // namespace ogive::data
