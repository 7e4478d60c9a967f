#include "ogive/engine/exam/parallel_forms.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/form.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/engine/exam/shadow_test.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

/// One sense in which forms should be equally hard: a weighted mean of their questions' expected shares at one level.
struct Hardness {
  std::vector<double> weights;  // By item, like the next. Those of a typical form sum to 1.
  std::vector<double> shares;
  double target = 0.0;

  [[nodiscard]] double of(const ItemList& form) const {
    double earned = 0.0;
    double possible = 0.0;
    for (const data::ItemIndex item : form) {
      earned += weights[item] * shares[item];
      possible += weights[item];
    }
    return possible > 0.0 ? earned / possible : 0.0;
  }
};

/// At each level by points, and if questions differ in worth, also with each counting alike.
std::vector<Hardness> hardness_measures(const ItemPool& pool, int length) {
  std::vector<std::vector<double>> weightings(2, std::vector<double>(pool.items.size(), 1.0));
  for (data::ItemIndex item = 0; item < pool.items.size(); ++item) {
    weightings[0][item] = pool.bank().points(item);
  }
  weightings.resize(std::ranges::min(weightings[0]) < std::ranges::max(weightings[0]) ? 2 : 1);
  std::vector<Hardness> measures;
  for (std::vector<double>& weights : weightings) {
    const double total = length * pool.real_exam().typical([&](data::ItemIndex item) { return weights[item]; });
    std::ranges::for_each(weights, [total](double& weight) { weight = total > 0.0 ? weight / total : 0.0; });
    for (const double level : kFormLevels) {
      Hardness& measure = measures.emplace_back(Hardness{weights, std::vector<double>(weights.size())});
      for (data::ItemIndex item = 0; item < weights.size(); ++item) {
        measure.shares[item] = pool.curves.expected_share(item).at(level);
      }
      measure.target =
          length * pool.real_exam().typical([&](data::ItemIndex item) { return weights[item] * measure.shares[item]; });
    }
  }
  return measures;
}

/// Builds each form in turn around the others, again and again. A question that two forms want grows dearer with each
/// round, until the form that needs it less lets go.
class FormBuilder {
 public:
  FormBuilder(const ItemPool& pool, const FormsWanted& wanted)
      : pool_(pool),
        wanted_(wanted),
        first_start_(pool.has_constraints() ? pool.real_exam().example(true) : ItemList()),
        forms_(static_cast<std::size_t>(wanted.count)),
        uses_(pool.items.size()),
        contested_(pool.items.size()),
        measures_(hardness_measures(pool, wanted.length)),
        usual_points_(pool.real_exam().typical([&](data::ItemIndex item) { return pool.bank().points(item); })) {
    for (const ItemList& form : wanted.existing) {
      count_uses(form, 1);
    }
  }

  std::vector<ItemList> build() {
    constexpr int kMostRounds = 20;
    constexpr int kPatience = 5;
    std::vector<ItemList> best;
    double least_fault = Program::kInfinite;
    for (int round = 0, improved = 0; round < kMostRounds && round <= improved + kPatience && least_fault > 0.0;
         ++round) {
      for (std::size_t form = 0; form < forms_.size(); ++form) {
        rebuild(form, round);
      }
      const double fault = raise_prices() + aim_between_forms();
      if (fault < least_fault) {
        std::tie(best, least_fault, improved) = std::tie(forms_, fault, round);
      }
    }
    return best;
  }

 private:
  static constexpr double kLeeway = 0.003;  // Of a form's expected share around the target.

  void count_uses(const ItemList& form, int change) {
    for (const data::ItemIndex item : form) {
      uses_[item] += change;
    }
  }

  /// The lots only vary the forms from seed to seed, so they are small beside every cost.
  [[nodiscard]] std::vector<Candidate> candidates(std::size_t number, int round) const {
    constexpr double kWorthOfLot = 0.1;
    constexpr double kCostIfUncalibrated = 2.0;
    const double cost_of_sharing = 4.0 + round;
    const std::uint64_t seed = irt::Random(wanted_.seed, wanted_.existing.size() + number)();
    std::vector<Candidate> active;
    for (data::ItemIndex item = 0; item < pool_.items.size(); ++item) {
      if (pool_.bank()[item].status == data::ItemStatus::active) {
        active.push_back({item, kWorthOfLot * form_lot(pool_, seed, item) - cost_of_sharing * uses_[item] -
                                    contested_[item] - (pool_.items[item].calibrated ? 0.0 : kCostIfUncalibrated)});
      }
    }
    return active;
  }

  [[nodiscard]] std::vector<Balance> balances() const {
    constexpr double kCostPerPercent = 2.0;
    std::vector<Balance> all = data::vector_of(measures_, [](const Hardness& measure) {
      const auto surplus = [&measure](data::ItemIndex item) {
        return 100.0 * measure.weights[item] * (measure.shares[item] - measure.target);
      };
      return Balance{.weight = surplus, .leeway = 100.0 * kLeeway, .cost = kCostPerPercent};
    });
    if (measures_.size() > kFormLevels.size() && usual_points_ > 0.0) {
      all.push_back({.weight = [this](data::ItemIndex item) { return pool_.bank().points(item) / usual_points_; },
                     .target = static_cast<double>(wanted_.length),
                     .leeway = 1.0,
                     .cost = 0.5});
    }
    return all;
  }

  void rebuild(std::size_t number, int round) {
    ItemList& form = forms_[number];
    count_uses(form, -1);
    ShadowTest test(pool_.real_exam(), wanted_.length, form.empty() ? first_start_ : form);
    TestRequest request = test.request(candidates(number, round));
    request.limits = {.gap = 0.5, .seconds = 5.0, .nodes = 1000};
    request.balances = balances();
    test.refresh(std::move(request));
    form.clear();
    while (const std::optional<data::ItemIndex> item = test.next(false)) {
      test.ask(form.emplace_back(*item), false);
    }
    count_uses(form, 1);
  }

  /// Returns how many pairs of forms share a question, over all the questions.
  double raise_prices() {
    double pairs = 0.0;
    for (const ItemList& form : forms_) {
      for (const data::ItemIndex item : form) {
        pairs += (uses_[item] - 1) / 2.0;
        contested_[item] += uses_[item] > 1 ? 1.0 / uses_[item] : 0.0;
      }
    }
    return pairs;
  }

  /// The typical exam may be out of reach, and it matters more that the forms are alike. Returns by how many percent
  /// they differ too much.
  double aim_between_forms() {
    double excess = 0.0;
    for (Hardness& measure : measures_) {
      std::vector<double> shares = data::vector_of(forms_, [&](const ItemList& form) { return measure.of(form); });
      for (const ItemList& form : wanted_.existing) {
        if (std::ssize(form) == wanted_.length) {
          shares.push_back(measure.of(form));
        }
      }
      std::ranges::sort(shares);
      measure.target =
          std::clamp(measure.target, shares[(shares.size() - 1) / 2] - kLeeway, shares[shares.size() / 2] + kLeeway);
      excess = std::max(excess, shares.back() - shares.front() - 4.0 * kLeeway);
    }
    return 100.0 * excess;
  }

  const ItemPool& pool_;
  const FormsWanted& wanted_;
  ItemList first_start_;
  std::vector<ItemList> forms_;
  std::vector<int> uses_;  // By item, like the next.
  std::vector<double> contested_;
  std::vector<Hardness> measures_;
  double usual_points_;  // Of a question.
};

}  // namespace

int usual_form_length(const ItemPool& pool) {
  const data::Blueprint& blueprint = pool.bank().blueprint;
  if (blueprint.questions) {
    return std::min(*blueprint.questions, kLongestSession);
  }
  double longest = data::Blueprint::kAssumedQuestions;
  double capacity = 0.0;
  for (const PoolDomain& domain : pool.domains) {
    if (domain.share > 0.0 && domain.capacity > 0) {
      capacity += domain.capacity;
      longest = blueprint.domains.empty() ? longest : std::min(longest, domain.capacity / domain.share + 1e-9);
    }
  }
  return std::max(1, static_cast<int>(std::min(longest, capacity)));
}

std::vector<ItemList> parallel_forms(const ItemPool& pool, const FormsWanted& wanted) {
  return FormBuilder(pool, wanted).build();
}

}  // namespace ogive::engine
