#include "ogive/tools/operations/audit.hpp"

#include <fmt/core.h>

namespace ogive::tools {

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
