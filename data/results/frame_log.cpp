#include "ogive/data/results/frame_log.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <future>
#include <numeric>
#include <utility>

#include "ogive/data/input/huge_pages.hpp"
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
std::optional<FrameSample> read_sample(const Frame& frame, const Reading& reading,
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
    sample.log = read_response_log(as_csv(few), sample.reading);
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

/// Converts a few codes at a time, so that the column's memory is written only once.
template <typename Value, typename Code, typename Convert>
void append_converted(std::vector<Value>& column, std::span<const Code> codes, Convert convert) {
  std::array<Value, 2048> block{};
  for (std::size_t first = 0; first < codes.size(); first += block.size()) {
    const std::span part = codes.subspan(first, std::min(block.size(), codes.size() - first));
    column.insert(column.end(), block.begin(), std::ranges::transform(part, block.begin(), convert).out);
  }
}

std::launch launch_for(std::size_t cells) {
  constexpr std::size_t kWorthAThread = 100'000;
  return cells < kWorthAThread ? std::launch::deferred : std::launch::async;
}

LogRows::Columns with_room_for(std::size_t rows, bool with_scores) {
  LogRows::Columns columns;
  reserve_in_huge_pages(columns.learners, rows);
  reserve_in_huge_pages(columns.items, rows);
  reserve_in_huge_pages(columns.marks, rows);
  reserve_in_huge_pages(columns.scores, with_scores ? rows : 0);
  return columns;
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
    results.scores.at(code) = static_cast<std::uint8_t>(*value);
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
    append_converted(by_row, std::span(codes), [&, known = numbers.data()](std::uint32_t code) {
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
  LogRows::Columns rows = with_room_for(frame.rows, scores != nullptr);
  std::future<bool> learners = std::async(
      launch_for(frame.rows), [&] { return number_ids(*column_for("learner"), sample.log.learners, rows.learners); });
  const bool has_items = number_ids(*column_for("item"), sample.log.items, rows.items);
  append_converted(rows.marks, codes, [&](std::uint8_t code) { return results->marks[code]; });
  if (scores != nullptr) {
    append_converted(rows.scores, codes, [&](std::uint8_t code) { return results->scores[code]; });
  }
  if (!learners.get() || !has_items || std::memchr(codes.data(), 0, codes.size()) != nullptr) {
    return false;
  }
  sample.log.rows = LogRows(std::move(rows), kFirstFrameLine, LogRows::LineFor::each_row);
  return true;
}

/// The learners' results one after another, without the empty cells. Empty if a learner has none.
std::optional<LogRows::Columns> gather_results(std::span<const CodedResults> items, std::size_t learners,
                                               bool with_scores) {
  std::vector<std::uint32_t> counts(learners);
  for (const CodedResults& item : items) {
    std::ranges::transform(counts, std::span(item.codes, learners), counts.begin(),
                           [](std::uint32_t count, std::uint8_t code) { return count + (code != 0 ? 1U : 0U); });
  }
  if (std::ranges::count(counts, 0U) > 0) {
    return std::nullopt;
  }
  LogRows::Columns rows = with_room_for(std::accumulate(counts.begin(), counts.end(), std::size_t{0}), with_scores);
  const auto gather = [&]<typename Value>(std::vector<Value>& column, auto value_of) {
    // Empty cells come at random, so each is written and then overwritten, without a branch.
    std::vector<Value> row(items.size());
    for (std::size_t learner = 0; learner < learners; ++learner) {
      Value* next = row.data();
      for (const CodedResults& item : items) {
        const std::uint8_t code = item.codes[learner];
        *next = value_of(item, code);
        next += code != 0 ? 1 : 0;
      }
      column.insert(column.end(), row.data(), next);
    }
  };
  std::future<void> marks = std::async(launch_for(items.size() * learners), [&] {
    gather(rows.marks, [](const CodedResults& item, std::uint8_t code) { return item.marks[code]; });
    if (with_scores) {
      gather(rows.scores, [](const CodedResults& item, std::uint8_t code) { return item.scores[code]; });
    }
  });
  gather(rows.items, [first = items.data()](const CodedResults& item, std::uint8_t) {
    return static_cast<std::uint32_t>(&item - first);
  });
  for (std::uint32_t learner = 0; learner < learners; ++learner) {
    rows.learners.insert(rows.learners.end(), counts[learner], learner);
  }
  marks.get();
  return rows;
}

bool take_wide_rows(const Frame& frame, FrameSample& sample) {
  // A mixture of marks and scores is left to the reader, since a sample cannot show which column is which.
  const bool with_scores = std::ranges::count(sample.meanings, "scores") > 0;
  std::vector<CodedResults> items;
  items.reserve(frame.columns.size());
  for (std::size_t place = 1; place < frame.columns.size(); ++place) {
    const std::string& meaning = sample.meanings[place];
    const std::optional<CodedResults> results = coded_results(frame.columns[place], meaning == "scores");
    if (!results || !(meaning.empty() || meaning == (with_scores ? "scores" : "marks"))) {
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
  std::optional<LogRows::Columns> rows = gather_results(items, frame.rows, with_scores);
  if (rows) {
    sample.log.rows = LogRows(std::move(*rows), kFirstFrameLine, LogRows::LineFor::each_learner);
  }
  return rows.has_value();
}

}  // namespace

std::optional<ResponseLog> read_plain_frame(const Frame& frame, Reading& reading) {
  if (frame.rows == 0 || frame.columns.empty()) {
    return std::nullopt;
  }
  // Any of a long table's three columns, or a wide one's first.
  std::vector<bool> may_hold_ids(frame.columns.size(), frame.columns.size() == 3);
  may_hold_ids.front() = true;
  std::optional<FrameSample> sample = read_sample(frame, reading, may_hold_ids);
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

ResponseLog read_frame_log(const Frame& frame, Reading& reading) {
  std::optional<ResponseLog> plain = read_plain_frame(frame, reading);
  return plain ? std::move(*plain) : read_response_log(as_csv(frame), reading);
}

}  // namespace ogive::data
