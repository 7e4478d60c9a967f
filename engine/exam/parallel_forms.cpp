#include "ogive/engine/exam/parallel_forms.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/form.hpp"
#include "ogive/engine/exam/shadow_test.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

double expected_points(const ItemPool& pool, data::ItemIndex item, double level) {
  return pool.bank().points(item) * pool.curves.expected_share(item).at(level);
}

/// Builds each form in turn around the others, again and again. A question that two forms want grows dearer with each
/// round, until the form that needs it less lets go (negotiation, as in McMurchie & Ebeling 1995, FPGA, 111-117).
class FormBuilder {
 public:
  FormBuilder(const ItemPool& pool, const FormsWanted& wanted)
      : pool_(pool),
        wanted_(wanted),
        forms_(static_cast<std::size_t>(wanted.count)),
        uses_(pool.items.size()),
        contested_(pool.items.size()) {
    for (const ItemList& form : wanted.existing) {
      count_uses(form, 1);
    }
    for (std::size_t at = 0; at < kFormLevels.size(); ++at) {
      targets_[at] = typical_share(pool, kFormLevels[at]);
      for (data::ItemIndex item = 0; item < pool.items.size(); ++item) {
        points_[at].push_back(expected_points(pool, item, kFormLevels[at]));
      }
    }
    full_marks_ =
        std::round(wanted.length * pool.real_exam().typical([&](auto item) { return pool.bank().points(item); }));
  }

  std::vector<ItemList> build() {
    constexpr int kMostRounds = 20;
    constexpr int kPatience = 5;
    std::vector<ItemList> best;
    double least_fault = Program::kInfinite;
    for (int round = 0, improved = 0; round < kMostRounds && round <= improved + kPatience && least_fault > 0.0;
         ++round) {
      for (std::size_t form = 0; form < forms_.size(); ++form) {
        rebuild(form);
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

  void rebuild(std::size_t number) {
    constexpr double kCostOfSharing = 3.0;
    constexpr double kCostIfUncalibrated = 2.0;
    constexpr double kCostPerPercent = 6.0;
    ItemList& form = forms_[number];
    count_uses(form, -1);
    std::vector<Candidate> candidates;
    const std::uint64_t seed = irt::Random(wanted_.seed, number)();
    for (data::ItemIndex item = 0; item < pool_.items.size(); ++item) {
      if (pool_.bank()[item].status == data::ItemStatus::active) {
        candidates.push_back({item, form_lot(pool_, seed, item) - kCostOfSharing * uses_[item] - contested_[item] -
                                        (pool_.items[item].calibrated ? 0.0 : kCostIfUncalibrated)});
      }
    }
    ShadowTest test(pool_.real_exam(), wanted_.length, form.empty() ? pool_.real_exam().example(true) : form);
    TestRequest request = test.request(std::move(candidates));
    request.limits = {.gap = 1.5, .seconds = 5.0, .nodes = 1000};
    const auto points = [this](data::ItemIndex item) { return pool_.bank().points(item); };
    request.balances.push_back(
        {.weight = points, .target = full_marks_, .leeway = 0.01, .cost = 2.0 * wanted_.length / full_marks_});
    for (std::size_t at = 0; at < kFormLevels.size(); ++at) {
      const auto surplus = [this, points, at](data::ItemIndex item) {
        return points_[at][item] - targets_[at] * points(item);
      };
      request.balances.push_back(
          {.weight = surplus, .leeway = kLeeway * full_marks_, .cost = kCostPerPercent * 100.0 / full_marks_});
    }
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
    for (std::size_t at = 0; at < kFormLevels.size(); ++at) {
      std::vector<double> shares =
          data::vector_of(forms_, [&](const ItemList& form) { return expected_share(pool_, form, kFormLevels[at]); });
      std::ranges::sort(shares);
      targets_[at] =
          std::clamp(targets_[at], shares[(shares.size() - 1) / 2] - kLeeway, shares[shares.size() / 2] + kLeeway);
      excess = std::max(excess, shares.back() - shares.front() - 4.0 * kLeeway);
    }
    return 100.0 * excess;
  }

  const ItemPool& pool_;
  const FormsWanted& wanted_;
  std::vector<ItemList> forms_;
  std::vector<int> uses_;  // By item, like the next two.
  std::vector<double> contested_;
  std::array<std::vector<double>, kFormLevels.size()> points_;  // Expected, by level first.
  std::array<double, kFormLevels.size()> targets_{};
  double full_marks_ = 0.0;
};

}  // namespace

double expected_share(const ItemPool& pool, const ItemList& form, double level) {
  double earned = 0.0;
  double possible = 0.0;
  for (const data::ItemIndex item : form) {
    earned += expected_points(pool, item, level);
    possible += pool.bank().points(item);
  }
  return possible > 0.0 ? earned / possible : 0.0;
}

double typical_share(const ItemPool& pool, double level) {
  const double possible = pool.real_exam().typical([&](data::ItemIndex item) { return pool.bank().points(item); });
  const double earned =
      pool.real_exam().typical([&](data::ItemIndex item) { return expected_points(pool, item, level); });
  return possible > 0.0 ? earned / possible : 0.0;
}

std::vector<ItemList> parallel_forms(const ItemPool& pool, const FormsWanted& wanted) {
  static_cast<void>(pool.real_exam().example(true));
  return FormBuilder(pool, wanted).build();
}

}  // namespace ogive::engine
