#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/curves.hpp"

namespace ogive::engine {

/// A selection rule at one step: how much asking an item is worth. Higher is better.
struct Merit {
  std::function<double(data::ItemIndex)> of;
  std::span<const Curve> reads;  // By item, if `of` reads a curve: a large bank's are fetched ahead from memory.
};

/// A number in [0, 1) that the seed and the item fix, whatever else is in the pool.
[[nodiscard]] double lot(std::uint64_t seed, data::ItemIndex item);

/// mfi:  the information I at the EAP.
/// mpwi: the posterior mean of I (van der Linden 1998, Psychometrika 63).
/// mepv: the expected fall in the posterior's variance, with the outcomes weighted by P(right) at the EAP, as in catR.
/// auto: the posterior's precision after the answer, 1 / E[variance], less its precision now.
/// The result refers to the tracker's CurveTable.
[[nodiscard]] Merit merit_by_rule(data::SelectionRule rule, const AbilityTracker& ability, std::uint64_t seed);

/// For a pilot: v P (1 - P) or its 3PL form, where v is the variance of the item's log-odds at the EAP. This is the
/// share by which one answer raises their precision.
[[nodiscard]] Merit calibration_merit(const AbilityTracker& ability);

/// For practice: any item that the learner has about seven chances in ten of getting right.
[[nodiscard]] Merit practice_merit(const AbilityTracker& ability, std::uint64_t seed);

/// What is left of an item's merit, never more than all of it; empty if the item may not be asked.
using Discount = std::function<std::optional<double>(data::ItemIndex, double merit)>;

/// The candidate with the most merit after the discount; ties go by lot. The discount, which may cost a look in the
/// database, is asked only for candidates that could still win.
[[nodiscard]] std::optional<data::ItemIndex> best_item(std::span<const data::ItemIndex> candidates, const Merit& merit,
                                                       std::uint64_t seed, const Discount& discount = {});

/// The best item that a learner has not answered, with no exposure or content control; empty if none is left.
[[nodiscard]] std::optional<data::ItemIndex> next_item(const CurveTable& curves,
                                                       std::span<const irt::Response> responses,
                                                       data::SelectionRule rule, std::uint64_t seed);

}  // namespace ogive::engine
