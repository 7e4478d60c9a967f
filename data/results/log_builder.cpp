#include "ogive/data/results/log_builder.hpp"

#include <utility>

#include <fmt/format.h>

#include "ogive/data/matching/stable_id.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kNamesakeAdvice = "If two people share that name, give each an id of their own.";

}  // namespace

LogCollector::LogCollector(std::string file) : log{.file = std::move(file)} {
  static_cast<void>(answers_.number_of(""));
}

std::uint32_t LogCollector::learner(std::string_view name, std::string_view group) {
  const std::uint32_t number = learners_.number_of(name);
  if (!group.empty()) {
    log.groups.resize(learners_.size());
    if (log.groups[number].empty() && !is_missing(group)) {
      log.groups[number] = groups_.of(group);
    } else if (!in_two_groups_ && log.groups[number] != group && !is_missing(group) &&
               log.groups[number] != groups_.of(group)) {
      in_two_groups_ = number;
    }
  }
  return number;
}

std::string LogBuilder::unnamed_learner() { return fmt::format("{}-{}", stem_of(table_.file()), ++unnamed_); }

std::string LogBuilder::anonymous_learner(std::optional<Time> time, std::string_view cell) {
  const std::string name = "anonymous-" + (time ? format_time(*time) : std::string(cell.substr(0, 40)));
  return fmt::format("{}-{}", name, ++times_seen_[name]);
}

std::uint32_t LogBuilder::titled_question(const std::string& title) {
  const Item titled{.text = {title}};
  const std::uint32_t first = question(titled);
  const int count = ++times_seen_[log.questions[first].id];
  return count == 1 ? first : question({.id = fmt::format("{}-{}", log.questions[first].id, count)});
}

std::uint32_t LogCollector::question(Item question) {
  if (question.id.empty()) {
    question.id = stable_id(Item{.text = question.text});
  }
  std::uint32_t number = item(question.id);
  if (number < log.questions.size() && is_twin_of(question, log.questions[number])) {
    question.id = twin_id(question);
    number = item(question.id);
  }
  if (number >= log.questions.size()) {
    log.questions.resize(number);
    log.questions.push_back(std::move(question));
  }
  return number;
}

void LogBuilder::add_sitting(const Row& row, std::string_view name, std::string_view group, std::optional<Time> time,
                             std::span<const ItemResult> results) {
  if (results.empty()) {
    table_.skip(row, "no question in this row has a result.");
    return;
  }
  if (name.empty() || name.size() > limits::kIdBytes) {
    throw BadRow(fmt::format("the learner's name must be filled in, and at most {} bytes long.", limits::kIdBytes));
  }
  const std::size_t known = learner_count();
  const std::uint32_t number = learner(name, group);
  if (expects_one_sitting_each && number < known && !second_sitting_) {
    second_sitting_.emplace(table_.place(row), name);
  }
  for (const ItemResult& result : results) {
    add({.learner = number,
         .item = result.item,
         .mark = result.mark,
         .answer = answer(result.answer),
         .time = time,
         .line = row.line,
         .score = result.score},
        result.credit);
  }
}

ResponseLog LogBuilder::finish(const std::string& format) {
  if (second_sitting_ && !has_learner_in_two_groups()) {  // That has a warning of its own.
    table_.reading().problems.warn(second_sitting_->first,
                                   fmt::format("the learner {} has more than one row, and was taken for one person. {}",
                                               in_quotes(second_sitting_->second), kNamesakeAdvice));
  }
  table_.finish(format);
  return release(format, table_.reading().problems);
}

void LogCollector::add(const LogRow& row, std::optional<Credit> credit) {
  if (credit) {
    scores.note_credit(log.rows, row.item, *credit, states_full_points);
  }
  log.rows.add(row);
}

ResponseLog LogCollector::release(const std::string& format, Problems& problems) {
  log.format = format;
  log.learners = learners_.release();
  log.groups.resize(log.learners.size());
  if (in_two_groups_) {
    problems.warn(
        {log.file},
        fmt::format("the learner {} is in more than one group, and was taken for one person in {}. {}",
                    in_quotes(log.learners[*in_two_groups_]), in_quotes(log.groups[*in_two_groups_]), kNamesakeAdvice));
  }
  log.items = items_.release();
  log.answers = answers_.release();
  log.questions.resize(log.questions.empty() ? 0 : log.items.size());
  scores.settle(log, problems);
  return std::move(log);
}

}  // namespace ogive::data
