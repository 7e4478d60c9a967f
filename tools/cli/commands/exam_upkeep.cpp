#include "ogive/tools/operations/exam_upkeep.hpp"

#include <fmt/core.h>

#include "ogive/data/input/input_file.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/operations/bank.hpp"

namespace ogive::tools {
namespace {

std::vector<std::string> version_domain_row(const engine::VersionDomain& domain) {
  const bool is_same = domain.was == std::vector{domain.name};
  return {domain.name.empty() ? "(no domain)" : domain.name, fmt::format("{:.0f}%", 100 * domain.share),
          std::to_string(domain.questions),
          domain.was.empty() ? "(new)"
          : is_same          ? ""
                             : data::join(domain.was, " + ")};
}

std::string version_outlook(const engine::VersionEffect& effect, const Invocation& invocation) {
  const data::ExamVersion& version = effect.version;
  if (version.row == 0) {
    return "Nothing was stored. Run it again without --dry-run to go ahead.";
  }
  return version.change
             ? "It has taken effect. To take it back: " +
                   invocation.command_line(fmt::format("change undo {}", *version.change))
             : "It takes effect on that day by itself. To cancel it: " + invocation.command_line("versions cancel");
}

StyledText describe_version_effect(const engine::VersionEffect& effect, const Invocation& invocation) {
  TableRows rows = table_rows(effect.domains, version_domain_row);
  rows.reserve(rows.size() + effect.dropped.size());
  for (const engine::VersionDomain& domain : effect.dropped) {
    rows.push_back({"(dropped)", "-", std::to_string(domain.questions), domain.name});
  }
  StyledText text =
      StyledText(fmt::format("\"{}\", from {}: {} in another domain, {} retired.\n\n", effect.version.name,
                             effect.version.starts_on, data::count_of(effect.moved, "question"), effect.retired)) +
      format_table({"Domain", ">Share", ">Questions", "Was"}, rows);
  for (const std::string& warning : effect.warnings) {
    text += "\n" + StyledText(wrap(warning), Style::warning);
  }
  return text + fmt::format("\n{}\n", version_outlook(effect, invocation));
}

void run_add_version(Invocation& invocation) {
  AddExamVersion request;
  engine::VersionOrder& order = request.order;
  std::vector<std::string> pairs;
  invocation.fill(without(request.fields(), {"renames"}) + Fields{{"pairs", into(pairs), "OLD=NEW"}});
  order.renames = data::vector_of(pairs, [](const std::string& pair) {
    const std::size_t sign = pair.find('=');
    if (sign == std::string::npos) {
      throw UsageError(fmt::format("--rename is \"{}\", but must be OLD=NEW", pair));
    }
    return data::DomainMove{pair.substr(0, sign), pair.substr(sign + 1)};
  });
  if (!invocation.arguments().empty()) {
    data::InputFile file = data::read_input_file(invocation.arguments().front());
    order.blueprint_file = file.name;
    order.blueprint = std::move(file.bytes);
  }
  show_reply<AddExamVersion>(invocation, call(invocation, request), describe_version_effect);
}

std::vector<std::string> exam_version_row(const data::ExamVersion& version) {
  const std::vector<std::string> moves = data::vector_of(version.moves, [](const data::DomainMove& move) {
    return move.to.empty() ? move.from + " dropped" : fmt::format("{} → {}", move.from, move.to);
  });
  return {version.name, version.starts_on, version.applied_at ? "applied" : "waiting",
          version.change ? std::to_string(*version.change) : "-", data::join(moves, "; ")};
}

StyledText describe_exam_versions(const Listing<data::ExamVersion>& versions, const Invocation& /*invocation*/) {
  if (versions.results.empty()) {
    return std::string("The exam is still in its first version.\n");
  }
  return format_table({"Version", "From", "State", ">Change", "Domains"},
                      table_rows(versions.results, exam_version_row));
}

StyledText describe_cancelled_version(const data::ExamVersion& version, const Invocation& /*invocation*/) {
  return fmt::format("Cancelled \"{}\", which was waiting for {}.\n", version.name, version.starts_on);
}

void run_create_exam(Invocation& invocation) {
  static_cast<void>(invocation.workspace(true));
  const engine::ExamStatus status =
      call(invocation, CreateExam{.name = invocation.arguments().front(), .must_be_new = true});
  invocation.show(status_json(status), fmt::format("Created the exam \"{}\".\n", status.exam));
}

StyledText describe_renamed_exam(const ExamAndName& renamed, const Invocation& /*invocation*/) {
  return fmt::format("\"{}\" is now called \"{}\". Its learners' links keep working.\n", renamed.exam, renamed.name);
}

StyledText describe_copied_exam(const engine::ExamStatus& copy, const Invocation& /*invocation*/) {
  return wrap(
      fmt::format("Made the exam \"{}\", with {} and their votes, the blueprint and the forms{}. Learners, their "
                  "answers and links, and the record of changes were not copied.",
                  copy.exam, data::count_of(copy.items, "question"), copy.calibration ? ", and the calibration" : ""));
}

StyledText describe_deleted_exam(engine::DeletedExam deleted, const Invocation& invocation) {
  const auto count = [&](const std::string& table, const char* noun) {
    return data::count_of(static_cast<std::size_t>(deleted.rows[table]), noun);
  };
  return fmt::format(
             "Deleted the exam \"{}\": {}, {}, {} and all else in it.\nEarlier backups and exports still hold it.\n",
             deleted.name, count("items", "question"), count("learners", "learner"), count("responses", "response")) +
         (deleted.compaction_fault.empty() ? ""
                                           : fmt::format("Its bytes may remain in the file ({}). Run `{}` later.\n",
                                                         deleted.compaction_fault, invocation.command_line("compact")));
}

}  // namespace

std::vector<Command> exam_upkeep_commands() {
  return {
      command_for<AddExamVersion>(
          {.arguments = {"[FILE]"},
           .flags = {{.name = "rename",
                      .value = "OLD=NEW",
                      .help = "Rename a domain; may be repeated. Those with the same new name are merged",
                      .list = "pairs"},
                     {.name = "drop",
                      .value = "DOMAIN",
                      .help = "Drop a domain and retire its questions; may be repeated",
                      .list = "drops"}},
           .example =
               R"(ogive versions add 2027.toml --from 2027-03-01 --rename "Storage=Data" --drop Legacy --dry-run)",
           .run = run_add_version},
          {"blueprint", "renames", "drops"}),
      described_command<ListExamVersions>(describe_exam_versions, {.example = "ogive versions list"}),
      described_command<CancelExamVersion>(describe_cancelled_version, {.example = "ogive versions cancel"}),
      command_for<CreateExam>({.name = "exams create",
                               .summary = "Create an empty exam",
                               .arguments = {"NAME"},
                               .example = "ogive exams create cloud",
                               .run = run_create_exam},
                              {"must_be_new"}),
      described_command<RenameExam>(describe_renamed_exam,
                                    {.arguments = {"NAME", "NEW_NAME"}, .example = "ogive exams rename default cloud"}),
      described_command<CopyExam>(
          describe_copied_exam, {.arguments = {"NAME", "NEW_NAME"}, .example = "ogive exams copy cloud cloud-spring"}),
      described_command<DeleteExam>(describe_deleted_exam,
                                    {.arguments = {"NAME"}, .example = "ogive exams delete cloud --confirm cloud"}),
  };
}

}  // namespace ogive::tools
