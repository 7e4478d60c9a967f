#include "ogive/engine/forms/forms.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <random>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/access/names.hpp"
#include "ogive/engine/exam/parallel_forms.hpp"
#include "ogive/engine/exam/rules.hpp"

namespace ogive::engine {
namespace {

/// The highest that follows `prefix` in a form's name, whatever the case, or 0.
std::uint64_t last_form_number(const std::vector<data::Form>& forms, const std::string& prefix) {
  std::uint64_t last = 0;
  for (const data::Form& form : forms) {
    const std::size_t space = form.name.rfind(' ');
    std::uint64_t number = 0;
    if (space != std::string::npos && data::fold(form.name.substr(0, space)) == data::fold(prefix)) {
      std::from_chars(form.name.data() + space + 1, form.name.data() + form.name.size(), number);
    }
    last = std::max(last, number);
  }
  return last;
}

void store_forms(const Exam& exam, const std::string& prefix, const std::vector<ItemList>& built) {
  const auto bank = exam.bank();
  std::uint64_t number = last_form_number(data::load_forms(exam.database(), *bank), prefix);
  for (const ItemList& items : built) {
    if (items.empty()) {
      throw data::Error::conflict("no question can be on a form: all are retired, held or outside the blueprint")
          .with(data::Remedy::list_items);
    }
    const std::string name = checked_name("a form", fmt::format("{} {}", prefix, ++number));
    data::save_form(exam.database(), *bank, {.name = name, .created_at = exam.now(), .items = items});
  }
}

}  // namespace

FormList build_forms(const Exam& exam, const FormOrder& order) {
  if (order.count < 1 || order.count > kMostFormsAtOnce || order.length.value_or(1) < 1 ||
      order.length > kLongestSession) {
    throw data::Error::invalid(
        fmt::format("build 1 to {} forms of 1 to {} questions", kMostFormsAtOnce, kLongestSession));
  }
  const std::string prefix = checked_name("a form", std::string(data::trim(order.name)));
  FormsWanted wanted{.count = order.count, .seed = order.seed ? *order.seed : std::random_device{}()};
  const auto pool = [&] {
    const data::Transaction snapshot(exam.database(), data::Transaction::read);
    wanted.existing = data::vector_of(data::load_forms(exam.database(), *exam.bank()), &data::Form::items);
    return exam.derived<ItemPool>();
  }();
  wanted.length = order.length.value_or(usual_form_length(*pool));
  const std::vector<ItemList> built = parallel_forms(*pool, wanted);

  data::Transaction transaction(exam.database(), data::Transaction::write);
  store_forms(exam, prefix, built);
  FormList list = FormReporter(exam).list_newest(built.size());
  transaction.commit();

  if (std::ranges::any_of(list.forms, [](const FormReport& form) { return form.shared > 0; })) {
    list.warnings.insert(list.warnings.begin(),
                         "Overlap could not be avoided: the forms share some questions. For less of it, add questions, "
                         "loosen the blueprint, or build fewer or shorter forms.");
  }
  const std::size_t shortest = std::ranges::min(built, {}, &ItemList::size).size();
  if (shortest < static_cast<std::size_t>(wanted.length) && (order.length || pool->bank().blueprint.questions)) {
    list.warnings.insert(list.warnings.begin(),
                         fmt::format("The bank could supply only {} of a form's {} under the blueprint.", shortest,
                                     data::count_of(static_cast<std::size_t>(wanted.length), "question")));
  }
  return list;
}

FormList list_forms(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return FormReporter(exam).list_newest(std::numeric_limits<std::size_t>::max());
}

FormReport show_form(const Exam& exam, std::string_view name) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return FormReporter(exam).report(data::require_form(exam.database(), *exam.bank(), name));
}

std::string delete_form(const Exam& exam, std::string_view name) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const data::Form form = data::require_form(exam.database(), *exam.bank(), name);
  if (const std::size_t sessions = data::count_sessions_on_form(exam.database(), exam.row(), form.name); sessions > 0) {
    throw data::Error::conflict(fmt::format("the form \"{}\" has been sat, in {}, so it cannot be deleted", form.name,
                                            data::count_of(sessions, "session")));
  }
  data::delete_form(exam.database(), form.row);
  transaction.commit();
  return form.name;
}

}  // namespace ogive::engine
