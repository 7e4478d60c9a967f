#include "ogive/data/results/frame_log.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <utility>

#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kFirstFrameLine = 2;

/// No reader changes such an id, and with a digit it spells no label such as "Total" or "Key".
bool is_plain_id(std::string_view id) {
  const auto is_plain = [](char c) {
    return scan::is_digit(c) || scan::is_letter(c) || c == '_' || c == '-' || c == '.' || c == '@';
  };
  return id.size() <= limits::kIdBytes && std::ranges::any_of(id, scan::is_digit) && std::ranges::all_of(id, is_plain);
}

/// What the readers made of a few rows.
struct FrameSample {
  ResponseLog log;
  Reading reading;
  std::vector<std::string> meanings;  // By column.
};

/// The sample holds each column's last text, which of small numbers is the highest, and all doubtful ids of the columns
/// that may hold ids. Empty unless the readers took those as they are and had nothing to say of any row.
std::optional<FrameSample> read_sample(const Frame& frame, const Reading& reading, WideNumbers numbers,
                                       const std::vector<bool>& may_hold_ids) {
  Frame few{.name = frame.name, .rows = 1};
  for (std::size_t place = 0; place < frame.columns.size(); ++place) {
    const std::vector<std::string>& texts = frame.columns[place].texts;
    std::vector<std::string>& kept = few.columns.emplace_back(FrameColumn{.title = frame.columns[place].title}).texts;
    if (may_hold_ids[place] && texts.size() > 1) {
      std::copy_if(texts.begin() + 1, texts.end() - 1, std::back_inserter(kept), std::not_fn(is_plain_id));
    }
    kept.push_back(texts.back());
    few.rows = std::max(few.rows, kept.size() - 1);
  }
  for (FrameColumn& column : few.columns) {
    auto& codes = column.codes.emplace<FrameColumn::ManyCodes>(few.rows);
    for (std::size_t row = 0; row < few.rows; ++row) {
      codes[row] = static_cast<std::uint32_t>(std::min(row + 1, column.texts.size() - 1));
    }
  }
  FrameSample sample{.reading = reading};
  try {
    sample.log = read_results(as_csv(few), sample.reading, numbers);
  } catch (const Error&) {
    return std::nullopt;
  }
  const Problems& problems = sample.reading.problems;
  const auto is_of_a_row = [](const Problem& problem) { return problem.place.line >= kFirstFrameLine; };
  sample.meanings = vector_of(sample.reading.layouts.back().columns, &ColumnUse::meaning);
  if (problems.skipped_count() > 0 || std::ranges::any_of(problems.warnings(), is_of_a_row) ||
      sample.meanings.size() != few.columns.size() || row_on_line(few, kFirstFrameLine + few.rows).has_value()) {
    return std::nullopt;
  }
  for (std::size_t place = 0; place < few.columns.size(); ++place) {
    const std::string& meaning = sample.meanings[place];
    const std::span given = std::span(few.columns[place].texts).subspan(1);
    if ((meaning == "learner" || meaning == "item") &&
        !(may_hold_ids[place] &&
          std::ranges::equal(given, meaning == "item" ? sample.log.items : sample.log.learners))) {
      return std::nullopt;
    }
  }
  return sample;
}

/// A column of results, with what each of its codes says.
struct CodedResults {
  const std::uint8_t* codes = nullptr;
  std::array<Mark, 256> marks{Mark::none};
  std::array<std::uint8_t, 256> scores{};
};

/// Empty if a cell holds anything else.
std::optional<CodedResults> coded_results(const FrameColumn& column, bool are_scores) {
  const auto* codes = std::get_if<FrameColumn::FewCodes>(&column.codes);
  if (codes == nullptr) {
    return std::nullopt;
  }
  CodedResults results{.codes = codes->data()};
  for (std::size_t code = 1; code < column.texts.size(); ++code) {
    const std::string& text = column.texts[code];
    const std::optional<int> value = are_scores ? parse_score(text) : std::optional<int>(parse_yes_no(text));
    if (!value) {
      return std::nullopt;
    }
    results.marks.at(code) = mark_for(*value > 0);
    results.scores.at(code) = are_scores ? static_cast<std::uint8_t>(*value) : kNoScore;
  }
  return results;
}

/// Numbers the ids in the order in which they first come, and gives each row's number. False if a cell is empty.
bool number_ids(const FrameColumn& column, std::vector<std::string>& ids, std::vector<std::uint32_t>& by_row) {
  constexpr std::uint32_t kUnseen = ~0U;
  std::vector<std::uint32_t> numbers(column.texts.size(), kUnseen);
  ids.clear();
  ids.reserve(numbers.size());
  const auto number_all = [&](const auto& codes) {
    by_row.resize(codes.size());
    std::ranges::transform(codes, by_row.begin(), [&, known = numbers.data()](std::uint32_t code) {
      if (known[code] == kUnseen) [[unlikely]] {
        known[code] = static_cast<std::uint32_t>(ids.size());
        ids.push_back(column.texts[code]);
      }
      return known[code];
    });
  };
  std::visit(number_all, column.codes);
  return numbers.front() == kUnseen;
}

bool take_long_rows(const Frame& frame, FrameSample& sample) {
  const auto column_for = [&](std::string_view meaning) {
    const auto found = std::ranges::find(sample.meanings, meaning);
    return found == sample.meanings.end() ? nullptr : &frame.columns[found - sample.meanings.begin()];
  };
  const FrameColumn* const scores = column_for("score");
  const FrameColumn* const marks = scores != nullptr ? scores : column_for("correct");
  const std::optional<CodedResults> results =
      marks != nullptr && frame.columns.size() == 3 ? coded_results(*marks, scores != nullptr) : std::nullopt;
  if (!results) {
    return false;
  }
  const std::span codes(results->codes, frame.rows);
  LogRows::Columns rows;
  if (std::memchr(codes.data(), 0, codes.size()) != nullptr ||
      !number_ids(*column_for("learner"), sample.log.learners, rows.learners) ||
      !number_ids(*column_for("item"), sample.log.items, rows.items)) {
    return false;
  }
  rows.marks.resize(frame.rows);
  std::ranges::transform(codes, rows.marks.begin(), [&](std::uint8_t code) { return results->marks[code]; });
  if (scores != nullptr) {
    rows.scores.resize(frame.rows);
    std::ranges::transform(codes, rows.scores.begin(), [&](std::uint8_t code) { return results->scores[code]; });
  }
  sample.log.rows = LogRows(std::move(rows), kFirstFrameLine, LogRows::LineFor::each_row);
  return true;
}

/// The learners' results side by side, without the empty cells. Empty if a learner has none.
std::optional<LogRows::Columns> gather_results(std::span<const CodedResults> items, std::size_t learners,
                                               bool with_scores) {
  std::size_t filled = 0;
  for (const CodedResults& item : items) {
    filled += learners - static_cast<std::size_t>(std::count(item.codes, item.codes + learners, 0));
  }
  // Empty cells come at random, so each is written and then overwritten, without a branch. That needs a spare place.
  LogRows::Columns rows{std::vector<std::uint32_t>(filled + 1), std::vector<std::uint32_t>(filled + 1),
                        std::vector<Mark>(filled + 1), std::vector<std::uint8_t>(with_scores ? filled + 1 : 0)};
  std::uint32_t* const numbers = rows.items.data();
  Mark* const marks = rows.marks.data();
  std::uint8_t* const scores = rows.scores.data();
  std::size_t next = 0;
  for (std::uint32_t learner = 0; learner < learners; ++learner) {
    const std::size_t first = next;
    for (std::uint32_t item = 0; item < items.size(); ++item) {
      const std::uint8_t code = items[item].codes[learner];
      numbers[next] = item;
      marks[next] = items[item].marks[code];
      if (with_scores) {
        scores[next] = items[item].scores[code];
      }
      next += code != 0 ? 1U : 0U;
    }
    if (next == first) {
      return std::nullopt;
    }
    std::fill(rows.learners.data() + first, rows.learners.data() + next, learner);
  }
  rows.learners.pop_back();
  rows.items.pop_back();
  rows.marks.pop_back();
  rows.scores.resize(with_scores ? filled : 0);
  return rows;
}

bool take_wide_rows(const Frame& frame, FrameSample& sample) {
  std::vector<CodedResults> items;
  items.reserve(frame.columns.size());
  for (std::size_t place = 1; place < frame.columns.size(); ++place) {
    const std::string& meaning = sample.meanings[place];
    const std::optional<CodedResults> results = coded_results(frame.columns[place], meaning == "scores");
    if (!results || !(meaning.empty() || meaning == "marks" || meaning == "scores")) {
      return false;
    }
    if (!meaning.empty()) {
      items.push_back(*results);
    }
  }
  if (std::vector<std::uint32_t> numbers;
      sample.meanings.front() != "learner" || items.size() != sample.log.items.size() ||
      !number_ids(frame.columns.front(), sample.log.learners, numbers) || sample.log.learners.size() < frame.rows) {
    return false;
  }
  std::optional<LogRows::Columns> rows =
      gather_results(items, frame.rows, std::ranges::count(sample.meanings, "scores") > 0);
  if (rows) {
    sample.log.rows = LogRows(std::move(*rows), kFirstFrameLine, LogRows::LineFor::each_learner);
  }
  return rows.has_value();
}

}  // namespace

std::optional<ResponseLog> read_plain_frame(const Frame& frame, Reading& reading, WideNumbers numbers) {
  if (frame.rows == 0 || frame.columns.empty()) {
    return std::nullopt;
  }
  // Any of a long table's three columns, or a wide one's first.
  std::vector<bool> may_hold_ids(frame.columns.size(), frame.columns.size() == 3);
  may_hold_ids.front() = true;
  std::optional<FrameSample> sample = read_sample(frame, reading, numbers, may_hold_ids);
  if (!sample || !(sample->log.format == "long table"   ? take_long_rows(frame, *sample)
                   : sample->log.format == "wide table" ? take_wide_rows(frame, *sample)
                                                        : false)) {
    return std::nullopt;
  }
  reading = std::move(sample->reading);
  ResponseLog& log = sample->log;
  log.groups.resize(log.learners.size());
  log.scoring.clear();
  LogScores().settle(log, reading.problems);
  return std::move(log);
}

ResponseLog read_frame_log(const Frame& frame, Reading& reading, WideNumbers numbers) {
  std::optional<ResponseLog> plain = read_plain_frame(frame, reading, numbers);
  return plain ? std::move(*plain) : read_results(as_csv(frame), reading, numbers);
}

}  // namespace ogive::data
