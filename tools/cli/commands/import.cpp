#include <filesystem>

#include <fmt/format.h>

#include "ogive/data/banks/read_bank.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/tools/cli/advice.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/commands/import_preview.hpp"
#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/operations/transfer.hpp"

namespace ogive::tools {
namespace {

std::string describe_layouts(const std::vector<data::FileLayout>& layouts) {
  std::string text;
  for (const data::FileLayout& layout : layouts) {
    const TableRows rows = table_rows(layout.columns, [](const data::ColumnUse& column) {
      return std::vector{shorten(column.header, 50), column.meaning.empty() ? "(ignored)" : column.meaning};
    });
    text += fmt::format("{}: {}\n{}\n", layout.file, layout.format,
                        rows.empty() ? "" : format_table({"Column", "Read as"}, rows));
  }
  return text;
}

std::string describe_import(const engine::ImportResult& result, const std::string& noun, bool dry_run) {
  std::string text = dry_run ? describe_layouts(result.files) : "";
  text += dry_run && result.preview ? first_questions_text(*result.preview) : "";
  text += fmt::format("{} {}: {} new, {} updated, {} unchanged.\n", dry_run ? "Would import" : "Imported",
                      data::count_of(result.added + result.updated + result.unchanged, noun),
                      fmt::group_digits(result.added), fmt::group_digits(result.updated),
                      fmt::group_digits(result.unchanged));
  text +=
      result.with_votes > 0 ? fmt::format("Votes came with {}.\n", data::count_of(result.with_votes, "question")) : "";
  if (dry_run) {
    text += every_problem_text("Skipped", result.skipped, result.skipped_count);
  } else if (result.skipped_count > 0) {
    text += fmt::format("Skipped {}:\n  {}\n", result.skipped_count,
                        data::join(problem_lines(result.skipped, result.skipped_count), "\n  "));
  }
  return text + (result.preview ? reworded_text(*result.preview, dry_run) : "");
}

/// A dry run is for looking at every one. A real import gathers those that are alike.
void print_import_warnings(const std::vector<data::Problem>& warnings, bool dry_run) {
  if (!dry_run) {
    print_reading_warnings(warnings);
    return;
  }
  for (const data::Problem& warning : warnings) {
    print_warning(fmt::format("{}: {}", data::describe(warning.place), warning.reason));
  }
}

/// Empty unless there is something in the import to look at again.
std::string how_to_review(const engine::ImportResult& result, const Invocation& invocation) {
  const bool doubtful =
      !result.warnings.empty() || result.skipped_count > 0 || (result.preview && result.preview->reworded_count > 0);
  if (!result.change || !doubtful) {
    return {};
  }
  const auto command = [&](std::string_view verb) {
    return invocation.command_line(fmt::format("import {} {}", verb, *result.change));
  };
  return fmt::format("To see every warning: {}\nTo take it back: {}\n", command("show"), command("undo"));
}

/// `formats` are what its --format takes, if it has one.
std::vector<Flag> import_flags(const Fields& fields, engine::ImportKind kind, const std::string& formats = {}) {
  return data::vector_of(options_of_import(kind), [&](std::string_view name) {
    const Field& field = *std::ranges::find(fields, name, &Field::name);
    Flag flag = flag_of(field);
    flag.value = name == "format" ? formats : flag.value;
    flag.list = field.is_list() ? flag.name : "";
    return flag;
  });
}

/// The database is created only for an import that succeeds.
engine::ImportResult import_into_database(Invocation& invocation, ImportFiles request) {
  request.prepare();
  if (std::error_code unreadable; !std::filesystem::exists(invocation.database_path(), unreadable)) {
    // Rehearsed in memory, because removing the file after a failure could take it from another process.
    engine::Workspace empty(":memory:", {.create = true});
    ImportFiles rehearsal = request;
    rehearsal.prepared->mode = request.options.dry_run ? engine::ImportMode::dry_run : engine::ImportMode::check;
    engine::ImportResult result = perform({.workspace = empty, .adviser = command_line_advice}, std::move(rehearsal));
    if (request.options.dry_run) {
      return result;
    }
  }
  static_cast<void>(invocation.workspace(true));
  return call(invocation, std::move(request));
}

/// The result is counted in `noun`s, and `next` is the command to run after it, if any.
Command import_command(engine::ImportKind kind, const std::string& noun, const std::string& next, Command command) {
  command.name = fmt::format("import {}", name_of(kind));
  command.arguments = {kind == engine::ImportKind::blueprint ? "FILE" : "FILE..."};
  command.run = [=](Invocation& invocation) {
    auto request = request_of(invocation, ImportFiles{.kind = kind, .options = {.exam = invocation.text("exam")}});
    request.files = engine::read_input_files(invocation.arguments(), kind);
    const engine::ImportResult result = import_into_database(invocation, std::move(request));
    const bool dry_run = invocation.has("dry-run");
    print_import_warnings(result.warnings, dry_run);
    if (result.added + result.updated + result.unchanged == 0) {
      print_warning(fmt::format("no usable {} was found", noun));
    }
    const bool suggests = !next.empty() && result.added + result.updated > 0;
    const std::string ending = dry_run    ? "Nothing was stored.\n"
                               : suggests ? fmt::format("Next: {}\n", invocation.command_line(next))
                                          : "";
    invocation.show(import_json(result),
                    describe_import(result, noun, dry_run) + how_to_review(result, invocation) + ending);
  };
  return command;
}

}  // namespace

std::vector<Command> import_commands() {
  using enum engine::ImportKind;
  ImportFiles unused;
  const Fields fields = unused.fields();
  const std::string bank_formats = "table|csv|tsv|xlsx|" + data::join(data::bank_formats(), "|");
  return {
      import_command(
          questions, "question", "calibrate",
          {.summary = "Add or update questions from tables, documents, other systems' banks or a folder of them",
           .flags = import_flags(fields, questions, bank_formats),
           .example = "ogive import questions bank.csv"}),
      import_command(votes, "vote distribution", "calibrate",
                     {.summary = "Add or replace how a community answered the questions",
                      .flags = import_flags(fields, votes, bank_formats),
                      .example = "ogive import votes votes.csv --source forum"}),
      import_command(responses, "response", "calibrate",
                     {.summary = "Add learners' results from a log, a spreadsheet or a quiz system's export",
                      .flags = import_flags(fields, responses, data::join(data::result_formats(), "|")),
                      .example = "ogive import responses moodle-grades.csv --dry-run"}),
      import_command(parameters, "parameter set", "items",
                     {.summary = "Activate a calibration that was made elsewhere",
                      .flags = import_flags(fields, parameters),
                      .example = "ogive import parameters bank-3pl.csv --scale 1.7 --anchor"}),
      import_command(blueprint, "blueprint", "status",
                     {.summary = "Set the real exam's length, pass mark and domain weights from TOML lines such as "
                                 "questions = 60, minutes = 90, pass_mark = 0.7 and, below [domains], Networking = 20",
                      .flags = import_flags(fields, blueprint),
                      .example = "ogive import blueprint exam.toml"}),
      import_command(attributes, "question", "preflight",
                     {.summary = "Describe questions by a table of id and any other columns, for a blueprint's "
                                 "constraints",
                      .flags = import_flags(fields, attributes),
                      .example = "ogive import attributes attributes.csv"}),
      import_command(outcomes, "result", "outcomes",
                     {.summary = "Record who passed the real exam: learner, passed and optionally time",
                      .flags = import_flags(fields, outcomes),
                      .example = "ogive import outcomes results.csv"}),
      import_command(readiness, "estimate", "",
                     {.summary = "Add the estimates that export readiness wrote from another database",
                      .flags = import_flags(fields, readiness),
                      .example = "ogive import readiness readiness.csv"}),
  };
}

}  // namespace ogive::tools
