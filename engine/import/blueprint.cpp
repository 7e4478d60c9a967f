#include <set>

#include <fmt/format.h>

#include "ogive/data/blueprint/blueprint_file.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/engine/exam/specification/specification.hpp"
#include "ogive/engine/exam/topic_hint.hpp"
#include "ogive/engine/import/former_domains.hpp"
#include "ogive/engine/import/kinds.hpp"

namespace ogive::engine {
namespace {

void warn_of_empty_domains(const data::Bank& bank, const data::Blueprint& blueprint, ImportProgress& progress) {
  std::set<std::string> folded;
  std::vector<std::string> domains;
  for (const data::Item& item : bank.items()) {
    if (folded.insert(data::fold(item.domain)).second) {
      domains.push_back(item.domain);
    }
  }
  for (const data::DomainWeight& entry : blueprint.domains) {
    if (bank.size() > 0 && !folded.contains(data::fold(entry.domain))) {
      progress.reading.problems.warn({progress.reading.layouts.back().file},
                                     fmt::format("no question is in the domain {}{}{}", data::in_quotes(entry.domain),
                                                 data::suggest(entry.domain, domains), topic_hint(bank, entry.domain)));
    }
  }
}

void warn_of_unknown_names(data::Bank bank, const data::Blueprint& blueprint, ImportProgress& progress) {
  bank.blueprint = blueprint;
  const Specification specification(bank);
  for (const std::vector<std::string>& sentences : {specification.faults(), specification.doubts()}) {
    for (const std::string& sentence : sentences) {
      progress.reading.problems.warn({progress.reading.layouts.back().file}, sentence);
    }
  }
}

}  // namespace

StoreStep prepare_blueprint(InputFiles files, data::Reading& reading) {
  if (files.size() != 1) {
    throw data::Error::invalid("an exam has one blueprint, so give one file");
  }
  data::Blueprint read = data::read_blueprint(std::move(files.front()), reading);
  return [read = std::move(read)](const Exam& exam, ImportProgress& progress) {
    data::Blueprint blueprint = read;
    FormerDomains(exam, progress.reading.problems).rename_in(blueprint, {progress.reading.layouts.back().file});
    const auto bank = exam.bank();
    warn_of_empty_domains(*bank, blueprint, progress);
    if (bank->size() > 0 && !blueprint.assembly.empty()) {
      warn_of_unknown_names(*bank, blueprint, progress);
    }
    if (blueprint == bank->blueprint) {
      ++progress.unchanged;
      return;
    }
    ++(bank->blueprint == data::Blueprint{} ? progress.added : progress.updated);
    data::save_blueprint(exam.database(), exam.row(), blueprint);
  };
}

}  // namespace ogive::engine
