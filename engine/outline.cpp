#include "ogive/engine/outline.hpp"

#include "ogive/data/store/database.hpp"
#include "ogive/data/store/sessions/forms.hpp"

namespace ogive::engine {

ExamOutline exam_outline(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  ExamOutline outline{.calibrated = exam.active_calibration().has_value(), .blueprint = bank->blueprint};
  for (const data::Item& item : bank->items()) {
    if (item.status == data::ItemStatus::retired) {
      continue;
    }
    ++outline.items;
    if (!item.domain.empty()) {
      DomainOutline& domain = outline.domains[item.domain];
      ++domain.items;
      domain.topics.insert(item.topics.begin(), item.topics.end());
    }
  }
  for (const data::Form& form : data::load_forms(exam.database(), *bank)) {
    if (const std::size_t length = form.active_items(*bank).size(); length > 0) {
      outline.forms.emplace_back(form.name, length);
    }
  }
  return outline;
}

}  // namespace ogive::engine
