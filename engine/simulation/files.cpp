#include "ogive/engine/simulation/files.hpp"

#include <utility>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/engine/exam/selection.hpp"
#include "ogive/engine/matched_log.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {

std::vector<NextItem> next_items(std::span<const data::ParameterRow> parameters, const data::ResponseLog& log,
                                 data::SelectionRule rule, std::uint64_t seed) {
  const irt::Responses responses = first_attempts_on(parameters, log);
  const CurveTable curves(known_items(parameters), {});
  std::vector<NextItem> picks(log.learners.size());
  irt::parallel_for(picks.size(), [&](std::size_t learner) {
    picks[learner].learner = log.learners[learner];
    if (const auto item = next_item(curves, responses.of(learner), rule, irt::Random(seed, learner)())) {
      picks[learner].item = parameters[*item].item;
    }
  });
  return picks;
}

std::vector<std::optional<irt::Item>> truth_in_bank(const data::Bank& bank,
                                                    std::span<const data::ParameterRow> parameters,
                                                    const std::string& file) {
  std::vector<std::optional<irt::Item>> truth(bank.size());
  for (const data::ParameterRow& row : parameters) {
    const std::optional<data::ItemIndex> item = bank.find(row.item);
    if (!item) {
      throw data::Error::invalid({file, row.line}, fmt::format("item \"{}\" is not in the bank", row.item));
    }
    truth[*item] = irt::Item{.a = row.a, .b = row.b, .c = row.c};
  }
  return truth;
}

std::string simulated_log_csv(const data::Bank& bank, const irt::Responses& log, std::uint64_t seed) {
  std::string csv = "learner,item,correct\n";
  for (std::size_t learner = 0; learner < log.learner_count(); ++learner) {
    const std::string name = fmt::format("simulated-{}-{}", seed, learner + 1);
    for (const irt::Response response : log.of(learner)) {
      data::append_csv_row(csv, {name, bank[response.item()].id, response.correct() ? "1" : "0"});
    }
  }
  return csv;
}

}  // namespace ogive::engine
