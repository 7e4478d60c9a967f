#include "ogive/tools/operations/learners.hpp"

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/operations/access.hpp"

namespace ogive::tools {
namespace {

std::string amount_of(std::int64_t count, std::string_view noun) {
  return data::count_of(static_cast<std::size_t>(count), noun);
}

StyledText describe_learner_list(const Listing<data::ListedLearner>& learners, const Invocation& /*invocation*/) {
  const TableRows rows = table_rows(learners.results, [](const data::ListedLearner& one) {
    return std::vector<std::string>{shorten(one.learner.name, 44), shorten(one.learner.shown_name(), 30),
                                    shorten(one.learner.group, 20), std::to_string(one.answers),
                                    one.has_link ? "yes" : "no"};
  });
  return rows.empty() ? "No learners.\n" : format_table({"Id", "Name", "Group", ">Answers", "Link"}, rows);
}

StyledText describe_one_learner(const data::ListedLearner& listed, const Invocation& /*invocation*/) {
  const data::Learner& learner = listed.learner;
  return fmt::format("{} has the id \"{}\", and is in {}.\n", learner.shown_name(), learner.name,
                     learner.group.empty() ? "no group" : fmt::format("the group \"{}\"", learner.group));
}

StyledText describe_learner_merge(const engine::Merged& merged, const Invocation& /*invocation*/) {
  if (merged.already_merged) {
    return fmt::format("\"{}\" is already part of \"{}\". Nothing changed.\n", merged.former_id, merged.learner.name);
  }
  return fmt::format("Merged \"{}\" into \"{}\", with {} and {}.\n", merged.former_id, merged.learner.name,
                     amount_of(merged.responses, "response"), amount_of(merged.sessions, "session"));
}

/// As bash and zsh read it, with the bytes that cannot be seen or told apart spelled out.
std::string spelled_out_id(const std::string& id) {
  std::string word = "$'";
  for (const char byte : id) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_plain = code >= ' ' && code <= '~' && byte != '\'' && byte != '\\';
    word += is_plain ? std::string(1, byte) : fmt::format("\\x{:02x}", code);
  }
  return word + "'";
}

StyledText describe_twin_learners(const Listing<ListTwins::Pair>& twins, Invocation& invocation) {
  std::string text;
  for (const auto& [twin, original] : twins.results) {
    text += fmt::format("{} is stored twice, with {} and {}. If both are one person:\n  {} --learner {} --into {}\n",
                        shorten(original.learner.shown_name(), 60), amount_of(twin.answers, "answer"),
                        amount_of(original.answers, "answer"), invocation.command_line("learner merge"),
                        spelled_out_id(twin.learner.name), spelled_out_id(original.learner.name));
  }
  return text.empty() ? "No two learners' ids differ only in spacing or Unicode form.\n" : text;
}

StyledText describe_token_reach(const data::Token& token, const Invocation& /*invocation*/) {
  const auto describe = [](const data::Seat& seat) {
    return fmt::format(R"("{}" in exam "{}")", seat.learner, seat.exam);
  };
  return fmt::format("Token {} reaches {}.\n", token.id, data::join(data::vector_of(token.seats, describe), ", "));
}

StyledText describe_guest_status(const engine::GuestStatus& status, const Invocation& /*invocation*/) {
  const data::GuestSettings& settings = status.settings;
  return wrap(fmt::format("Guests are {}. The exam has {}. It takes up to {}, and {} an hour.",
                          settings.enabled ? "on" : "off", amount_of(status.guests, "guest"),
                          amount_of(settings.most_guests, "guest"), amount_of(settings.guests_per_hour, "new one"))) +
         wrap(fmt::format("Each may be asked {}, and is removed {} after they were last active.",
                          amount_of(settings.questions_per_guest, "question"), amount_of(settings.days, "day"))) +
         wrap(fmt::format("All together may see {} in 24 hours, and have seen {}.",
                          amount_of(status.daily_questions, "different question"), status.questions_shown));
}

StyledText describe_new_guest(const engine::IssuedToken& issued, const Invocation& /*invocation*/) {
  return fmt::format("The guest's id is {}. Their link, after your server's address:\n  {}\n", issued.token.learner,
                     issued.link());
}

}  // namespace

std::vector<Command> learners_commands() {
  return {
      described_command<ListLearners>(describe_learner_list, {.example = "ogive learner list --search ada"}),
      described_command<AddLearner>(describe_one_learner,
                                    {.arguments = {"NAME"}, .example = "ogive learner add 'Sam Lee' --group Evening"}),
      described_command<ChangeLearner>(describe_one_learner,
                                       {.example = "ogive learner set --learner ada --name 'Ada King'"}),
      described_command<MergeLearner>(describe_learner_merge,
                                      {.example = "ogive learner merge --learner ada2 --into ada"}),
      described_command<ListTwins>(describe_twin_learners, {.example = "ogive learner twins"}),
      described_command<ExtendToken>(
          describe_token_reach, {.arguments = {"ID"}, .example = "ogive token extend t3f9a0c51d2e7 --exam history"}),
      described_command<NarrowToken>(
          describe_token_reach, {.arguments = {"ID"}, .example = "ogive token narrow t3f9a0c51d2e7 --exam history"}),
      described_command<ShowGuests>(describe_guest_status, {.example = "ogive guests show"}),
      described_command<SetGuests>(describe_guest_status, {.example = "ogive guests set --enabled 1"}),
      described_command<AdmitGuest>(describe_new_guest, {.example = "ogive guests add"}),
      described_command<MergeGuest>(
          describe_learner_merge,
          {.arguments = {"GUEST"}, .example = "ogive guests merge guest-3f9a0c51d2e7 --learner ada"}),
  };
}

}  // namespace ogive::tools
