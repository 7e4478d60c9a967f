#pragma once

#include <string>
#include <vector>

#include "ogive/data/store/access/access.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/tools/json/access.hpp"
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
  std::string exam;
  std::string learner;

  Fields fields() {
    return {{"exam", into(exam), "NAME", "Only this exam's"},
            {"learner", into(learner), "NAME", "Only this learner's"}};
  }
  auto run(const Context& context) const {
    return listing(context.page, data::load_tokens(context.workspace.database(), exam, learner));
  }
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
  std::string group;
  IssueOwnerToken each;  // The same label and days.

  Fields fields() {
    return Fields{required({"learners", into(learners), "NAMES", "New ones are added to the exam", {1, 5'000}}),
                  {"group", into(group), "NAME", "Put them in this group"}} +
           each.fields();
  }
  static Json to_json(const std::vector<engine::IssuedToken>& links) {
    return {{"results", json_array(links, issued_token_json)}};
  }
  std::vector<engine::IssuedToken> run(const Context& context) const {
    const engine::Exam exam = context.exam();
    return data::vector_of(learners, [&](const std::string& name) {
      return engine::issue_learner_token(exam, name, each.options, group);
    });
  }
};

struct RevokeToken {
  static constexpr auto kSummary = "Revoke a token by its id, or by the token itself";
  static constexpr auto to_json = token_json;
  std::string id;

  Fields fields() { return {required({"id", into(id), "ID"})}; }
  auto run(const Context& context) const { return engine::revoke_token(context.workspace, id); }
};

struct ListLearners {
  static constexpr auto kSummary = "List the learners";

  static Json to_json(const data::Learner& one) { return {{"learner", one.name}, {"group", or_null(one.group)}}; }
  static auto run(const Context& context) {
    const engine::Exam exam = context.exam();
    return listing(context.page, data::load_learners(exam.database(), exam.row()));
  }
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
