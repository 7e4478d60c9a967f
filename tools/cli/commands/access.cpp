#include "ogive/tools/json/access.hpp"

#include <fmt/core.h>

#include "ogive/data/store/maintenance.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

std::string describe_holder(const data::Token& token) {
  return token.is_owner() ? "the owner" : fmt::format("\"{}\" in exam \"{}\"", token.learner, token.exam);
}

void run_token_create(Invocation& invocation) {
  if (invocation.has("owner") == invocation.has("learner")) {
    throw UsageError("say whom the token is for, with either --owner or --learner NAME");
  }
  const engine::TokenOptions options{.label = invocation.text("label").value_or(""),
                                     .days = invocation.integer("days", 1, engine::kLongestTokenDays)};
  const engine::IssuedToken issued =
      invocation.has("owner") ? engine::issue_owner_token(invocation.workspace(), options)
                              : engine::issue_learner_token(invocation.exam(), *invocation.text("learner"), options);
  invocation.show([&] { return issued_token_json(issued); },
                  [&] {
                    return fmt::format(
                        "Token {} for {}. It is shown only this once:\n  {}\nAs a link, after your server's "
                        "address:\n  {}\n",
                        issued.token.id, describe_holder(issued.token), issued.secret, issued.link());
                  });
}

std::vector<std::string> token_row(const data::Token& token, data::Time now) {
  const auto day = [](data::Time time) { return data::format_time(time).substr(0, 10); };
  std::string state = "valid";
  if (token.revoked_at) {
    state = "revoked " + day(*token.revoked_at);
  } else if (token.expires_at) {
    state = (token.is_valid(now) ? "valid until " : "expired ") + day(*token.expires_at);
  }
  return {token.id, shorten(describe_holder(token), 50), day(token.created_at), state, shorten(token.label, 30)};
}

void run_token_list(Invocation& invocation) {
  engine::Workspace& workspace = invocation.workspace();
  const std::vector<data::Token> tokens = engine::list_tokens(
      workspace, invocation.has("exam") ? invocation.exam().name() : "", invocation.text("learner").value_or(""));
  invocation.show([&] { return json_array(tokens, token_json); },
                  [&] {
                    const TableRows rows = table_rows(
                        tokens, [&](const data::Token& token) { return token_row(token, workspace.clock()); });
                    return rows.empty() ? "No tokens.\n" : format_table({"Id", "For", "Made", "State", "Label"}, rows);
                  });
}

void run_token_revoke(Invocation& invocation) {
  const data::Token token = engine::revoke_token(invocation.workspace(), invocation.arguments().front());
  invocation.show([&] { return token_json(token); },
                  [&] { return fmt::format("Token {} for {} is revoked.\n", token.id, describe_holder(token)); });
}

void run_backup(Invocation& invocation) {
  const std::string& path = invocation.arguments().front();
  const std::uintmax_t bytes = data::write_backup(invocation.workspace().database(), path);
  invocation.show(
      [&] {
        return Json{{"path", path}, {"bytes", bytes}};
      },
      [&] { return fmt::format("Wrote {} ({}).\n", path, data::count_of(bytes, "byte")); });
}

void run_forget(Invocation& invocation) {
  const engine::Exam exam = invocation.exam();
  engine::Forgotten forgotten = engine::forget_learner(exam, *invocation.text("learner"));
  if (!forgotten.compaction_fault.empty()) {
    print_warning(fmt::format("the rows are deleted, but their bytes may remain in the file ({}). Run `{}` later",
                              forgotten.compaction_fault, invocation.command_line("compact")));
  }
  if (!forgotten.other_exams.empty()) {
    print_warning("a learner of this name remains in other exams: " + data::join(forgotten.other_exams, ", "));
  }
  const auto count = [&](const std::string& noun) {
    return data::count_of(static_cast<std::size_t>(forgotten.rows[noun + "s"]), noun);
  };
  invocation.show([&] { return forgotten_json(forgotten); },
                  [&] {
                    return fmt::format(
                        "Removed \"{}\" from exam \"{}\": {}, {}, {} and all else about them.\nEarlier backups and "
                        "exports still hold their data.\n",
                        *invocation.text("learner"), exam.name(), count("response"), count("session"), count("token"));
                  });
}

void run_compact(Invocation& invocation) {
  data::compact(invocation.workspace().database());
  invocation.show(
      [&] {
        return Json{{"path", invocation.database_path()}};
      },
      [&] { return fmt::format("Compacted {}.\n", invocation.database_path()); });
}

}  // namespace

std::vector<Command> access_commands() {
  return {
      {.name = "token create",
       .summary = "Make a token and a link for the owner or for one learner",
       .flags = {{"owner", "", "For the owner: it reaches everything"},
                 {"learner", "NAME", "For a learner: it reaches only their own sessions and reports"},
                 {"label", "TEXT", "A note to yourself"},
                 {"days", "N", "Let it expire after this many days"}},
       .example = "ogive token create --learner ada --days 30",
       .run = run_token_create},
      {.name = "token list",
       .summary = "List the tokens, without their secrets",
       .flags = {{"learner", "NAME", "Only this learner's"}},
       .example = "ogive token list",
       .run = run_token_list},
      {.name = "token revoke",
       .summary = "Revoke a token by its id, or by the token itself",
       .arguments = {"ID"},
       .example = "ogive token revoke t3f9a0c51d2e7",
       .run = run_token_revoke},
      {.name = "backup",
       .summary = "Copy the database to a new file, also while it is being served",
       .arguments = {"FILE"},
       .example = "ogive backup ogive-monday.db",
       .run = run_backup},
      {.name = "forget",
       .summary = "Remove all of a learner's data for good",
       .flags = {{"learner", "NAME", "The learner", true}},
       .example = "ogive forget --learner ada",
       .run = run_forget},
      {.name = "compact",
       .summary = "Rewrite the database file without the bytes of anything deleted",
       .example = "ogive compact",
       .run = run_compact},
  };
}

}  // namespace ogive::tools
