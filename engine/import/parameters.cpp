#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/marks/marks.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/calibration/import_parameters.hpp"
#include "ogive/engine/files/parameter_rows.hpp"
#include "ogive/engine/import/former_domains.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/import/kinds.hpp"
#include "ogive/engine/import/score_import.hpp"

namespace ogive::engine {
namespace {

/// So that importing an export does not trade a calibration's standard errors for a claim of certainty.
bool is_already_active(const std::optional<data::ItemParameters>& stored, const irt::Item& given,
                       const data::ParameterRow& row, const data::Item& item, bool anchor) {
  const auto near = [](double x, double y) { return std::abs(x - y) <= 1e-12 * (1.0 + std::abs(x)); };
  for (std::size_t place = 0; stored && place < row.wrong_answers.size(); ++place) {
    const auto number =
        data::wrong_answer_number(item, data::Choice::parse(row.wrong_answers[place]).value_or(data::Choice()));
    const std::size_t count = stored->wrong_answers.size() / 2;
    if (number && (*number >= count || !near(stored->wrong_answers[*number], row.wrong_intercepts[place]) ||
                   !near(stored->wrong_answers[count + *number], row.wrong_slopes[place]))) {
      return false;
    }
  }
  return stored && near(stored->a, given.a) && near(stored->b, given.b) && near(stored->c, given.c) &&
         std::ranges::equal(stored->steps, row.steps.size() > 1 ? row.steps : std::vector<double>(), near) &&
         (row.wrong_answers.empty() || !stored->wrong_answers.empty()) && (stored->anchor || !anchor);
}

/// Gives a bare item the row's top score, and says whether the item then has it.
bool adopt_top_score(const Exam& exam, data::Bank& bank, data::ItemIndex item, const data::ParameterRow& row) {
  const int top = std::max(1, static_cast<int>(row.steps.size()));
  if (bank[item].is_bare() && top > bank.max_score(item)) {
    data::demote_full_marks(exam.database(), bank, item);
    data::Item raised = bank[item];
    raised.bare_max_score = top;
    data::save_item(exam.database(), bank, std::move(raised));
  }
  return top == bank.max_score(item);
}

/// The row's curves in the order of the question's wrong answers. Those that it does not list are all but ruled out.
std::vector<double> wrong_answer_shape(const data::Item& item, const data::ParameterRow& row) {
  constexpr double kUnlisted = -8.0;
  const std::size_t count = data::wrong_answers_to(item).size();
  std::vector<double> shape(count, kUnlisted);
  shape.resize(2 * count);
  std::size_t listed = 0;
  for (std::size_t place = 0; place < row.wrong_answers.size(); ++place) {
    const data::Choice answer = data::Choice::parse(row.wrong_answers[place]).value_or(data::Choice());
    if (const auto number = data::wrong_answer_number(item, answer);
        number && row.wrong_intercepts[place] > shape[*number]) {
      shape[*number] = row.wrong_intercepts[place];
      shape[count + *number] = row.wrong_slopes[place];
      ++listed;
    }
  }
  return listed > 1 ? shape : std::vector<double>();
}

void store_parameters(const Exam& exam, std::span<const std::vector<data::ParameterRow>> files,
                      const ImportOptions& options, ImportProgress& progress) {
  data::Bank bank = *exam.bank();
  const ItemFinder finder(exam.database(), bank);
  const data::Calibration active = exam.active_calibration() ? exam.calibrated()->calibration : data::Calibration{};
  std::map<data::ItemIndex, const data::ParameterRow*> rows;  // The last file wins.
  FormerDomains former_domains(exam, progress.reading.problems);
  for (std::size_t file = 0; file < files.size(); ++file) {
    const std::size_t size_before = bank.size();
    for (const data::ParameterRow& row : files[file]) {
      const std::optional<data::ItemIndex> found = finder.by_id(row.item);
      const data::Place place{progress.reading.layouts.at(file).file, row.line};
      const std::string domain = former_domains.today(row.domain, place);
      const data::ItemIndex item =
          found ? *found : data::save_item(exam.database(), bank, {.id = row.item, .domain = domain});
      rows[item] = &row;
      if (item < size_before && bank[item].is_bare() && bank.max_score(item) == 1 && row.steps.size() > 1) {
        progress.reading.problems.warn(place, describe_new_part_marks(bank[item]));
      }
      if (!adopt_top_score(exam, bank, item, row)) {
        throw data::Error::invalid(
            place, fmt::format("question {} has the scores 0 to {}, so it needs {}, but the file gives {}.",
                               data::in_quotes(row.item), bank.max_score(item),
                               data::count_of(static_cast<std::size_t>(bank.max_score(item)), "step"),
                               std::max<std::size_t>(1, row.steps.size())));
      }
      if (!row.scores.empty()) {
        progress.reading.problems.warn(
            place, fmt::format("in a database, scores count up from 0, so {} of question {} are now 0 to {}.",
                               fmt::join(row.scores, ", "), data::in_quotes(row.item), row.scores.size() - 1));
      }
    }
    warn_of_bare_items(bank, size_before, progress.reading.layouts.at(file).file,
                       "If the bank's questions are meant, use their ids.", progress.reading.problems);
  }
  std::vector<KnownItem> news;
  for (const auto& [item, row] : rows) {
    const std::string domain = former_domains.today(row->domain, {});  // It has been warned of.
    const bool new_domain = !domain.empty() && domain != bank[item].domain;
    if (new_domain) {
      data::Item changed = bank[item];
      changed.domain = domain;
      data::save_item(exam.database(), bank, std::move(changed));
    }
    const irt::Item given{.a = options.scale * row->a, .b = row->b, .c = row->c};
    if (item < active.items.size() && is_already_active(active.items[item], given, *row, bank[item], options.anchor)) {
      ++(new_domain ? progress.updated : progress.unchanged);
    } else {
      data::ParameterRow scaled = *row;
      scaled.a = given.a;
      irt::ItemPosterior known = known_item(scaled);
      if (!row->wrong_answers.empty()) {
        known.shape = wrong_answer_shape(bank[item], *row);
      }
      news.push_back({item, given, known.shape.empty() ? nullptr : known.model, std::move(known.shape)});
    }
  }
  const ParameterChanges changes = adopt_parameters(exam, news, options.anchor);
  progress.added += changes.added;
  progress.updated += changes.updated;
  progress.unchanged += changes.unchanged;
}

}  // namespace

StoreStep prepare_parameters(InputFiles files, data::Reading& reading, const ImportOptions& options) {
  if (!(options.scale >= 0.01 && options.scale <= 100.0)) {
    throw data::Error::invalid(fmt::format("the scale must be from 0.01 to 100, not {}", options.scale));
  }
  auto read = read_each(std::move(files), reading, data::read_parameters);
  return
      [read, options](const Exam& exam, ImportProgress& progress) { store_parameters(exam, *read, options, progress); };
}

}  // namespace ogive::engine
