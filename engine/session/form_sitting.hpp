#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/session.hpp"
#include "ogive/data/store/sessions/forms.hpp"
#include "ogive/engine/exam/options.hpp"
#include "ogive/engine/workspace.hpp"

// What sets a mock on a named form apart, on screen and on paper.

namespace ogive::engine {

/// Its active questions. Throws Error::conflict if there is none.
[[nodiscard]] std::vector<data::ItemIndex> questions_to_sit(const data::Bank& bank, const data::Form& form);

/// The blueprint's time, in proportion if the form has another length than the stated one.
[[nodiscard]] std::optional<double> minutes_to_sit(const data::Blueprint& blueprint, const data::Form& form);

/// As resolve_rules, for options that name a form.
[[nodiscard]] data::SessionRules resolve_form_rules(const Exam& exam, const SessionOptions& options);

/// A sentence on the questions that a sitting of `asked` leaves out, or none.
[[nodiscard]] std::vector<std::string> left_out_warnings(const data::Form& form, std::size_t asked);

}  // namespace ogive::engine
