#pragma once

#include <optional>
#include <vector>

#include "ogive/engine/readiness/predict.hpp"
#include "ogive/tools/json/calibration.hpp"
#include "ogive/tools/json/fit.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct Calibrate {
  static constexpr auto kSummary = "Work out how hard each question is, from votes and responses";
  static constexpr auto to_json = calibrate_result_json;
  std::optional<irt::Model> model;
  bool new_scale = false;

  Fields fields() {
    return {model_field(model),
            {"new_scale", into(new_scale), "",
             "Start afresh: drop imported parameters and anchors, and centre abilities on today's learners"}};
  }
  auto run(const Context& context) const {
    return advised(engine::calibrate(context.exam(), {model, new_scale, context.progress}), context.adviser);
  }
};

struct ListCalibrations {
  static constexpr auto kSummary = "List the calibrations, oldest first";
  struct Entry : data::CalibrationSummary {
    bool active = false;
  };

  static Json to_json(const Entry& entry) {
    Json json = calibration_json(entry);
    json["active"] = entry.active;
    return json;
  }
  static auto run(const Context& context) {
    const engine::CalibrationHistory history = engine::calibration_history(context.exam());
    return listing(context.page, history.calibrations, [&](const data::CalibrationSummary& summary) {
      return Entry{summary, summary.number == history.active};
    });
  }
};

struct CompareCalibrations {
  static constexpr auto kSummary = "Show what moved between two calibrations (default: the active and the one before)";
  static constexpr auto to_json = calibration_difference_json;
  std::optional<int> from;
  std::optional<int> to;

  Fields fields() {
    return {{"from", into(from), "FROM", "", {1, kLargestInt}}, {"to", into(to), "TO", "", {1, kLargestInt}}};
  }
  auto run(const Context& context) const { return engine::compare_calibrations(context.exam(), from, to); }
};

struct ActivateCalibration {
  static constexpr auto kSummary = "Make any stored calibration the active one";
  static constexpr auto to_json = calibration_json;
  std::optional<int> number;  // Empty for the one before the active one.

  Fields fields() { return {required({"calibration", into(number), "NUMBER", "", {1, kLargestInt}})}; }
  auto run(const Context& context) const { return engine::activate_calibration(context.exam(), number); }
};

struct Evaluate {
  static constexpr auto kSummary = "Test how well a calibration predicts held-out answers";
  static constexpr auto to_json = evaluation_json;
  engine::EvaluateOptions options;

  Fields fields() {
    return {model_field(options.model),
            {"holdout",
             into(options.held_out_share),
             "SHARE",
             "The share of responses to hold out (default: 0.2)",
             {0.01, 0.9}},
            {"seed", into(options.seed), "N"}};
  }
  auto run(const Context& context) {
    options.progress = context.progress;
    return engine::evaluate(context.exam(), options);
  }
};

struct Predict {
  static constexpr auto kSummary = "Give the chance of a right answer for each learner,item pair in a file";
  struct Entry : data::LearnerItemPair {
    double chance = 0.0;
  };
  std::vector<data::LearnerItemPair> pairs;
  std::optional<data::ResponseLog> in_order;  // In their place: a log to follow row by row.

  static Json to_json(const Entry& entry) {
    return {{"learner", entry.learner}, {"item", entry.item}, {"p", entry.chance}};
  }
  auto run(const Context& context) const {
    const std::vector<double> chances =
        in_order ? engine::predict_in_order(context.exam(), *in_order) : engine::predict_answers(context.exam(), pairs);
    std::vector<Entry> entries;
    entries.reserve(chances.size());
    for (std::size_t row = 0; row < chances.size(); ++row) {
      entries.push_back({in_order ? data::LearnerItemPair{in_order->learners[in_order->rows.learners()[row]],
                                                          in_order->items[in_order->rows.items()[row]]}
                                  : pairs[row],
                         chances[row]});
    }
    return listing(context.page, std::move(entries));
  }
};

}  // namespace ogive::tools
