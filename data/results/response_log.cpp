#include "ogive/data/results/response_log.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include <fmt/format.h>

#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/log_doubts.hpp"

namespace ogive::data {
namespace {

constexpr Time kNoTime = std::numeric_limits<Time>::min();
constexpr double kNoOrder = std::numeric_limits<double>::lowest();
constexpr float kNoSeconds = -1.0F;

/// Sets the value of the row that `marks` is about to gain.
template <typename Value>
void append_sparse(std::vector<Value>& column, const std::vector<Mark>& marks, Value value, Value none) {
  if (column.empty()) {
    column.reserve(marks.capacity());
  }
  column.resize(marks.size(), none);
  column.push_back(value);
}

struct ResultFormat {
  std::string_view name;
  bool (*recognises)(const Header&);
  ResponseLog (*read)(Table&);
};

constexpr std::string_view kXapiFormat = "xapi";

/// The most particular first.
constexpr std::array<ResultFormat, 8> kResultFormats{{
    {"kahoot", is_kahoot_report, read_kahoot_report},
    {"zipgrade", is_zipgrade_export, read_zipgrade_export},
    {"canvas", is_canvas_report, read_canvas_report},
    {"google-forms", is_google_form, read_google_form},
    {"microsoft-forms", is_microsoft_form, read_microsoft_form},
    {"moodle", is_moodle_report, read_moodle_report},
    {"long", is_long_table, read_long_table},
    {"wide", [](const Header&) { return false; }, read_wide_table},
}};

}  // namespace

LogRows::LogRows(Columns columns, std::size_t first_line, LineFor lines)
    : learners_(std::move(columns.learners)),
      items_(std::move(columns.items)),
      marks_(std::move(columns.marks)),
      lines_{static_cast<std::uint32_t>(first_line)},
      line_for_(lines),
      scores_(std::move(columns.scores)) {}

void LogRows::reserve(std::size_t rows) {
  learners_.reserve(rows);
  items_.reserve(rows);
  marks_.reserve(rows);
}

void LogRows::note_line(std::size_t line) {
  if (lines_.size() == 1) {
    lines_.reserve(marks_.capacity());
  }
  while (lines_.size() < size()) {
    lines_.push_back(lines_.back() + 1);
  }
  lines_.push_back(static_cast<std::uint32_t>(line));
}

void LogRows::add_marked(std::span<const std::uint32_t> learners, std::span<const std::uint32_t> items,
                         std::span<const Mark> marks, std::span<const std::uint8_t> scores, std::size_t first_line) {
  if (first_line != next_line_) {
    note_line(first_line);
  }
  next_line_ = first_line + marks.size();
  if (!scores.empty()) {
    scores_.reserve(marks_.capacity());
    scores_.resize(size(), kNoScore);
    scores_.insert(scores_.end(), scores.begin(), scores.end());
  }
  learners_.insert(learners_.end(), learners.begin(), learners.end());
  items_.insert(items_.end(), items.begin(), items.end());
  marks_.insert(marks_.end(), marks.begin(), marks.end());
}

void LogRows::mark_by_scores(std::span<const ItemScoring> scoring) {
  for (std::size_t row = 0; row < scores_.size(); ++row) {
    if (scores_[row] != kNoScore) {
      marks_[row] = scores_[row] >= scoring[items_[row]].max_score ? Mark::right : Mark::wrong;
    }
  }
}

void LogRows::add(const LogRow& row) {
  if (row.answer != 0) {
    append_sparse(answers_, marks_, row.answer, 0U);
  }
  if (row.time) {
    append_sparse(times_, marks_, *row.time, kNoTime);
  }
  if (row.seconds) {
    append_sparse(seconds_, marks_, *row.seconds, kNoSeconds);
  }
  if (row.order) {
    append_sparse(orders_, marks_, *row.order, kNoOrder);
  }
  if (row.score) {
    append_sparse(scores_, marks_, *row.score, kNoScore);
  }
  add_marked(row.learner, row.item, row.mark, row.line);
}

std::size_t LogRows::line_of(std::size_t index) const {
  if (line_for_ == LineFor::each_learner) {
    return lines_.front() + learners_[index];
  }
  return index < lines_.size() ? lines_[index] : lines_.back() + (index + 1 - lines_.size());
}

LogRow LogRows::operator[](std::size_t index) const {
  return {.learner = learners_[index],
          .item = items_[index],
          .mark = marks_[index],
          .answer = index < answers_.size() ? answers_[index] : 0,
          .time = index < times_.size() && times_[index] != kNoTime ? std::optional(times_[index]) : std::nullopt,
          .seconds = index < seconds_.size() && seconds_[index] >= 0 ? std::optional(seconds_[index]) : std::nullopt,
          .line = line_of(index),
          .score = index < scores_.size() && scores_[index] != kNoScore ? std::optional(scores_[index]) : std::nullopt};
}

void LogRows::sort_by_order(std::span<std::uint32_t> rows) const {
  const auto order_of = [&](std::uint32_t row) { return row < orders_.size() ? orders_[row] : kNoOrder; };
  if (std::ranges::is_sorted(rows, {}, order_of) || std::ranges::count(rows, kNoOrder, order_of) > 0) {
    return;
  }
  std::ranges::stable_sort(rows, {}, order_of);
  // Numbers that several questions share start again with each sitting, and the file's order says more.
  const auto tie = [&](std::uint32_t one, std::uint32_t next) {
    return orders_[one] == orders_[next] && items_[one] != items_[next];
  };
  if (std::ranges::adjacent_find(rows, tie) != rows.end()) {
    std::ranges::sort(rows);
  }
}

LogRows::Grouped LogRows::by_learner(std::size_t learner_count) const {
  Grouped grouped{.rows = std::vector<std::uint32_t>(size()), .starts = std::vector<std::uint32_t>(learner_count + 1)};
  // A learner's rows usually follow each other, so both passes go run by run.
  const auto for_each_run = [this](const auto& visit) {
    for (std::uint32_t first = 0, last = 0; first < size(); first = last) {
      while (last < size() && learners_[last] == learners_[first]) {
        ++last;
      }
      visit(learners_[first], first, last - first);
    }
  };
  for_each_run(
      [&](std::uint32_t learner, std::uint32_t, std::uint32_t count) { grouped.starts[learner + 1] += count; });
  std::partial_sum(grouped.starts.begin(), grouped.starts.end(), grouped.starts.begin());
  std::vector<std::uint32_t> next = grouped.starts;
  for_each_run([&](std::uint32_t learner, std::uint32_t first, std::uint32_t count) {
    std::iota(grouped.rows.begin() + next[learner], grouped.rows.begin() + next[learner] + count, first);
    next[learner] += count;
  });
  const auto time_of = [&](std::uint32_t row) { return row < times_.size() ? times_[row] : kNoTime; };
  for (std::size_t learner = 0; learner < learner_count && !(times_.empty() && orders_.empty()); ++learner) {
    const std::span rows(grouped.rows.data() + grouped.starts[learner], grouped.of(learner).size());
    sort_by_order(rows);
    if (!std::ranges::is_sorted(rows, {}, time_of) && std::ranges::count(rows, kNoTime, time_of) == 0) {
      std::ranges::stable_sort(rows, {}, time_of);
    }
  }
  return grouped;
}

std::vector<std::uint32_t> LogRows::starts_if_grouped(std::size_t learner_count) const {
  if (!times_.empty() || !orders_.empty()) {
    return {};
  }
  std::vector<std::uint32_t> starts(learner_count + 1);
  std::uint32_t row = 0;
  for (std::size_t learner = 0; learner < learner_count; ++learner) {
    while (row < size() && learners_[row] == learner) {
      ++row;
    }
    starts[learner + 1] = row;
  }
  starts.resize(row == size() ? starts.size() : 0);
  return starts;
}

const std::vector<std::string>& result_formats() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all(kResultFormats.size());
    std::ranges::transform(kResultFormats, all.begin(), &ResultFormat::name);
    all.emplace_back(kXapiFormat);
    return all;
  }();
  return names;
}

bool is_wide_table(const Header& header) {
  return std::ranges::none_of(kResultFormats, [&](const ResultFormat& format) { return format.recognises(header); });
}

ResponseLog read_response_log(InputFile file, Reading& reading) {
  if (reading.format == kXapiFormat || (reading.format.empty() && looks_like_xapi(file.bytes))) {
    return read_xapi_statements(std::move(file), reading);
  }
  std::span<const ResultFormat> formats = kResultFormats;
  if (!reading.format.empty()) {
    const auto named = std::ranges::find(formats, reading.format, &ResultFormat::name);
    if (named == formats.end()) {
      throw Error::invalid(fmt::format("results have no format {}; there are: {}", in_quotes(reading.format),
                                       fmt::join(result_formats(), ", ")));
    }
    formats = {named, 1};
  }
  const auto format_of = [&](const Header& header) {
    return std::ranges::find_if(formats, [&](const ResultFormat& format) { return format.recognises(header); });
  };
  Table table(
      std::move(file), reading, [&](const Header& header) { return format_of(header) != formats.end(); },
      {.header = "learner,item,correct (a row per answer) or learner,q1,q2,q3 (a row per learner)",
       .other_formats =
           "xAPI statements and the exports of Moodle, Canvas, Google Forms, Microsoft Forms, ZipGrade and Kahoot"});
  if (!table.recognised() && !is_among(formats.back().name, "long wide")) {
    table.refuse_header(fmt::format("this is not a {} export", reading.format));
  }
  const ResultFormat& format = table.recognised() ? *format_of(table.header()) : formats.back();
  ResponseLog log = format.read(table);
  warn_of_doubts(log, reading.problems);
  return log;
}

}  // namespace ogive::data
