#include "ogive/tools/operations/audit.hpp"

#include <memory>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/store/bank/pictures.hpp"

namespace ogive::tools {

AuditBank::Reply AuditBank::run(const Context& context) const {
  const engine::Exam exam = context.exam();
  const auto audit = engine::standing_audit(exam);
  std::vector<const engine::AuditEntry*> entries;
  for (const engine::AuditEntry& entry : audit->entries) {
    if (options.include_dismissed || !entry.dismissed) {
      entries.push_back(&entry);
    }
  }
  const auto shown = [&](const engine::AuditEntry* stored) {
    engine::AuditEntry entry = *stored;
    data::add_pictures(exam.database(), entry.item.text.source);
    return entry;
  };
  return {listing(context.page, std::move(entries), shown), audit->items, audit->gaps, audit->notes};
}

engine::Examination ExamineBank::run(const Context& context) {
  const engine::Exam exam = context.exam();
  engine::Examination examination = engine::examine_bank(exam);
  examination.bank = std::make_shared<const data::Bank>(data::with_pictures(exam.database(), *examination.bank));
  return examination;
}

ExamineItem::Reply ExamineItem::run(const Context& context) const {
  const engine::Exam exam = context.exam();
  engine::Examination examination = engine::examine_item(exam, item);
  data::Bank bank = *examination.bank;
  const data::ItemIndex index = bank.require(item);
  bank.put(bank.row_of(index), data::with_pictures(exam.database(), bank[index]));
  if (const auto passage = bank.passages.find(bank[index].passage); passage != bank.passages.end()) {
    data::add_pictures(exam.database(), passage->second.text.source);
  }
  examination.bank = std::make_shared<const data::Bank>(std::move(bank));
  return {index, std::move(examination)};
}

Fields FixItem::fields() {
  return {
      item_field(item),
      required({"action", enum_into<Action>(action, kActions)}),
      {"key", letters_into(key), "LETTERS", "For set_key"},
      {"other_item", into(other_item), "OTHER", "For variants"},
      {"flag", into(flag), "FLAG", "For dismiss and reopen"},
      {"answer", into(answer), "ANSWER", "For accept and unaccept"},
      {"part",
       into(part),
       "N",
       "The part that the answer is for, from 1, where several are typed",
       {1, data::kMostParts}},
      {"tolerance", into(tolerance), "AMOUNT", "How far off an accepted number may be, either way (default: 0)", {0}}};
}

engine::FixResult FixItem::run(const Context& context) const {
  const auto needed = [](const std::optional<std::string>& value, std::string_view name) {
    return value ? *value : throw data::Error::invalid(fmt::format("\"{}\" is missing", name));
  };
  const engine::Exam exam = context.exam();
  switch (action) {
    case Action::set_key:
      return engine::set_key(exam, item, key);
    case Action::undo_key:
      return engine::undo_key_change(exam, item);
    case Action::retire:
      return engine::retire_item(exam, item);
    case Action::restore:
      return engine::restore_item(exam, item);
    case Action::variants:
      return engine::mark_variants(exam, item, needed(other_item, "other_item"));
    case Action::separate:
      return engine::unmark_variant(exam, item);
    case Action::dismiss:
      return engine::dismiss_flag(exam, item, needed(flag, "flag"));
    case Action::accept:
      return engine::accept_answer(exam, item, {needed(answer, "answer"), part}, tolerance);
    case Action::unaccept:
      return engine::unaccept_answer(exam, item, {needed(answer, "answer"), part});
    case Action::reopen:
      break;
  }
  return engine::reopen_flag(exam, item, needed(flag, "flag"));
}

std::optional<FixItem> usual_fix(const engine::AuditEntry& entry) {
  using enum analytics::AuditFlag;
  using enum FixItem::Action;
  if (entry.dismissed) {
    return FixItem{.item = entry.item.id, .action = reopen, .flag = std::string(name_of(entry.flag))};
  }
  if (entry.flag == key_disputed) {
    return FixItem{.item = entry.item.id, .action = set_key, .key = entry.suggested_key.letters()};
  }
  if (entry.flag == unaccepted_answer) {
    return FixItem{.item = entry.item.id,
                   .action = accept,
                   .answer = entry.suggested_answer,
                   .part = entry.item.parts.size() > 1 ? std::optional(static_cast<int>(entry.part.value_or(0)) + 1)
                                                       : std::nullopt};
  }
  if (entry.flag == duplicate && entry.severity != analytics::Severity::high) {
    return FixItem{.item = entry.item.id, .action = variants, .other_item = entry.other_item};
  }
  const bool useless = entry.flag == low_discrimination && entry.severity == analytics::Severity::medium;
  const bool leaked = entry.flag == drift && entry.effect > 0.0;
  return useless || leaked ? std::optional(FixItem{.item = entry.item.id, .action = retire}) : std::nullopt;
}

}  // namespace ogive::tools
