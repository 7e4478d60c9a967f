#include "ogive/tools/cli/quiz_text.hpp"

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

std::string crowd_line(const std::string& who, const engine::AnswerShares& shares) {
  std::vector<std::string> parts;
  parts.reserve(shares.options.size() + 1);
  for (std::size_t option = 0; option < shares.options.size(); ++option) {
    parts.push_back(fmt::format("{} {:.0f}%", data::option_label(option), 100.0 * shares.options[option]));
  }
  if (shares.right) {
    parts.push_back(fmt::format("{:.0f}% right", 100.0 * *shares.right));
  }
  return wrap(who + ": " + data::join(parts, ", "), 2);
}

}  // namespace

std::string limits_text(const engine::PracticeLimits& limits) {
  std::vector<std::string> names{limits.only};
  for (const std::vector<std::string>* list : {&limits.domains, &limits.topics, &limits.items}) {
    names.insert(names.end(), list->begin(), list->end());
  }
  std::erase(names, "");
  return data::join(names, ", ");
}

std::string crowds_text(const engine::Crowds& crowds) {
  const auto counted = [](const engine::AnswerShares& shares, std::string_view noun) {
    return data::count_of(static_cast<std::size_t>(shares.answers), noun);
  };
  std::string text;
  if (crowds.community) {
    text += crowd_line(counted(*crowds.community, "community vote"), *crowds.community);
  }
  if (crowds.learners) {
    text += crowd_line(counted(*crowds.learners, "other learner") + " at their first try", *crowds.learners);
  }
  if (!crowds.community_prefers.empty()) {
    text += wrap(fmt::format("The key is disputed: the community prefers {}.", crowds.community_prefers.letters()), 2);
  }
  return text;
}

std::string practice_command(std::string_view learner, std::string_view flag, const std::vector<std::string>& names) {
  std::string words = fmt::format("exam --learner {} --mode practice --new", shell_quoted(learner));
  for (const std::string& name : names) {
    words += name.empty() ? "" : fmt::format(" --{} {}", flag, shell_quoted(name));
  }
  return words;
}

}  // namespace ogive::tools
