#include "ogive/tools/cli/importing.hpp"

#include <map>
#include <span>

#include <fmt/format.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/advice.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/transfer.hpp"

namespace ogive::tools {
namespace {

constexpr std::size_t kProblemsShown = 20;
constexpr std::size_t kLinesNamed = 5;

/// One reason, and every place that it was given for.
struct RepeatedProblem {
  data::Problem first;
  std::vector<std::size_t> lines;  // Of the first file.
  std::vector<std::string_view> other_files;
  std::size_t alike = 0;  // Those that differ in their quoted words.
  std::size_t count = 0;
};

/// What is left of a reason without the user's own words, which stand in quotes.
std::string kind_of(const std::string& reason) {
  const std::size_t open = reason.find('"');
  return open == std::string::npos ? reason : reason.substr(0, open) + reason.substr(reason.rfind('"'));
}

std::vector<RepeatedProblem> gather_repeats(const std::vector<data::Problem>& problems, bool by_kind) {
  std::vector<RepeatedProblem> gathered;
  std::map<std::pair<std::string, bool>, std::size_t> positions;
  for (const data::Problem& problem : problems) {
    const auto [position, is_new] = positions.try_emplace(
        {by_kind ? kind_of(problem.reason) : problem.reason, problem.place.line == 0}, gathered.size());
    RepeatedProblem& repeated =
        is_new ? gathered.emplace_back(RepeatedProblem{.first = problem}) : gathered[position->second];
    ++repeated.count;
    if (problem.reason != repeated.first.reason) {
      ++repeated.alike;
    } else if (problem.place.file == repeated.first.place.file) {
      repeated.lines.push_back(problem.place.line);
    } else if (repeated.other_files.empty() || repeated.other_files.back() != problem.place.file) {
      repeated.other_files.push_back(problem.place.file);
    }
  }
  return gathered;
}

template <typename Value>
std::string first_few(const std::vector<Value>& values, std::size_t most) {
  return fmt::format("{}{}", fmt::join(std::span(values).first(std::min(values.size(), most)), ", "),
                     values.size() > most ? ", ..." : "");
}

std::string describe_repeats(const RepeatedProblem& repeated) {
  const auto& [first, lines, files, alike, count] = repeated;
  std::string places = lines.size() == 1 || first.place.line == 0
                           ? data::describe(first.place)
                           : fmt::format("{}, {} ({})", first.place.file, data::count_of(lines.size(), "line"),
                                         first_few(lines, kLinesNamed));
  places +=
      files.empty() ? "" : fmt::format(", and {} ({})", data::count_of(files.size(), "more file"), first_few(files, 2));
  return places + ": " + first.reason + (alike == 0 ? "" : fmt::format(" ({} more like it; --json lists them)", alike));
}

}  // namespace

std::vector<std::string> problem_lines(const std::vector<data::Problem>& problems, std::size_t count) {
  std::vector<std::string> lines;
  // Many of one kind must not crowd out another.
  const std::vector<RepeatedProblem> distinct = gather_repeats(problems, false);
  for (const RepeatedProblem& repeated : distinct.size() > kProblemsShown ? gather_repeats(problems, true) : distinct) {
    if (lines.size() < kProblemsShown) {
      lines.push_back(describe_repeats(repeated));
      count -= repeated.count;
    }
  }
  if (count > 0) {
    lines.push_back(fmt::format("and {} more", count));
  }
  return lines;
}

std::string every_problem_text(std::string_view heading, const std::vector<data::Problem>& problems,
                               std::size_t count) {
  std::string text = count == 0 ? "" : fmt::format("{} {}:\n", heading, count);
  for (const data::Problem& problem : problems) {
    text += fmt::format("  {}: {}\n", data::describe(problem.place), problem.reason);
  }
  return text + (count > problems.size() ? fmt::format("  and {} more\n", count - problems.size()) : "");
}

void print_reading_warnings(const std::vector<data::Problem>& warnings) {
  for (const std::string& line : problem_lines(warnings, warnings.size())) {
    print_warning(line);
  }
}

Flag encoding_flag() { return reading_flags().back(); }

std::vector<Flag> reading_flags(std::vector<Flag> own) {
  engine::ImportOptions unused;
  return flags_of(reading_fields(unused), {"skip_bad_rows", "dates", "encoding"}, std::move(own));
}

data::Reading reading_of(const Invocation& invocation) {
  engine::ImportOptions options;
  invocation.fill(reading_fields(options));
  return engine::start_reading(options);
}

void print_problems(const data::Problems& problems) {
  print_reading_warnings(advised(problems.warnings(), command_line_advice));
  for (const std::string& line : problem_lines(problems.skipped(), problems.skipped_count())) {
    print_warning("skipped " + line);
  }
}

}  // namespace ogive::tools
