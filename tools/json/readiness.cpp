#include "ogive/tools/json/readiness.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "ogive/analytics/readiness/scaled_score.hpp"
#include "ogive/analytics/reports/wording.hpp"
#include "ogive/tools/json/vendor_scale.hpp"

namespace ogive::tools {
namespace {

std::string json_string(const std::string& text) {
  const bool plain = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
  return text.empty() ? "null" : plain ? '"' + text + '"' : to_text(Json(text));
}

/// The members that all results of one run share.
std::string shared_readiness_members(const engine::Readiness& readiness) {
  const analytics::Assumptions& assumptions = *readiness.assumptions;
  const std::string object = to_text({{"created_at", data::format_time(readiness.created_at)},
                                      {"calibration", assumptions.calibration},
                                      {"basis", assumptions.basis},
                                      {"questions", assumptions.rule.questions},
                                      {"pass_mark_low", assumptions.rule.mark_low},
                                      {"pass_mark_high", assumptions.rule.mark_high},
                                      {"pass_mark_assumed", !assumptions.pass_mark_stated},
                                      {"scale", vendor_scale_json(assumptions.scale)},
                                      {"real_results", assumptions.real_results}});
  return object.substr(1, object.size() - 2);
}

/// Appends `start` and the shortest text that reads back as the number.
void append_json_number(std::string& text, std::string_view start, auto number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  text.append(start).append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

/// Appends `start` and a share to four decimals, as domains' scores are stored.
void append_json_share(std::string& text, std::string_view start, double share) {
  const long ten_thousandths = std::lrint(1e4 * share);
  const auto digit = [&](long place) { return static_cast<char>('0' + ten_thousandths / place % 10); };
  const std::array digits{digit(10'000), '.', digit(1000), digit(100), digit(10), digit(1)};
  text.append(start).append(digits.data(), digits.size());
}

void append_overall_members(std::string& text, const engine::Readiness& readiness) {
  const analytics::Forecast& forecast = readiness.forecast;
  text.append(R"("learner":)").append(json_string(readiness.learner));
  text.append(R"(,"group":)").append(json_string(readiness.group));
  text.append(R"(,"verdict":")").append(analytics::name_of(forecast.verdict));
  append_json_number(text, R"(","answers":)", forecast.answers);
  append_json_number(text, R"(,"ability":)", forecast.ability);
  append_json_number(text, R"(,"ability_se":)", forecast.ability_se);
  append_json_number(text, R"(,"pass_probability":)", forecast.pass_probability);
  append_json_number(text, R"(,"expected_score":)", forecast.score.value);
  append_json_number(text, R"(,"score_low":)", forecast.score.low);
  append_json_number(text, R"(,"score_high":)", forecast.score.high);
  if (const std::optional<irt::Range> scaled = analytics::scaled_forecast(readiness)) {
    append_json_number(text, R"(,"scaled_score":)", scaled->value);
    append_json_number(text, R"(,"scaled_low":)", scaled->low);
    append_json_number(text, R"(,"scaled_high":)", scaled->high);
  } else {
    text.append(R"(,"scaled_score":null,"scaled_low":null,"scaled_high":null)");
  }
  append_json_number(text, R"(,"repeats":)", readiness.set_aside.repeats);
  append_json_number(text, R"(,"too_fast":)", readiness.set_aside.too_fast);
  append_json_number(text, R"(,"disputed":)", readiness.set_aside.disputed);
  append_json_number(text, R"(,"unseen":)", readiness.unseen);
}

Json study_target_json(const analytics::StudyTarget& target) {
  return {{"name", or_null(target.name)},        {"weight", target.weight},
          {"answers", target.answers},           {"accuracy", target.accuracy.value},
          {"accuracy_low", target.accuracy.low}, {"accuracy_high", target.accuracy.high},
          {"score_gain", target.score_gain},     {"pass_probability_after", target.pass_probability}};
}

Json trend_point_json(const analytics::TrendPoint& point) {
  return {{"time", time_or_null(point.sitting.time)},
          {"answers", point.sitting.answers},
          {"pass_probability", point.pass_probability},
          {"expected_score", point.score.value},
          {"score_low", point.score.low},
          {"score_high", point.score.high}};
}

Json forecast_bin_json(const analytics::ForecastBin& bin) {
  return {{"low", bin.low},
          {"high", bin.high},
          {"results", bin.results},
          {"passed", bin.passed},
          {"mean_forecast", or_null(bin.mean_forecast)}};
}

}  // namespace

std::string readiness_json_text(std::span<const engine::Readiness> results) {
  if (results.empty()) {
    return {};
  }
  const std::string shared = shared_readiness_members(results.front());
  std::vector<std::string> domain_starts;
  for (const analytics::ExamDomain& domain : results.front().assumptions->domains) {
    domain_starts.push_back(fmt::format(R"({}{{"domain":{},"weight":{},"answers":)", domain_starts.empty() ? "" : "},",
                                        json_string(domain.name), domain.weight));
  }
  std::string text;
  for (const engine::Readiness& readiness : results) {
    const bool first = text.empty();
    append_overall_members(text.append(first ? "{" : ",{"), readiness);
    text.append(",").append(shared).append(R"(,"domains":[)");
    for (std::size_t index = 0; index < domain_starts.size(); ++index) {
      const analytics::DomainForecast& domain = readiness.forecast.domains[index];
      append_json_number(text, domain_starts[index], domain.answers);
      append_json_share(text, R"(,"expected_score":)", domain.score.value);
      append_json_share(text, R"(,"score_low":)", domain.score.low);
      append_json_share(text, R"(,"score_high":)", domain.score.high);
    }
    text.append("}]}");
    if (first) {
      text.reserve((text.size() + text.size() / 8) * results.size());
    }
  }
  return text;
}

Json readiness_json(const engine::Readiness& readiness) {
  Json json = Json::parse(readiness_json_text({&readiness, 1}));
  json["caveats"] = analytics::wording::caveats(readiness);
  constexpr std::array kStandings{"strong", "on_track", "close", "weak", "untested"};  // As in wording::Standing.
  Json& standings = json["standings"] = Json::array();
  for (const analytics::DomainForecast& domain : readiness.forecast.domains) {
    const irt::Range accuracy = analytics::accuracy_range(domain.score.value, domain.accuracy_sd);
    const auto standing = analytics::wording::standing_of(readiness.assumptions->rule, domain.answers, accuracy);
    standings.push_back({{"domain", json["domains"][standings.size()]["domain"]},
                         {"standing", kStandings.at(static_cast<std::size_t>(standing))},
                         {"label", analytics::wording::label(standing)},
                         {"accuracy", accuracy.value},
                         {"accuracy_low", accuracy.low},
                         {"accuracy_high", accuracy.high}});
  }
  return json;
}

Json guidance_json(const engine::Guidance& guidance) {
  Json json = readiness_json(guidance.readiness);
  json["plan"] = {{"goal", guidance.advice.goal},
                  {"domains", json_array(guidance.advice.domains, study_target_json)},
                  {"topics", json_array(guidance.advice.topics, study_target_json)},
                  {"items", json_array(guidance.next_questions,
                                       [](const analytics::QuestionStem& question) { return question.id; })}};
  json["trend"] = json_array(guidance.advice.trend, trend_point_json);
  return json;
}

Json track_record_json(const analytics::TrackRecord& record) {
  return {{"outcomes", record.outcomes},
          {"with_forecast", record.all.results},
          {"passed", record.all.passed},
          {"mean_forecast", or_null(record.all.mean_forecast)},
          {"brier", or_null(record.brier)},
          {"calibration_error", or_null(record.calibration_error)},
          {"bins", json_array(record.bins, forecast_bin_json)}};
}

}  // namespace ogive::tools
