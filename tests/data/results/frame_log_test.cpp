#include "ogive/data/results/frame_log.hpp"

#include <algorithm>
#include <random>

#include <fmt/format.h>

#include "ogive/tests/support/catch.hpp"

namespace ogive::data {
namespace {

using FrameCells = std::vector<std::string>;

/// With its texts in rising order, as small numbers come.
FrameColumn frame_column(std::string title, const FrameCells& cells) {
  FrameColumn column{.title = std::move(title)};
  column.texts.insert(column.texts.end(), cells.begin(), cells.end());
  std::ranges::sort(column.texts);
  column.texts.erase(std::ranges::unique(column.texts).begin(), column.texts.end());
  for (const std::string& cell : cells) {
    std::get<FrameColumn::FewCodes>(column.codes)
        .push_back(static_cast<std::uint8_t>(std::ranges::find(column.texts, cell) - column.texts.begin()));
  }
  return column;
}

std::string all_that_was_read(const ResponseLog& log, const Reading& reading) {
  std::string text = fmt::format("{}: {}; {}; {} groups, {} skipped\n", log.format, fmt::join(log.learners, "|"),
                                 fmt::join(log.items, "|"), log.groups.size(), reading.problems.skipped_count());
  for (std::size_t index = 0; index < log.rows.size(); ++index) {
    const LogRow row = log.rows[index];
    text += fmt::format("{}: {} {} {} {}\n", row.line, row.learner, row.item, static_cast<int>(row.mark),
                        row.score.value_or(kNoScore));
  }
  for (const ItemScoring& scoring : log.scoring) {
    text += fmt::format("out of {}\n", scoring.max_score);
  }
  for (const Problem& warning : reading.problems.warnings()) {
    text += fmt::format("{}: {}\n", describe(warning.place), warning.reason);
  }
  return text;
}

/// Mostly plain, with now and then a heading, an id or a cell that the readers treat in a way of its own.
Frame random_frame(std::mt19937& random) {
  const auto one_of = [&](const FrameCells& texts) { return texts[random() % texts.size()]; };
  const auto or_rarely = [&](const std::string& usual, const FrameCells& odd) {
    return random() % 25 == 0 ? one_of(odd) : usual;
  };
  const FrameCells odd_ids{"",   "Total", "key", "max_score", "NA", " u1", "ada",       "e\u0301",
                           "u1", "a\nb",  "=1",  "1.2E+11",   "é",  "-",   "anonymous", "learner"};
  const std::vector<FrameCells> results{
      {"0", "1"}, {"0", "1", ""}, {"False", "True"}, {"0", "1", "2", "3"}, {"1", "2"}};
  const FrameCells& usual = results[random() % results.size()];
  Frame frame{.name = "frame", .rows = 1 + random() % 8};
  const auto add = [&](const std::string& title, const auto& cell_at) {
    FrameCells cells;
    for (std::size_t row = 0; row < frame.rows; ++row) {
      cells.push_back(cell_at(row));
    }
    frame.columns.push_back(frame_column(title, cells));
  };
  const auto result = [&](std::size_t) { return or_rarely(one_of(usual), {"", "9", "-1", "NA", "0.5", "correct"}); };
  if (random() % 2 == 0) {
    add("learner", [&](std::size_t) { return or_rarely(one_of({"u1", "u2", "u3"}), odd_ids); });
    add("item", [&](std::size_t) { return or_rarely(one_of({"q1", "q2"}), odd_ids); });
    add(one_of({"correct", "score", "response"}), result);
    std::shuffle(frame.columns.begin(), frame.columns.end(), random);
    return frame;
  }
  add("learner", [&](std::size_t row) { return or_rarely(fmt::format("u{}", 9 - row), odd_ids); });
  for (std::size_t item = 2 + random() % 3; item > 0; --item) {
    add(or_rarely(fmt::format("q{}", item), {"total", "freq", "group", "female", "Why?", "", "n", "name"}), result);
  }
  return frame;
}

TEST_CASE("a frame that is taken from its codes is read just as its file is", "[data][results]") {
  std::mt19937 random(1);
  int taken = 0;
  constexpr int kFrames = 1500;
  for (int tried = 0; tried < kFrames; ++tried) {
    const Frame frame = random_frame(random);
    const WideNumbers numbers = tried % 2 == 0 ? WideNumbers::unknown : WideNumbers::scores;
    Reading quick{.wide_numbers = numbers};
    if (const std::optional<ResponseLog> log = read_plain_frame(frame, quick)) {
      INFO(as_csv(frame).bytes);
      Reading slow{.wide_numbers = numbers};
      const ResponseLog expected = read_response_log(as_csv(frame), slow);
      REQUIRE(all_that_was_read(*log, quick) == all_that_was_read(expected, slow));
      ++taken;
    }
  }
  CHECK(taken > kFrames / 5);
}

TEST_CASE("a line of a frame's file is traced to its row, past cells of several lines", "[data][results]") {
  const Frame frame{.rows = 3, .columns = {frame_column("two\nlines", {"a", "b\r\nc\rd", "e"})}};

  CHECK(row_on_line(frame, 2) == std::nullopt);
  CHECK(row_on_line(frame, 3) == 0);
  CHECK(row_on_line(frame, 6) == 1);
  CHECK(row_on_line(frame, 7) == 2);
}

}  // namespace
}  // namespace ogive::data
