#pragma once

#include <memory>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/import/prepared_import.hpp"

// One function for each ImportKind: it reads the files and returns the step that stores what they hold.

namespace ogive::engine {

[[nodiscard]] StoreStep prepare_questions(InputFiles files, data::Reading& reading, const ImportOptions& options);
[[nodiscard]] StoreStep prepare_votes(InputFiles files, data::Reading& reading, const ImportOptions& options);
[[nodiscard]] StoreStep prepare_responses(InputFiles files, data::Reading& reading, const ImportOptions& options);
[[nodiscard]] StoreStep prepare_parameters(InputFiles files, data::Reading& reading, const ImportOptions& options);
[[nodiscard]] StoreStep prepare_blueprint(InputFiles files, data::Reading& reading);
/// A row with the learner and time of a stored result corrects it; repeats within one import are further attempts. A
/// learner that the exam does not know is a bad row.
[[nodiscard]] StoreStep prepare_outcomes(InputFiles files, data::Reading& reading);
/// Estimates that another database recorded, under its calibrations' numbers. Adds the learners that they name.
[[nodiscard]] StoreStep prepare_readiness(InputFiles files, data::Reading& reading);
/// A file's columns replace the same attributes of the questions that it lists. An unknown id is a bad row, unless the
/// bank is empty: then it becomes a bare item.
[[nodiscard]] StoreStep prepare_attributes(InputFiles files, data::Reading& reading);

/// Warns if a file added bare items, from position `size_before` on, to a bank that had real questions: it was most
/// likely meant to be about those. `advice` is a sentence on how to make it so.
void warn_of_bare_items(const data::Bank& bank, std::size_t size_before, const std::string& file,
                        std::string_view advice, data::Problems& problems);

/// What `read` makes of each file, in a form that a StoreStep can hold. Each file's bytes are freed in turn.
template <typename Content>
[[nodiscard]] std::shared_ptr<const std::vector<Content>> read_each(InputFiles files, data::Reading& reading,
                                                                    Content (*read)(data::InputFile, data::Reading&)) {
  auto contents = std::make_shared<std::vector<Content>>();
  for (data::InputFile& file : files) {
    contents->push_back(read(std::move(file), reading));
  }
  return contents;
}

}  // namespace ogive::engine
