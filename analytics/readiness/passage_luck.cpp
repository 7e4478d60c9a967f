#include "ogive/analytics/readiness/passage_luck.hpp"

#include <algorithm>
#include <map>

namespace ogive::analytics {
namespace {

/// Of curves x_i: the sum of x_i x_j over all ordered pairs of different ones.
struct PairProducts {
  irt::Curve sum;
  irt::Curve products;

  void add(const irt::Curve& curve, double weight) {
    for (std::size_t node = 0; node < irt::Curve::kNodes; ++node) {
      const float term = static_cast<float>(weight) * curve[node];
      products[node] += 2.0F * term * sum[node];
      sum[node] += term;
    }
  }
};

/// A question of the bank, as the real exam draws on it.
struct DrawnQuestion {
  std::size_t item = 0;
  double count = 0.0;            // How many like it an exam has, on average.
  double share_of_domain = 0.0;  // Of its points.
};

using DrawnPassages = std::map<std::uint32_t, std::vector<DrawnQuestion>>;

DrawnPassages drawn_passages(const ExamModel& model) {
  constexpr double kNeverDrawn = 1e-9;
  const ExamDesign& design = model.design();
  std::vector<double> points(design.domains.size());
  for (const ExamItem& item : design.items) {
    points[item.domain] += item.exam_weight() * item.points;
  }
  DrawnPassages passages;
  for (std::size_t index = 0; index < design.items.size(); ++index) {
    const ExamItem& item = design.items[index];
    if (item.passage == 0 || item.exam_weight() == 0.0) {
      continue;
    }
    const double count =
        design.rule.questions * design.domains[item.domain].weight * item.weight / model.domain_mass(item.domain);
    if (count > kNeverDrawn) {
      passages[item.passage].push_back(
          {.item = index, .count = count, .share_of_domain = item.weight * item.points / points[item.domain]});
    }
  }
  return passages;
}

/// How many questions the exam asks on a passage that has enough of them.
double questions_per_passage(const ExamDesign& design, const DrawnPassages& passages) {
  double in_all = 0.0;
  for (const auto& [passage, questions] : passages) {
    for (const DrawnQuestion& question : questions) {
      in_all += question.count;
    }
  }
  const data::PassageRule& rule = design.passage_rule;
  return std::min<double>(rule.count.value_or(0) > 0 ? in_all / *rule.count : design.rule.questions,
                          rule.max_questions.value_or(design.rule.questions));
}

/// How much more often two of the passage's questions meet than if each were drawn by itself.
double pairing_of(std::span<const DrawnQuestion> questions, double most_asked) {
  double count = 0.0;
  double squares = 0.0;
  for (const DrawnQuestion& question : questions) {
    count += question.count;
    squares += question.count * question.count;
  }
  const double size = count * count / squares;  // With questions that are seldom drawn counting less.
  const double asked = std::min(size, most_asked);
  return asked > 1.0 + 1e-9 ? (asked - 1.0) / count * size / (size - 1.0) : 0.0;
}

irt::Curve slope_of(const irt::Curve& curve) {
  irt::Curve slope;
  for (std::size_t node = 1; node + 1 < irt::Curve::kNodes; ++node) {
    slope[node] = (curve[node + 1] - curve[node - 1]) / static_cast<float>(2.0 * irt::Curve::kSpacing);
  }
  return slope;
}

}  // namespace

std::vector<irt::Curve> tabulate_passage_luck(const ExamModel& model, const irt::OutcomeTable& chances,
                                              std::span<const irt::Curve> accuracy) {
  struct Pairs {
    PairProducts by_shift;
    PairProducts by_ease;
  };
  const ExamDesign& design = model.design();
  const std::size_t whole_exam = design.domains.size();
  const DrawnPassages passages = drawn_passages(model);
  const double most_asked = questions_per_passage(design, passages);
  std::vector<irt::Curve> luck(whole_exam + 1);
  std::vector<irt::Curve> by_ease(whole_exam + 1);
  for (const auto& [passage, questions] : passages) {
    std::map<std::size_t, Pairs> parts;
    for (const DrawnQuestion& question : questions) {
      const std::size_t domain = model.domain_of(question.item);
      irt::Curve ease = chances.expected_share(question.item);
      const irt::Curve slope = slope_of(ease);
      ease.add(accuracy[domain], -1.0F);
      for (const std::size_t part : {domain, whole_exam}) {
        const double share = question.share_of_domain * (part == domain ? 1.0 : model.score_weight(domain));
        parts[part].by_shift.add(slope, share * design.rates.passage_sd);
        parts[part].by_ease.add(ease, share);
      }
    }
    const auto pairing = static_cast<float>(pairing_of(questions, most_asked));
    for (const auto& [part, pairs] : parts) {
      luck[part].add(pairs.by_shift.products, pairing);
      by_ease[part].add(pairs.by_ease.products, pairing);
    }
  }
  // The bank's passages may each run from easy to hard, which evens out a draw, but the real exam's need not.
  for (std::size_t part = 0; part < luck.size(); ++part) {
    for (std::size_t node = 0; node < irt::Curve::kNodes; ++node) {
      luck[part][node] += std::max(0.0F, by_ease[part][node]);
    }
  }
  return luck;
}

}  // namespace ogive::analytics
