#include "ogive/engine/editor/version_list.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "ogive/data/error.hpp"

namespace ogive::engine {
namespace {

std::string summary_of_version(const data::ItemVersion& version, const data::ItemVersion& before) {
  if (version.change) {
    return version.change->summary;
  }
  if (version.number == 1) {
    return "The first version";
  }
  if (version.item.status == before.item.status) {
    return "Brought in line with the answers that were stored";
  }
  return version.item.status == data::ItemStatus::held ? "Held out of exams, because the answers speak against its key"
                                                       : "Back in exams, because its key is no longer in doubt";
}

}  // namespace

std::vector<ListedVersion> list_versions(const Exam& exam, std::string_view item) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  const data::ItemIndex index = bank->require(item);
  const std::vector<data::ItemVersion> versions = data::load_versions(exam.database(), *bank, index);
  std::map<int, std::int64_t> responses = data::count_responses_by_version(exam.database(), *bank, index);
  std::vector<ListedVersion> listed;
  listed.reserve(versions.size());
  for (std::size_t place = versions.size(); place-- > 0;) {
    const data::ItemVersion& version = versions[place];
    const data::ItemVersion& before = versions[place == 0 ? 0 : place - 1];
    listed.push_back({.number = version.number,
                      .made_at = version.made_at,
                      .change = version.change,
                      .summary = summary_of_version(version, before),
                      .responses = responses[version.number],
                      .counts = version.meaning == versions.back().meaning,
                      .differences = differences_between(before.item, version.item)});
  }
  return listed;
}

VersionComparison compare_versions(const Exam& exam, std::string_view item, std::optional<int> from,
                                   std::optional<int> to) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  const std::vector<data::ItemVersion> versions = data::load_versions(exam.database(), *bank, bank->require(item));
  const data::ItemVersion& later = require_version(versions, to.value_or(versions.back().number));
  const data::ItemVersion& earlier = require_version(versions, from.value_or(std::max(1, later.number - 1)));
  return {earlier.number, later.number, differences_between(earlier.item, later.item)};
}

const data::ItemVersion& require_version(const std::vector<data::ItemVersion>& versions, int number) {
  if (number < 1 || number > std::ssize(versions)) {
    throw data::Error::not_found(fmt::format("question \"{}\" has no version {}; its newest is {}",
                                             versions.back().item.id, number, versions.size()));
  }
  return versions[static_cast<std::size_t>(number - 1)];
}

}  // namespace ogive::engine
