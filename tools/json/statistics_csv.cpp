#include "ogive/tools/json/statistics_csv.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/tools/json/statistics.hpp"

namespace ogive::tools {
namespace {

struct StatisticsColumn {
  std::string_view name;
  std::string_view pointer;  // Into a question's JSON.
};

constexpr std::array<StatisticsColumn, 34> kStatisticsColumns{{
    {"item", "/item"},
    {"kind", "/kind"},
    {"status", "/status"},
    {"responses", "/responses"},
    {"max_score", "/max_score"},
    {"share_right", "/share_right"},
    {"mean_score", "/mean_score"},
    {"a", "/a"},
    {"a_se", "/a_se"},
    {"b", "/b"},
    {"b_se", "/b_se"},
    {"c", "/c"},
    {"step_model", "/step_model"},
    {"rest_correlation", "/rest_correlation"},
    {"slope", "/slope"},
    {"slope_se", "/slope_se"},
    {"infit", "/infit"},
    {"outfit", "/outfit"},
    {"s_x2", "/s_x2/chi_square"},
    {"s_x2_df", "/s_x2/df"},
    {"s_x2_p", "/s_x2/p"},
    {"fit_chi_square", "/fit/chi_square"},
    {"fit_p", "/fit/p"},
    {"fit_rmsd", "/fit/rmsd"},
    {"dif_group", "/dif/group"},
    {"dif_log_odds", "/dif/log_odds"},
    {"dif_se", "/dif/se"},
    {"dif_p", "/dif/p"},
    {"dif_ets_class", "/dif/ets_class"},
    {"drift_since", "/drift/since"},
    {"drift_log_odds", "/drift/log_odds"},
    {"drift_se", "/drift/se"},
    {"drift_p", "/drift/p"},
    {"drift_ets_class", "/drift/ets_class"},
}};

std::string statistics_cell(const Json& value) {
  if (value.is_number_float()) {
    return data::csv_number(value.get<double>());
  }
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

}  // namespace

std::string statistics_csv(const engine::Examination& examination) {
  std::vector<std::string> names;
  std::vector<Json::json_pointer> pointers;
  for (const StatisticsColumn& column : kStatisticsColumns) {
    names.emplace_back(column.name);
    pointers.emplace_back(std::string(column.pointer));
  }
  // A column for each, since a list that starts with a minus sign would have to be marked as text for spreadsheets.
  std::size_t most_steps = 0;
  for (const analytics::audit::ItemStatistics& item : examination.health.statistics.items) {
    most_steps = std::max(most_steps, item.top_score > 1 ? item.top_score : 0);
  }
  for (std::size_t step = 0; step < most_steps; ++step) {
    names.push_back("step_" + std::to_string(step + 1));
    pointers.push_back(Json::json_pointer("/steps") / step);
  }
  std::string csv;
  data::append_csv_row(csv, names);
  for (data::ItemIndex index = 0; index < examination.health.items.size(); ++index) {
    const Json item = item_statistics_json(examination, index);
    data::append_csv_row(csv, data::vector_of(pointers, [&](const Json::json_pointer& pointer) {
                           return item.contains(pointer) ? statistics_cell(item.at(pointer)) : std::string();
                         }));
  }
  return csv;
}

}  // namespace ogive::tools
