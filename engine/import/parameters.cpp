#include <cmath>
#include <map>

#include <fmt/core.h>

#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/calibration/import_parameters.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/import/kinds.hpp"

namespace ogive::engine {
namespace {

/// So that importing an export does not trade a calibration's standard errors for a claim of certainty.
bool is_already_active(const std::optional<data::ItemParameters>& stored, const irt::Item& given, bool anchor) {
  const auto near = [](double x, double y) { return std::abs(x - y) <= 1e-12 * (1.0 + std::abs(x)); };
  return stored && near(stored->a, given.a) && near(stored->b, given.b) && near(stored->c, given.c) &&
         (stored->anchor || !anchor);
}

void store_parameters(const Exam& exam, std::span<const std::vector<data::ParameterRow>> files,
                      const ImportOptions& options, ImportProgress& progress) {
  data::Bank bank = *exam.bank();
  const ItemFinder finder(exam.database(), bank);
  const data::Calibration active = exam.active_calibration() ? exam.calibrated()->calibration : data::Calibration{};
  std::map<data::ItemIndex, const data::ParameterRow*> rows;  // The last file wins.
  for (std::size_t file = 0; file < files.size(); ++file) {
    const std::size_t size_before = bank.size();
    for (const data::ParameterRow& row : files[file]) {
      const std::optional<data::ItemIndex> found = finder.by_id(row.item);
      rows[found ? *found : data::save_item(exam.database(), bank, {.id = row.item, .domain = row.domain})] = &row;
    }
    warn_of_bare_items(bank, size_before, progress.reading.layouts.at(file).file,
                       "If the bank's questions are meant, use their ids.", progress.reading.problems);
  }
  std::vector<KnownItem> news;
  for (const auto& [item, row] : rows) {
    const bool new_domain = !row->domain.empty() && row->domain != bank[item].domain;
    if (new_domain) {
      data::Item changed = bank[item];
      changed.domain = row->domain;
      data::save_item(exam.database(), bank, std::move(changed));
    }
    const irt::Item given{.a = options.scale * row->a, .b = row->b, .c = row->c};
    if (item < active.items.size() && is_already_active(active.items[item], given, options.anchor)) {
      ++(new_domain ? progress.updated : progress.unchanged);
    } else {
      news.push_back({item, given});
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
