#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/assembly_rules.hpp"
#include "ogive/data/records/vendor_scale.hpp"

namespace ogive::data {

struct DomainWeight {
  std::string domain;
  double weight = 0.0;  // Relative: weights need not sum to 100.

  friend bool operator==(const DomainWeight&, const DomainWeight&) = default;
};

/// The share of questions that must be right; low < high where the vendor publishes none.
struct PassMark {
  double low = 0.70;
  double high = 0.70;

  friend bool operator==(const PassMark&, const PassMark&) = default;
};

/// The real exam that learners prepare for. What is empty was never stated, and reports say that it is assumed.
struct Blueprint {
  static constexpr int kAssumedQuestions = 50;

  std::optional<int> questions;
  std::optional<double> minutes;
  std::optional<PassMark> pass_mark;
  std::vector<DomainWeight> domains;  // In the file's order.
  std::optional<double> kept_back;    // The share of each domain that is kept from a learner's practice.
  bool part_marks = false;            // Each option of a multi-select question's key earns a mark.
  AssemblyRules assembly;
  std::optional<VendorScale> scale;

  friend bool operator==(const Blueprint&, const Blueprint&) = default;
};

}  // namespace ogive::data
