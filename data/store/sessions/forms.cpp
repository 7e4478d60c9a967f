#include "ogive/data/store/sessions/forms.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

std::vector<Form> load_form_headings(Database& database, RowId exam) {
  std::vector<Form> forms;
  Query query(database, "SELECT id, name, created_at FROM forms WHERE exam_id = ? ORDER BY id", exam);
  while (query.next()) {
    Form& form = forms.emplace_back();
    query.read(form.row, form.name, form.created_at);
  }
  return forms;
}

void load_form_items(Database& database, const Bank& bank, Form& form) {
  Query query(database, "SELECT item_id FROM form_items WHERE form_id = ? ORDER BY position", form.row);
  while (query.next()) {
    form.items.push_back(bank.index_of(query.get<RowId>(0)));
  }
}

}  // namespace

std::vector<ItemIndex> Form::active_items(const Bank& bank) const {
  std::vector<ItemIndex> active = items;
  std::erase_if(active, [&](ItemIndex item) { return bank[item].status != ItemStatus::active; });
  return active;
}

std::vector<Form> load_forms(Database& database, const Bank& bank) {
  std::vector<Form> forms = load_form_headings(database, bank.exam());
  for (Form& form : forms) {
    load_form_items(database, bank, form);
  }
  return forms;
}

Form require_form(Database& database, const Bank& bank, std::string_view name) {
  std::vector<Form> forms = load_form_headings(database, bank.exam());
  const auto found = std::ranges::find(forms, fold(trim(name)), [](const Form& form) { return fold(form.name); });
  if (found != forms.end()) {
    load_form_items(database, bank, *found);
    return std::move(*found);
  }
  const std::vector<std::string> names = vector_of(forms, &Form::name);
  const std::string hint = names.empty()                   ? ": none has been built yet"
                           : nearest_spelling(name, names) ? suggest(name, names)
                                                           : ". The forms are: " + join(names, ", ");
  throw Error::not_found(fmt::format("there is no form \"{}\"{}", name, hint));
}

void save_form(Database& database, const Bank& bank, const Form& form) {
  const RowId row = insert(database, "INSERT INTO forms (exam_id, name, created_at) VALUES (?, ?, ?)", bank.exam(),
                           form.name, form.created_at);
  for (std::size_t at = 0; at < form.items.size(); ++at) {
    execute(database, "INSERT INTO form_items (form_id, position, item_id) VALUES (?, ?, ?)", row, at + 1,
            bank.row_of(form.items[at]));
  }
}

void delete_form(Database& database, RowId form) {
  execute(database, "DELETE FROM form_items WHERE form_id = ?", form);
  execute(database, "DELETE FROM forms WHERE id = ?", form);
}

std::size_t count_sessions_on_form(Database& database, RowId exam, std::string_view form) {
  return select_value<std::size_t>(
             database,
             "SELECT count(*) FROM sessions JOIN learners ON learners.id = learner_id WHERE exam_id = ? AND form = ?",
             exam, form)
      .value_or(0);
}

std::vector<RowId> first_sessions_on_form(Database& database, RowId exam, std::string_view form) {
  return select_rows(
      database,
      "SELECT min(sessions.id) FROM sessions CROSS JOIN learners ON learners.id = learner_id "
      "WHERE exam_id = ? AND form = ? AND form <> '' AND finished_at IS NOT NULL AND NOT discarded GROUP BY learner_id",
      exam, form);
}

}  // namespace ogive::data
