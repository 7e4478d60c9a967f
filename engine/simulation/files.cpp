#include "ogive/engine/simulation/files.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/engine/files/parameter_rows.hpp"
#include "ogive/irt/item_model.hpp"

namespace ogive::engine {

std::vector<std::optional<irt::ItemPosterior>> truth_in_bank(const data::Bank& bank,
                                                             std::span<const data::ParameterRow> parameters,
                                                             const std::string& file) {
  std::vector<std::optional<irt::ItemPosterior>> truth(bank.size());
  for (const data::ParameterRow& row : parameters) {
    const std::optional<data::ItemIndex> item = bank.find(row.item);
    if (!item) {
      throw data::Error::invalid({file, row.line}, fmt::format("item \"{}\" is not in the bank", row.item));
    }
    if (std::max<std::ptrdiff_t>(1, std::ssize(row.steps)) != bank.max_score(*item)) {
      throw data::Error::invalid(
          {file, row.line}, fmt::format("item \"{}\" has the scores 0 to {} in the bank, which its steps do not fit",
                                        row.item, bank.max_score(*item)));
    }
    data::ParameterRow by_score = row;
    by_score.wrong_answers.clear();  // The file's are not numbered as the bank's are.
    truth[*item] = known_item(by_score);
  }
  return truth;
}

std::string simulated_log_csv(const data::Bank& bank, const irt::Responses& log, std::uint64_t seed) {
  bool part_marks = false;
  for (std::size_t item = 0; item < bank.size(); ++item) {
    part_marks = part_marks || bank.max_score(item) > 1;
  }
  std::string csv = part_marks ? "learner,item,score,max_score\n" : "learner,item,correct\n";
  for (std::size_t learner = 0; learner < log.learner_count(); ++learner) {
    const std::string name = fmt::format("simulated-{}-{}", seed, learner + 1);
    for (const irt::Response response : log.of(learner)) {
      const auto top = static_cast<std::size_t>(bank.max_score(response.item()));
      const std::array cells{name, bank[response.item()].id,
                             std::to_string(irt::score_of_outcome(response.outcome(), top)), std::to_string(top)};
      data::append_csv_row(csv, std::span<const std::string>(cells).first(part_marks ? 4 : 3));
    }
  }
  return csv;
}

}  // namespace ogive::engine
