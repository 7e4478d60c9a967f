#include "ogive/engine/import/past_imports.hpp"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/core.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/changes/undo.hpp"

namespace ogive::engine {
namespace {

data::PastImport require_import(const Exam& exam, data::RowId number) {
  if (std::optional<data::PastImport> import = data::find_import(exam.database(), exam.row(), number)) {
    return std::move(*import);
  }
  throw data::Error::not_found(fmt::format("this exam has no import {}", number));
}

std::string source_in_words(const data::VoteSource& source) {
  return source.name.empty() ? "no named source" : data::in_quotes(source.name);
}

}  // namespace

ImportWithNotes show_import(const Exam& exam, data::RowId number) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return {require_import(exam, number), data::load_import_notes(exam.database(), number)};
}

ImportTakenBack take_back_import(const Exam& exam, data::RowId number, bool dry_run) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  ImportTakenBack taken{.import = require_import(exam, number)};
  UndoResult undone = undo_change(exam, number);
  taken.notes = std::move(undone.notes);
  if (!dry_run) {
    taken.changed = undone.changed;
    taken.import.undone_at = undone.undone.undone_at;
    transaction.commit();
  }
  return taken;
}

VotesTakenBack take_back_votes(const Exam& exam, const std::string& source) {
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  const std::vector<data::VoteSource> sources = data::load_vote_sources(database, exam.row());
  const auto found = std::ranges::find(sources, boost::to_lower_copy(source),
                                       [](const data::VoteSource& one) { return boost::to_lower_copy(one.name); });
  if (found == sources.end()) {
    throw data::Error::not_found(sources.empty()
                                     ? "this exam has no votes"
                                     : fmt::format("this exam has no votes from {}; it has votes from {}",
                                                   source_in_words({.name = source}),
                                                   data::join(data::vector_of(sources, source_in_words), ", ")));
  }
  const data::Change change(database, exam.row(), "votes",
                            fmt::format("Took back the votes from {}", source_in_words(*found)), exam.now());
  const auto bank = exam.bank();
  for (const data::RowId row : data::items_with_votes_from(database, exam.row(), source)) {
    data::save_tally(database, *bank, bank->index_of(row), source, {});
  }
  VotesTakenBack taken{.source = *found, .change = change.row()};
  const int active = exam.active_calibration().value_or(0);
  if (std::ranges::any_of(data::list_calibrations(database, exam.row()), [&](const data::CalibrationSummary& summary) {
        return summary.number == active && summary.votes > 0;
      })) {
    taken.notes.push_back(fmt::format(
        "Calibration {}, which is in use, rests on votes. Calibrate again to leave these out of it.", active));
  }
  transaction.commit();
  return taken;
}

}  // namespace ogive::engine
