#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "ogive/tools/json/audit.hpp"
#include "ogive/tools/json/statistics.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct AuditBank {
  static constexpr auto kSummary = "List the questions that need fixing, worst first, with the evidence";
  struct Reply : Listing<engine::AuditEntry> {
    std::size_t items = 0;
    std::vector<std::string> gaps;
    std::vector<std::string> notes;
  };
  engine::AuditOptions options;

  Fields fields() {
    return {{"dismissed", into(options.include_dismissed), "", "Include the flags that were dismissed"}};
  }
  static Json to_json(const Reply& reply) {
    Json json = listing_json(reply, audit_entry_json);
    json.update({{"items", reply.items}, {"gaps", reply.gaps}, {"notes", reply.notes}});
    return json;
  }
  [[nodiscard]] Reply run(const Context& context) const;
};

struct ExamineBank {
  static constexpr auto kSummary = "Show each question's classical and IRT statistics, and the bank's reliability";
  static constexpr auto to_json = statistics_json;

  static engine::Examination run(const Context& context);
};

struct ExamineItem {
  static constexpr auto kSummary = "Show a question, the answers that it gets, and its flags";
  struct Reply {
    data::ItemIndex index = 0;
    engine::Examination examination;
  };
  std::string item;

  Fields fields() { return {item_field(item)}; }
  static Json to_json(const Reply& reply) { return item_statistics_json(reply.examination, reply.index); }
  [[nodiscard]] Reply run(const Context& context) const;
};

struct BankReport {
  static constexpr auto kSummary = "Write the fix list, every question's curves and the bank's gaps as one HTML file";

  static HtmlPage run(const Context& context) { return {engine::bank_report(context.exam())}; }
};

struct FixItem {
  static constexpr auto kSummary = "Fix a question";
  static constexpr auto to_json = fix_json;
  enum class Action { set_key, undo_key, retire, restore, variants, separate, dismiss, reopen, accept, unaccept };
  static constexpr std::array<std::string_view, 10> kActions{"set_key",  "undo_key", "retire", "restore", "variants",
                                                             "separate", "dismiss",  "reopen", "accept",  "unaccept"};
  std::string item;
  Action action = Action::set_key;
  std::string key;
  std::optional<std::string> other_item;
  std::optional<std::string> flag;
  std::optional<std::string> answer;
  std::optional<int> part;
  double tolerance = 0.0;

  static std::string_view name_of(Action action) { return kActions.at(static_cast<std::size_t>(action)); }
  [[nodiscard]] Fields fields();
  engine::FixResult run(const Context& context) const;
};

/// The fix that usually settles an entry. Empty if it takes a look at the question first.
[[nodiscard]] std::optional<FixItem> usual_fix(const engine::AuditEntry& entry);

struct ReportItem {
  static constexpr auto kSummary = "Record that a learner thinks a question is wrong";
  struct Reply {
    std::string item;
    bool is_new = false;
  };
  std::string item;
  std::string learner;
  std::string comment;

  Fields fields() {
    return {item_field(item),
            learner_field(learner, "Who says so"),
            {"comment", into(comment), "TEXT",
             "What they say, in up to 2,000 bytes; it is added to their earlier comments"}};
  }
  static Json to_json(const Reply& reply) { return {{"item", reply.item}, {"changed", reply.is_new}}; }
  Reply run(const Context& context) const {
    return {item, engine::report_item(context.exam(), item, learner, comment)};
  }
};

}  // namespace ogive::tools
