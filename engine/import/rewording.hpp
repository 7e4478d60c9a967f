#pragma once

#include <optional>
#include <set>
#include <string>

#include "ogive/data/input/problems.hpp"
#include "ogive/engine/import/import.hpp"
#include "ogive/engine/import/resemblance.hpp"

namespace ogive::engine {

/// A quick test, on the texts as they are stored.
[[nodiscard]] bool has_same_texts(const data::Item& first, const data::Item& second);
/// Whether the stem or what is offered has other words. Case, spacing, markup and the order of options do not count.
[[nodiscard]] bool is_reworded(const data::Item& stored, const data::Item& revised);

/// Says what becomes of each reworded question in one import.
class RewordingDecisions {
 public:
  struct Decision {
    Rewording choice = Rewording::keep;
    Rewording suggested = Rewording::keep;
  };

  /// Throws data::Error if the choices name a question twice, or one that the bank lacks.
  RewordingDecisions(const RewordingChoices& choices, const data::Bank& bank);

  /// `strength` is empty where the file's question is known to be the stored one.
  [[nodiscard]] Decision decide(const data::Item& stored, const data::Item& revised,
                                std::optional<Resemblance::Strength> strength);
  void warn_of_unused_choices(const std::string& file, data::Problems& problems) const;

 private:
  std::optional<Rewording> all_;
  data::StringMap<Rewording> by_id_;
  std::set<std::string> unused_;
};

}  // namespace ogive::engine
