#include "ogive/engine/simulation/files.hpp"

#include <fmt/core.h>

#include "ogive/data/tables/csv_writer.hpp"

namespace ogive::engine {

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
