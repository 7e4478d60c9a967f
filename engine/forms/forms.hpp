#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/engine/forms/form_report.hpp"
#include "ogive/engine/workspace.hpp"

// Named forms: fixed mocks of equal difficulty. An unknown name is Error::not_found.

namespace ogive::engine {

inline constexpr int kMostFormsAtOnce = 100;

struct FormOrder {
  int count = 1;
  std::optional<int> length;
  std::optional<std::uint64_t> seed;
  std::string name = "Practice exam";  // Each form's number follows it.
};

/// Adds forms that avoid the questions of the earlier ones, and reports on the new. The solver runs before the write
/// begins, so call it outside any transaction.
FormList build_forms(const Exam& exam, const FormOrder& order);

/// Oldest first.
[[nodiscard]] FormList list_forms(const Exam& exam);
[[nodiscard]] FormReport show_form(const Exam& exam, std::string_view name);

/// Returns its name as it was stored. Error::conflict once anyone has begun it.
std::string delete_form(const Exam& exam, std::string_view name);

/// An HTML page with the questions, an answer sheet and the key.
[[nodiscard]] std::string print_form(const Exam& exam, std::string_view name);

}  // namespace ogive::engine
