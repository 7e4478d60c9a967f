#include "ogive/tools/cli/importing.hpp"

#include <filesystem>
#include <map>
#include <span>
#include <tuple>

#include <fmt/format.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/advice.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/json/import.hpp"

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

void print_reading_warnings(const std::vector<data::Problem>& warnings) {
  for (const std::string& line : problem_lines(warnings, warnings.size())) {
    print_warning(line);
  }
}

std::string describe_layouts(const std::vector<data::FileLayout>& layouts) {
  std::string text;
  for (const data::FileLayout& layout : layouts) {
    std::vector<std::vector<std::string>> rows;
    rows.reserve(layout.columns.size());
    for (const data::ColumnUse& column : layout.columns) {
      rows.push_back({shorten(column.header, 50), column.meaning.empty() ? "(ignored)" : column.meaning});
    }
    text += fmt::format("{}: {}\n{}\n", layout.file, layout.format,
                        rows.empty() ? "" : format_table({"Column", "Read as"}, rows));
  }
  return text;
}

std::string describe_import(const engine::ImportResult& result, const std::string& noun, bool dry_run) {
  std::string text = dry_run ? describe_layouts(result.files) : "";
  text += fmt::format("{} {}: {} new, {} updated, {} unchanged.\n", dry_run ? "Would import" : "Imported",
                      data::count_of(result.added + result.updated + result.unchanged, noun),
                      fmt::group_digits(result.added), fmt::group_digits(result.updated),
                      fmt::group_digits(result.unchanged));
  text +=
      result.with_votes > 0 ? fmt::format("Votes came with {}.\n", data::count_of(result.with_votes, "question")) : "";
  text += result.skipped_count > 0 ? fmt::format("Skipped {}:\n", result.skipped_count) : "";
  for (const std::string& line : problem_lines(result.skipped, result.skipped_count)) {
    text += "  " + line + "\n";
  }
  return text;
}

engine::ImportOptions import_options(const Invocation& invocation) {
  engine::ImportOptions options{.exam = invocation.text("exam"),
                                .format = invocation.text("format").value_or(""),
                                .skip_bad_rows = invocation.has("skip-bad-rows"),
                                .dry_run = invocation.has("dry-run"),
                                .source = invocation.text("source").value_or(""),
                                .item_prefix = invocation.text("item-prefix").value_or(""),
                                .scale = invocation.number("scale", 0.01, 100.0).value_or(1.0),
                                .anchor = invocation.has("anchor"),
                                .encoding = invocation.text("encoding").value_or("")};
  if (const std::optional<std::string> dates = invocation.text("dates")) {
    options.dates = dates == "day-first" ? data::DateOrder::day_first : data::DateOrder::month_first;
  }
  return options;
}

engine::ImportResult import_into_database(Invocation& invocation, engine::PreparedImport prepared) {
  if (std::error_code unreadable; !std::filesystem::exists(invocation.database_path(), unreadable)) {
    // Rehearsed in memory, because removing the file after a failure could take it from another process.
    engine::Workspace empty(":memory:", {.create = true});
    if (prepared.mode == engine::ImportMode::dry_run) {
      return engine::run_import(empty, prepared);
    }
    prepared.mode = engine::ImportMode::check;
    engine::run_import(empty, prepared);
    prepared.mode = engine::ImportMode::store;
  }
  return engine::run_import(invocation.workspace(true), prepared);
}

}  // namespace

Flag encoding_flag() {
  return {"encoding", "NAME", "The encoding of text files, such as windows-1251 (default: detected)"};
}

std::vector<Flag> reading_flags(std::vector<Flag> own) {
  own.push_back({"skip-bad-rows", "", "Take the sound rows and list the others, instead of stopping"});
  own.push_back(
      {"dates", "day-first|month-first", "How to read a date such as 03/04/2026, where the file leaves it open"});
  own.push_back(encoding_flag());
  return own;
}

std::vector<Flag> import_flags(std::vector<Flag> own) {
  own.push_back({"dry-run", "", "Show what would be read and how the columns were understood; store nothing"});
  return reading_flags(std::move(own));
}

data::Reading reading_of(const Invocation& invocation) { return engine::start_reading(import_options(invocation)); }

void print_problems(const data::Problems& problems) {
  print_reading_warnings(advised(problems.warnings(), command_line_advice));
  for (const std::string& line : problem_lines(problems.skipped(), problems.skipped_count())) {
    print_warning("skipped " + line);
  }
}

void import_arguments(Invocation& invocation, engine::ImportKind kind, const std::string& noun,
                      const std::string& next) {
  const bool dry_run = invocation.has("dry-run");
  engine::ImportResult result = import_into_database(
      invocation,
      engine::prepare_import(kind, engine::read_input_files(invocation.arguments(), kind), import_options(invocation)));
  result.warnings = advised(std::move(result.warnings), command_line_advice);
  print_reading_warnings(result.warnings);
  if (result.added + result.updated + result.unchanged == 0) {
    print_warning(fmt::format("no usable {} was found", noun));
  }
  invocation.show([&] { return import_json(result); },
                  [&] {
                    const bool suggests = !next.empty() && result.added + result.updated > 0;
                    return describe_import(result, noun, dry_run) +
                           (dry_run    ? "Nothing was stored.\n"
                            : suggests ? fmt::format("Next: {}\n", invocation.command_line(next))
                                       : "");
                  });
}

}  // namespace ogive::tools
