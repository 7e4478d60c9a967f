#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/tools/json/access.hpp"
#include "ogive/tools/json/learners.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

[[nodiscard]] Fields detail_fields(engine::LearnerDetails& details);

struct AddLearner {
  static constexpr auto kSummary = "Add a learner, even if another has the same name";
  static constexpr auto to_json = listed_learner_json;
  std::string name;
  std::optional<std::string> id;
  std::string group;

  Fields fields() {
    return {required({"name", into(name), "NAME", "What people call them"}),
            {"id", into(id), "ID", "Their id (default: the name, with a suffix if that is taken)"},
            {"group", into(group), "GROUP", "Put them in this group"}};
  }
  data::ListedLearner run(const Context& context) const {
    return {.learner = engine::add_learner(context.exam(), name, group, id)};
  }
};

struct ChangeLearner {
  static constexpr auto kSummary = "Rename a learner, or move them to another group";
  static constexpr auto to_json = listed_learner_json;
  std::string learner;
  engine::LearnerDetails details;

  Fields fields() { return Fields{learner_field(learner, "Their id, which stays")} + detail_fields(details); }
  data::ListedLearner run(const Context& context) const;
};

struct MergeLearner {
  static constexpr auto kSummary = "Make two learners one, for good";
  static constexpr auto to_json = merged_json;
  std::string learner;
  std::string kept;

  Fields fields() {
    return {learner_field(learner, "The id that goes"), required({"into", into(kept), "ID", "The id that stays"})};
  }
  auto run(const Context& context) const { return engine::merge_learner(context.exam(), learner, kept); }
};

struct ListTwins {
  static constexpr auto kSummary = "List the learners whose ids differ only in spacing or Unicode form";
  struct Pair {
    data::ListedLearner twin;
    data::ListedLearner original;
  };

  static Json to_json(const Pair& pair) {
    return {{"twin", listed_learner_json(pair.twin)}, {"original", listed_learner_json(pair.original)}};
  }
  static Listing<Pair> run(const Context& context);
};

struct MatchLearners {
  static constexpr auto kSummary = "Find the learners who already have each of these names or ids";
  struct Match {
    std::string name;
    std::vector<data::ListedLearner> learners;
  };
  std::vector<std::string> names;

  Fields fields() { return {required({"names", into(names), "NAMES", "The names to look for", {1, 5'000}})}; }
  static Json to_json(const std::vector<Match>& matches);
  std::vector<Match> run(const Context& context) const;
};

struct ExtendToken {
  static constexpr auto kSummary = "Let a learner's link reach this exam too";
  static constexpr auto to_json = token_json;
  std::string id;
  std::optional<std::string> whom;

  Fields fields() {
    return {required({"id", into(id), "ID"}),
            {"learner", into(whom), "NAME", "Who they are in this exam. Needed if somebody here has their id already"}};
  }
  auto run(const Context& context) const { return engine::extend_token(context.exam(), id, whom); }
};

struct NarrowToken {
  static constexpr auto kSummary = "Take this exam out of those that a learner's link reaches";
  static constexpr auto to_json = token_json;
  std::string id;

  Fields fields() { return {required({"id", into(id), "ID"})}; }
  auto run(const Context& context) const { return engine::narrow_token(context.exam(), id); }
};

struct ShowGuests {
  static constexpr auto kSummary = "Show whether the exam takes guests, their limits and their number";
  static constexpr auto to_json = guest_status_json;

  static auto run(const Context& context) { return engine::guest_status(context.exam()); }
};

struct SetGuests {
  static constexpr auto kSummary = "Turn guests on or off, or change their limits";
  static constexpr auto to_json = guest_status_json;
  engine::GuestChange change;

  Fields fields();
  auto run(const Context& context) const { return engine::change_guest_settings(context.exam(), change); }
};

struct AdmitGuest {
  static constexpr auto kSummary = "Make a guest, and a token with which they can answer at once";
  static constexpr auto to_json = issued_token_json;

  static auto run(const Context& context) { return engine::admit_guest(context.workspace, context.exam_name); }
};

struct MergeGuest {
  static constexpr auto kSummary = "Give a guest's answers and sessions to an account";
  static constexpr auto to_json = merged_json;
  std::string guest;
  std::string learner;
  engine::LearnerDetails details;

  Fields fields() {
    return Fields{required({"guest", into(guest), "GUEST", "The guest's id"}),
                  learner_field(learner, "The account's id. It is added if need be")} +
           detail_fields(details);
  }
  auto run(const Context& context) const { return engine::merge_guest(context.exam(), guest, learner, details); }
};

}  // namespace ogive::tools
