#include "ogive/tools/operations/access.hpp"

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/operations/transfer.hpp"

namespace ogive::tools {
namespace {

std::string describe_holder(const data::Token& token) {
  const std::string more = token.seats.size() > 1 ? fmt::format(" and {} more", token.seats.size() - 1) : "";
  return token.is_owner() ? "the owner" : fmt::format(R"("{}" in exam "{}"{})", token.learner, token.exam, more);
}

StyledText describe_issued(const engine::IssuedToken& issued, const Invocation& /*invocation*/) {
  return fmt::format(
      "Token {} for {}. It is shown only this once:\n  {}\nAs a link, after your server's address:\n  {}\n",
      issued.token.id, describe_holder(issued.token), issued.secret, issued.link());
}

void run_token_create(Invocation& invocation) {
  const std::optional<std::string> learner = invocation.text("learner");
  if (invocation.has("owner") == learner.has_value()) {
    throw UsageError("say whom the token is for, with either --owner or --learner NAME");
  }
  const auto token = request_of<IssueOwnerToken>(invocation);
  show_reply<IssueOwnerToken>(
      invocation,
      learner ? call(invocation, IssueLinks{.learners = {*learner}, .each = token}).front() : call(invocation, token),
      describe_issued);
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

StyledText describe_tokens(const Listing<data::Token>& tokens, Invocation& invocation) {
  const data::Time now = invocation.workspace().clock();
  const TableRows rows = table_rows(tokens.results, [&](const data::Token& token) { return token_row(token, now); });
  return rows.empty() ? "No tokens.\n" : format_table({"Id", "For", "Made", "State", "Label"}, rows);
}

void run_token_list(Invocation& invocation) {
  const ListTokens request{{.exam = invocation.has("exam") ? invocation.exam().name() : "",
                            .learner = invocation.text("learner").value_or(""),
                            .search = invocation.text("search").value_or(""),
                            .newest_first = invocation.has("newest-first")}};
  show_reply<ListTokens>(invocation, call(invocation, request), describe_tokens);
}

StyledText describe_revoked(const data::Token& token, const Invocation& /*invocation*/) {
  return fmt::format("Token {} for {} is revoked.\n", token.id, describe_holder(token));
}

StyledText describe_backup(const BackUp::Reply& backup, const Invocation& /*invocation*/) {
  return fmt::format("Wrote {} ({}).\n", backup.path, data::count_of(backup.bytes, "byte"));
}

StyledText describe_forgotten(engine::Forgotten forgotten, Invocation& invocation) {
  const auto count = [&](const std::string& noun) {
    return data::count_of(static_cast<std::size_t>(forgotten.rows[noun + "s"]), noun);
  };
  return fmt::format(
      "Removed \"{}\" from exam \"{}\": {}, {}, {} and all else about them.\nEarlier backups and exports still hold "
      "their data.\n",
      *invocation.text("learner"), invocation.exam().name(), count("response"), count("session"), count("token"));
}

void run_forget(Invocation& invocation) {
  const engine::Forgotten forgotten = call(invocation, request_of<ForgetLearner>(invocation));
  if (!forgotten.compaction_fault.empty()) {
    print_warning(fmt::format("the rows are deleted, but their bytes may remain in the file ({}). Run `{}` later",
                              forgotten.compaction_fault, invocation.command_line("compact")));
  }
  if (!forgotten.other_exams.empty()) {
    print_warning("a learner of this name remains in other exams: " + data::join(forgotten.other_exams, ", "));
  }
  show_reply<ForgetLearner>(invocation, forgotten, describe_forgotten);
}

}  // namespace

std::vector<Command> access_commands() {
  return {
      command_for<IssueOwnerToken>(
          {.summary = "Make a token and a link for the owner or for one learner",
           .flags = {{"owner", "", "For the owner: it reaches everything"},
                     {"learner", "NAME", "For a learner: it reaches only their own sessions and reports"}},
           .example = "ogive token create --learner ada --days 30",
           .run = run_token_create}),
      command_for<ListTokens>({.example = "ogive token list", .run = run_token_list}),
      described_command<RevokeToken>(describe_revoked,
                                     {.arguments = {"ID"}, .example = "ogive token revoke t3f9a0c51d2e7"}),
      described_command<BackUp>(describe_backup, {.arguments = {"FILE"}, .example = "ogive backup ogive-monday.db"}),
      command_for<ForgetLearner>({.example = "ogive forget --learner ada", .run = run_forget}),
      described_command<Compact>([](const std::string& path, const Invocation&) { return "Compacted " + path + ".\n"; },
                                 {.example = "ogive compact"}),
  };
}

}  // namespace ogive::tools
