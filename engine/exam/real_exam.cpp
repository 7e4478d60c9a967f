#include "ogive/engine/exam/real_exam.hpp"

#include "ogive/engine/exam/specification/feasibility.hpp"
#include "ogive/engine/exam/specification/typical_mix.hpp"

namespace ogive::engine {

const ItemList& RealExam::example(bool all_kinds) const {
  Finding& known = findings_[all_kinds ? 1 : 0];
  if (known.found) {
    return known.example;
  }
  const std::lock_guard lock(finding_);
  if (known.refusal && std::chrono::steady_clock::now() < known.refused_at + std::chrono::minutes(1)) {
    throw data::Error(*known.refusal);
  }
  try {
    if (!known.found) {
      known.example = require_feasible_test(*this, all_kinds);
      known.found = true;
    }
  } catch (const data::Error& refusal) {
    known.refusal = refusal;
    refused_ = true;
    known.refused_at = std::chrono::steady_clock::now();
    throw;
  }
  return known.example;
}

double RealExam::typical(const std::function<double(data::ItemIndex)>& value) const {
  std::call_once(mixed_, [this] { mix_ = typical_mix(*this); });
  double sum = 0.0;
  double questions = 0.0;
  for (data::ItemIndex item = 0; item < mix_.size(); ++item) {
    sum += mix_[item] > 0.0 ? mix_[item] * value(item) : 0.0;
    questions += mix_[item];
  }
  return questions > 0.0 ? sum / questions : 0.0;
}

}  // namespace ogive::engine
