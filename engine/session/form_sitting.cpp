#include "ogive/engine/session/form_sitting.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/engine/exam/rules.hpp"

namespace ogive::engine {

std::vector<data::ItemIndex> questions_to_sit(const data::Bank& bank, const data::Form& form) {
  std::vector<data::ItemIndex> items = form.active_items(bank);
  if (items.empty()) {
    throw data::Error::conflict(fmt::format("every question of the form \"{}\" is retired or held", form.name));
  }
  return items;
}

std::optional<double> minutes_to_sit(const data::Blueprint& blueprint, const data::Form& form) {
  if (blueprint.minutes && blueprint.questions) {
    return *blueprint.minutes * static_cast<double>(form.items.size()) / *blueprint.questions;
  }
  return blueprint.minutes;
}

data::SessionRules resolve_form_rules(const Exam& exam, const SessionOptions& options) {
  const auto bank = exam.bank();
  data::SessionRules rules = resolve_rules(options, *bank);
  const data::Form form = data::require_form(exam.database(), *bank, options.form);
  rules.form = form.name;
  rules.all_kinds = true;
  rules.min_length = rules.max_length = static_cast<int>(questions_to_sit(*bank, form).size());
  rules.minutes = options.minutes ? rules.minutes : minutes_to_sit(bank->blueprint, form);
  if (options.length && *options.length != rules.max_length && *options.length != std::ssize(form.items)) {
    throw data::Error::invalid(fmt::format("the form \"{}\" has {}, so its length cannot be {}", form.name,
                                           data::count_of(form.items.size(), "question"), *options.length));
  }
  return rules;
}

std::vector<std::string> left_out_warnings(const data::Form& form, std::size_t asked) {
  if (asked >= form.items.size()) {
    return {};
  }
  const std::size_t missing = form.items.size() - asked;
  return {fmt::format("{} of the {} of \"{}\" {} retired or held, and left out.", missing,
                      data::count_of(form.items.size(), "question"), form.name, missing == 1 ? "is" : "are")};
}

}  // namespace ogive::engine
