#include "ogive/analytics/audit/checks/checks.hpp"

#include <algorithm>
#include <array>

#include "ogive/analytics/audit/bank_health.hpp"
#include "ogive/analytics/audit/checks/option_checks.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics::audit {
namespace {

using Catch::Matchers::WithinAbs;

using data::Choice;

constexpr auto kA = 0U;
constexpr auto kB = 1U;
constexpr auto kC = 2U;

data::Item question(const std::string& text, const std::vector<std::string>& options, std::size_t key = kA) {
  data::Item item{.id = "first", .text = {text}, .key = Choice::of(key)};
  for (const std::string& option : options) {
    item.options.push_back({.text = {option}});
  }
  return item;
}

/// Runs a check on a question whose key is A and whose options got these votes.
template <typename Check, typename... More>
auto on_votes(Check check, const std::vector<std::int64_t>& votes, const More&... more) {
  data::Tally tally;
  for (std::size_t option = 0; option < votes.size(); ++option) {
    tally.add(Choice::of(option), votes[option]);
  }
  return check(question("", std::vector<std::string>(votes.size())), tally, more...);
}

/// Rows are weak, middling and strong learners; columns count who chose A, B, C and D.
ChoiceProfile choices_by_third(const std::array<std::array<int, 4>, 3>& counts) {
  std::vector<Observation> observations;
  for (std::size_t third = 0; third < 3; ++third) {
    for (std::size_t option = 0; option < 4; ++option) {
      observations.insert(observations.end(), static_cast<std::size_t>(counts[third][option]),
                          {.rest_ability = static_cast<float>(third) - 1.0F, .choice = Choice::of(option)});
    }
  }
  return profile_choices(observations);
}

std::string options_flagged(const std::vector<std::string>& options, AuditFlag flag) {
  const std::vector<Finding> findings = check_option_texts(std::array{question("", options)});
  const auto found = std::ranges::find(findings, flag, &Finding::flag);
  return found == findings.end() ? "" : found->options.letters();
}

TEST_CASE("the chance that the key is outvoted matches closed forms", "[audit]") {
  // Beta(1, 4) is above a half with chance 1/16; Beta(3, 6) with chance P(Binomial(8, 1/2) <= 2) = 37/256.
  CHECK_THAT(on_votes(chance_key_is_outvoted, {0, 3}), WithinAbs(15.0 / 16, 1e-4));
  CHECK_THAT(on_votes(chance_key_is_outvoted, {2, 5}), WithinAbs(1.0 - 37.0 / 256, 1e-4));
  CHECK_THAT(on_votes(chance_key_is_outvoted, {0, 0, 0, 0}), WithinAbs(0.75, 1e-4));
  CHECK_THAT(on_votes(chance_key_is_outvoted, {5'000'000, 5'000'000, 10}), WithinAbs(0.5, 1e-4));
}

TEST_CASE("votes dispute a key in proportion to their number", "[audit]") {
  CHECK_FALSE(on_votes(check_key, {32, 1, 4, 2}, ChoiceProfile{}));
  CHECK(on_votes(check_key, {0, 3, 0, 0}, ChoiceProfile{})->severity == Severity::low);
  CHECK(on_votes(check_key, {3, 9, 0, 0}, ChoiceProfile{})->severity == Severity::medium);
  CHECK(on_votes(check_key, {4, 1, 32, 2}, ChoiceProfile{})->severity == Severity::high);
  CHECK(on_votes(check_key, {4, 1, 32, 2}, ChoiceProfile{})->suggested_key == Choice::of(kC));
  const ChoiceProfile backs_key = choices_by_third({{{30, 10, 50, 10}, {50, 10, 30, 10}, {80, 5, 10, 5}}});
  CHECK(on_votes(check_key, {4, 1, 32, 2}, backs_key)->severity == Severity::low);
}

TEST_CASE("a wrong key is told from a hard question with a popular mistake", "[audit]") {
  const ChoiceProfile hard = choices_by_third({{{3, 77, 10, 10}, {10, 74, 8, 8}, {30, 62, 4, 4}}});
  CHECK_FALSE(dispute_key(hard, Choice::of(kA)));

  const ChoiceProfile miskeyed = choices_by_third({{{20, 40, 20, 20}, {13, 61, 13, 13}, {5, 85, 5, 5}}});
  CHECK(dispute_key(miskeyed, Choice::of(kA))->rival.answer == Choice::of(kB));
  CHECK(dispute_key(miskeyed, Choice::of(kA))->clear);
  CHECK_FALSE(dispute_key(miskeyed, Choice::of(kB)));

  const ChoiceProfile level = choices_by_third({{{60, 20, 10, 10}, {55, 35, 5, 5}, {48, 48, 2, 2}}});
  CHECK(dispute_key(level, Choice::of(kA))->rival.answer == Choice::of(kB));
  CHECK_FALSE(dispute_key(level, Choice::of(kA))->clear);
  CHECK_FALSE(dispute_key(level, Choice::of(kB)));

  const ChoiceProfile few = choices_by_third({{{3, 3, 2, 2}, {2, 6, 1, 1}, {1, 9, 0, 0}}});
  CHECK_FALSE(dispute_key(few, Choice::of(kA))->clear);
  CHECK(dispute_key(choices_by_third({{{0, 40, 30, 30}, {0, 60, 20, 20}, {0, 90, 5, 5}}}), Choice::of(kA))->clear);
}

TEST_CASE("an option is dead only when there were mistakes enough to draw it", "[audit]") {
  const auto dead =
      on_votes(check_options, {0, 0, 0, 0}, choices_by_third({{{40, 30, 0, 30}, {60, 20, 0, 20}, {90, 5, 0, 5}}}));
  REQUIRE(dead.size() == 1);
  CHECK(dead[0].options == Choice::of(kC));
  CHECK(on_votes(check_options, {0, 0, 0, 0}, choices_by_third({{{96, 2, 0, 2}, {99, 1, 0, 0}, {100, 0, 0, 0}}}))
            .empty());
  CHECK(on_votes(check_options, {30, 2}, ChoiceProfile{}).empty());
}

TEST_CASE("a distractor that rises with ability is a second answer", "[audit]") {
  const auto both =
      on_votes(check_options, {0, 0, 0, 0}, choices_by_third({{{22, 18, 30, 30}, {40, 30, 15, 15}, {52, 42, 3, 3}}}));
  REQUIRE(both.size() == 1);
  CHECK(both[0].flag == AuditFlag::two_answers);
  CHECK(both[0].options == Choice::of(kB));
  CHECK(on_votes(check_options, {21, 19, 2, 2}, ChoiceProfile{}).at(0).flag == AuditFlag::two_answers);
}

TEST_CASE("identical options are found, but code that differs in case or spacing is not", "[audit]") {
  CHECK(options_flagged({"Use a queue", "Poll", "use a  queue."}, AuditFlag::identical_options) == "AC");
  CHECK(options_flagged({"ls -r", "ls -R", "1.0", "1", "True", "true"}, AuditFlag::identical_options).empty());
  CHECK(options_flagged({"```\nif x:\n  y\n```", "```\nif x:\n    y\n```"}, AuditFlag::identical_options).empty());
  CHECK(options_flagged({"RR and rr", "Rr and rr", "AaBb only", "AABB only", "ls .", "ls ..", "ls"},
                        AuditFlag::identical_options)
            .empty());
  CHECK(options_flagged({"A red Giant", "A dwarf", "a red giant"}, AuditFlag::identical_options) == "AC");
  const data::Item about_case = question("What does `title(name)` give?", {"New York", "new york"});
  CHECK(check_option_texts(std::array{about_case}).empty());
}

TEST_CASE("a cut-off option casts doubt on others of its length", "[audit]") {
  CHECK(options_flagged({"Copy the nightly export into a second region, and restore it with the Snapshot",
                         "Keep one replica in the same zone",
                         "Stream each change to a standby server in another region, and promote the"},
                        AuditFlag::cut_off_option) == "AC");
  CHECK(
      options_flagged({"Plan A", "and", "the bucket it writes to", "[0, 1)", "Both A and B"}, AuditFlag::cut_off_option)
          .empty());
}

TEST_CASE("duplicates are found whatever the order of their options", "[audit]") {
  const std::string stem = "Which storage class costs least for backups that are read about once a year?";
  const std::vector<std::string> options{"Archive", "Standard", "Nearline"};
  std::vector<data::Item> items{question(stem, options), question("Which port does SSH use?", {"22", "80", "443"}),
                                question(stem, {"Nearline", "archive", "Standard"}, kB)};
  const auto only_finding = [&] {
    const std::vector<Finding> findings = find_duplicates(items);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].other_index == 0);
    return findings[0];
  };
  CHECK(only_finding().message == "It is the same as question first, with the options in another order.");

  items[0].variant_group = items[2].variant_group = "pair";
  CHECK(find_duplicates(items).empty());
  items[2].key = Choice::of(kA);
  CHECK(only_finding().severity == Severity::high);

  items[2] = question("Which storage class costs least for backups that are read roughly once a year?", options);
  CHECK(only_finding().severity == Severity::low);
  items[0].status = data::ItemStatus::retired;
  CHECK(find_duplicates(items).empty());
}

TEST_CASE("stems that differ in a symbol's case have no conflict of keys", "[audit]") {
  const std::vector<std::string> options{"A metal", "A molecule", "A mixture"};
  std::vector<data::Item> items{question("What does Sn stand for?", options),
                                question("What does SN stand for?", options, kB)};
  CHECK(std::ranges::count(find_duplicates(items), Severity::high, &Finding::severity) == 0);
  items[1].text.source = "what does Sn STAND for?";
  CHECK(std::ranges::count(find_duplicates(items), Severity::high, &Finding::severity) == 1);
}

TEST_CASE("questions from one template, or with one stock stem, are not duplicates", "[audit]") {
  for (const int size : {2, 5, 200}) {
    std::vector<data::Item> items;
    for (int number = 0; number < size; ++number) {
      const std::string name = std::to_string(number);
      items.push_back(question("In a network of ordinary design, what is the right setting for device " + name + "?",
                               {"On", "Off", "Automatic"}));
      items.push_back(question("Which is true?", {"x" + name, "y" + name}));
    }
    CHECK(find_duplicates(items).empty());
  }
}

TEST_CASE("a domain of easy questions is told to write harder ones", "[audit]") {
  std::vector<data::Item> items;
  Model model;
  for (int item = 0; item < 30; ++item) {
    items.push_back({.domain = "Monitoring"});
    model.items.push_back(irt::known({.b = item < 3 ? 0.5 : -1.0}));
    items.push_back({.domain = "Storage"});
    model.items.push_back(irt::known({.b = item % 2 == 0 ? 0.5 : -1.0}));
  }
  const ExamTarget target{.domains = {{"Monitoring", 0.5}, {"Storage", 0.4}, {"Billing", 0.1}}, .questions = 30};
  const Coverage coverage = find_gaps(items, model, target);
  REQUIRE(coverage.gaps.size() == 2);
  CHECK(coverage.gaps[0].advice.starts_with("Write 12 harder questions in Monitoring"));
  CHECK(coverage.gaps[1].advice.starts_with("Write 3 more questions in Billing"));

  model.items.assign(items.size(), irt::known({.a = 2.0, .b = 0.5}));
  const Coverage even = find_gaps(items, model, target);
  CHECK_THAT(even.pass_ability, WithinAbs(0.5 + irt::logit(0.7) / 2.0, 1e-3));
  CHECK_THAT(std::ranges::max(even.domains[0].information), WithinAbs(30.0, 1e-9));
}

}  // namespace
}  // namespace ogive::analytics::audit
