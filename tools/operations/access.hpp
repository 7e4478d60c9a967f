#pragma once

#include <string>
#include <vector>

#include "ogive/data/store/learners/token_search.hpp"
#include "ogive/tools/json/access.hpp"
#include "ogive/tools/json/learners.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct DescribeCaller {
  static constexpr auto kSummary = "Describe the token that was sent";
  static constexpr auto to_json = token_json;

  static auto run(const Context& context) { return context.caller; }
};

struct ListTokens {
  static constexpr auto kSummary = "List the tokens, oldest first, without their secrets";
  static constexpr auto to_json = token_json;
  data::TokenFilter filter;

  Fields fields() {
    return {{"exam", into(filter.exam), "NAME", "Only this exam's"},
            {"learner", into(filter.learner), "NAME", "Only this learner's"},
            {"search", into(filter.search), "WORDS", "Only those of learners whose id or name has such words"},
            {"newest_first", into(filter.newest_first), "", "Begin with the newest"}};
  }
  Listing<data::Token> run(const Context& context) const;
};

struct IssueOwnerToken {
  static constexpr auto kSummary = "Make a token and a link for the owner";
  static constexpr auto to_json = issued_token_json;
  engine::TokenOptions options;

  Fields fields() {
    return {{"label", into(options.label), "TEXT", "A note to yourself"},
            {"days", into(options.days), "N", "Let it expire after this many days", {1, engine::kLongestTokenDays}}};
  }
  auto run(const Context& context) const { return engine::issue_owner_token(context.workspace, options); }
};

struct IssueLinks {
  static constexpr auto kSummary = "Make a token and a link for each learner";
  std::vector<std::string> learners;
  std::vector<std::string> names;
  std::string group;
  std::vector<std::string> other_exams;
  bool same_learners = false;
  IssueOwnerToken each;  // The same label and days.

  Fields fields();
  static Json to_json(const std::vector<engine::IssuedToken>& links) {
    return {{"results", json_array(links, issued_token_json)}};
  }
  std::vector<engine::IssuedToken> run(const Context& context) const;
};

struct RevokeToken {
  static constexpr auto kSummary = "Revoke a token by its id, or by the token itself";
  static constexpr auto to_json = token_json;
  std::string id;

  Fields fields() { return {required({"id", into(id), "ID"})}; }
  auto run(const Context& context) const { return engine::revoke_token(context.workspace, id); }
};

struct ListLearners {
  static constexpr auto kSummary = "List the learners, in the order they were added";
  static constexpr auto to_json = listed_learner_json;
  data::LearnerFilter filter;

  Fields fields() {
    return {{"search", into(filter.search), "WORDS", "Each must start a word of the learner's id or name"},
            {"group", into(filter.group), "NAME", "Only the learners of this group"},
            {"without_link", into(filter.without_link), "", "Only those who have no link that works"}};
  }
  Listing<data::ListedLearner> run(const Context& context) const;
};

struct ForgetLearner {
  static constexpr auto kSummary = "Remove all of a learner's data for good";
  static constexpr auto to_json = forgotten_json;
  std::string learner;

  Fields fields() { return {learner_field(learner)}; }
  engine::Forgotten run(const Context& context) const {
    engine::Forgotten forgotten = engine::forget_learner(context.exam(), learner);
    if (!forgotten.compaction_fault.empty()) {
      context.log(
          advised("a learner was deleted, but their bytes may remain in the file: " + forgotten.compaction_fault,
                  data::Remedy::compact, context.adviser));
    }
    return forgotten;
  }
};

}  // namespace ogive::tools
