#include "ogive/engine/exam/specification/test_program.hpp"

#include <algorithm>

namespace ogive::engine {
namespace {

constexpr int kNoCandidate = -1;
constexpr int kAsked = -2;

bool is_waived(const TestRequest& request, std::size_t rule) { return !request.waived.empty() && request.waived[rule]; }

}  // namespace

std::vector<Specification::Bounds> bounds_left(const Specification& specification, const TestRequest& request) {
  std::vector<Specification::Bounds> left;
  left.reserve(specification.rules().size());
  for (const Rule& rule : specification.rules()) {
    left.push_back(specification.bounds(is_waived(request, left.size()) ? Rule{.kind = Rule::Kind::include} : rule,
                                        request.length));
  }
  for (const data::ItemIndex item : request.asked) {
    for (const std::uint32_t rule : specification.rules_of(item)) {
      left[rule] = {std::max(0, left[rule].min - 1), std::max(0, left[rule].max - 1)};
    }
  }
  for (std::size_t number = 0; request.excess > 0 && number < left.size(); ++number) {
    const Rule& rule = specification.rules()[number];
    left[number].max += rule.kind == Rule::Kind::count && rule.max > 0.0 && rule.max < Rule::kAny ? request.excess : 0;
  }
  return left;
}

TestProgram::TestProgram(const Specification& specification, const TestRequest& request)
    : specification_(specification),
      request_(request),
      columns_(specification.bank().size(), kNoCandidate),
      further_entries_(request.candidates.size()) {
  for (int column = 0; column < std::ssize(request.candidates); ++column) {
    columns_[request.candidates[column].item] = column;
  }
  for (const data::ItemIndex item : request.asked) {
    columns_[item] = kAsked;
  }
  for (const data::ItemIndex item : request.start) {
    if (columns_[item] >= 0) {
      start_.push_back(columns_[item]);
    }
  }
  add_count_rows();
  add_passage_rows();
  add_item_columns();
  add_passage_columns();
  add_tally_columns();
}

/// Each is well above what a candidate's worth can make up for, but for the bank's own mix.
double TestProgram::cost_of_missing(Rule::Kind kind) const {
  if (kind == Rule::Kind::mix) {
    return 1.5;
  }
  if (request_.strict) {
    return Program::kInfinite;
  }
  return kind == Rule::Kind::length ? 1000.0 : kind == Rule::Kind::count ? 200.0 : 400.0;
}

void TestProgram::add_count_rows() {
  const std::vector<Specification::Bounds> left = bounds_left(specification_, request_);
  rule_rows_.assign(left.size(), -1);
  for (std::size_t number = 0; number < left.size(); ++number) {
    const Rule& rule = specification_.rules()[number];
    if (is_waived(request_, number)) {
      continue;
    }
    if (rule.kind == Rule::Kind::together) {
      add_together_rows(rule);
    } else if (const auto is_candidate = [this](data::ItemIndex item) { return columns_[item] >= 0; };
               rule.is_a_count() && (rule.kind != Rule::Kind::enemies ||
                                     std::ranges::count_if(rule.items, is_candidate) > left[number].max)) {
      const double cost = cost_of_missing(rule.kind);
      rule_rows_[number] = program_.add_row({.min = static_cast<double>(left[number].min),
                                             .max = static_cast<double>(left[number].max),
                                             .cost_below = left[number].min > 0 ? cost : Program::kInfinite,
                                             .cost_above = rule.kind == Rule::Kind::mix ? cost : Program::kInfinite});
    }
  }
  for (const Balance& balance : request_.balances) {
    double target = balance.target;
    for (const data::ItemIndex item : request_.asked) {
      target -= balance.weight(item);
    }
    balance_rows_.push_back(
        program_.add_row({target - balance.leeway, target + balance.leeway, balance.cost, balance.cost}));
  }
}

void TestProgram::add_together_rows(const Rule& rule) {
  Picks columns;
  double missing = 0.0;
  for (const data::ItemIndex item : rule.items) {
    missing += columns_[item] == kAsked ? 0.0 : 1.0;
    if (columns_[item] >= 0) {
      columns.push_back(columns_[item]);
    }
  }
  const bool begun = missing < static_cast<double>(rule.items.size());
  if (begun || columns.size() < rule.items.size()) {
    const int row = program_.add_row(begun ? Program::Row{.min = missing, .cost_below = cost_of_missing(rule.kind)}
                                           : Program::Row{.max = 0.0});
    for (const int column : columns) {
      further_entries_[column].push_back({row});
    }
    return;
  }
  if (const int tally = tally_row(static_cast<int>(columns.size())); tally >= 0) {
    further_entries_[columns.front()].push_back({tally});
  }
  for (std::size_t at = 1; at < columns.size(); ++at) {
    const int row = program_.add_row({.min = 0.0, .max = 0.0});
    further_entries_[columns[at - 1]].push_back({row, 1.0});
    further_entries_[columns[at]].push_back({row, -1.0});
  }
}

std::optional<Specification::Bounds> TestProgram::passage_rule(Rule::Kind kind) const {
  const std::vector<Rule>& rules = specification_.rules();
  const auto found = std::ranges::find(rules, kind, &Rule::kind);
  if (found == rules.end() || is_waived(request_, static_cast<std::size_t>(found - rules.begin()))) {
    return std::nullopt;
  }
  return specification_.bounds(*found, request_.length);
}

// A passage that is not begun has a column z, with min z <= its questions <= max z. The rows x <= z follow from those
// in whole numbers, but without them the relaxation would take the best question of every passage.
void TestProgram::add_passage_rows() {
  const std::optional<Specification::Bounds> count = passage_rule(Rule::Kind::passage_count);
  const int least = passage_rule(Rule::Kind::passage_min).value_or(Specification::Bounds{.min = 1}).min;
  const std::optional<Specification::Bounds> most = passage_rule(Rule::Kind::passage_max);
  if (!count && least == 1 && !most) {
    return;
  }
  const double shortfall = cost_of_missing(Rule::Kind::count);
  int begun = 0;
  passage_rows_.resize(specification_.passages().items.size());
  for (std::size_t passage = 1; passage < passage_rows_.size(); ++passage) {
    const ItemList& items = specification_.passages().items[passage];
    const auto asked =
        static_cast<int>(std::ranges::count(items, kAsked, [this](auto item) { return columns_[item]; }));
    const auto free = static_cast<int>(std::ranges::count_if(items, [this](auto item) { return columns_[item] >= 0; }));
    const double room = std::clamp(most ? most->max - asked + request_.excess : free, 0, free);
    PassageRows& rows = passage_rows_[passage];
    begun += asked > 0 ? 1 : 0;
    if (asked > 0 || (!count && least == 1)) {
      const double owed = asked > 0 ? std::max(0, least - asked) : 0;
      rows.size_min = program_.add_row({.min = owed, .max = std::max(room, owed), .cost_below = shortfall});
    } else if (free > 0) {
      rows.size_min = program_.add_row({.min = 0.0, .cost_below = least > 1 ? shortfall : Program::kInfinite});
      rows.size_max = program_.add_row({.max = 0.0});
      rows.of_its_column = {{rows.size_min, -static_cast<double>(least)}, {rows.size_max, -room}};
      if (const int tally = count ? -1 : tally_row(least); tally >= 0) {
        rows.of_its_column.push_back({tally});
      }
      for (const data::ItemIndex item : items) {
        if (columns_[item] >= 0) {
          const int link = program_.add_row({.max = 0.0});
          further_entries_[columns_[item]].push_back({link});
          rows.of_its_column.push_back({link, -1.0});
        }
      }
    }
  }
  if (count) {
    const int row = program_.add_row({.min = static_cast<double>(count->min - begun),
                                      .max = static_cast<double>(std::max(0, count->max - begun) + request_.excess),
                                      .cost_below = shortfall});
    for (PassageRows& rows : passage_rows_) {
      if (!rows.of_its_column.empty()) {
        rows.of_its_column.push_back({row});
      }
    }
  }
}

// Blocks of four can never make 30, but a search over which blocks to take would have to try them all. So where any
// test is still to be found, the blocks of each size are counted, in columns n1 >= n2 >= ... that are settled first.
int TestProgram::tally_row(int size) {
  if (!request_.start.empty() || !request_.strict || is_waived(request_, 0)) {
    return -1;
  }
  auto& [row, blocks] = tallies_[size];
  row = blocks++ == 0 ? program_.add_row({.min = 0.0, .max = 0.0}) : row;
  return row;
}

void TestProgram::add_tally_columns() {
  for (const auto& [size, tally] : tallies_) {
    std::vector<Program::Entry> entries{{tally.first, -1.0}};
    for (int count = std::min(tally.second, request_.length / size); count > 0; --count) {
      const int next = program_.add_row({.min = 0.0});
      entries.push_back({next, 1.0});
      program_.add_column(0.0, entries, 2);
      entries = {{tally.first, -1.0}, {next, -1.0}};
    }
  }
}

void TestProgram::add_item_columns() {
  std::vector<Program::Entry> entries;
  for (const auto& [item, worth] : request_.candidates) {
    entries = further_entries_[columns_[item]];
    const auto enter = [&](int row, double weight = 1.0) {
      if (row >= 0) {
        entries.push_back({row, weight});
      }
    };
    for (const std::uint32_t rule : specification_.rules_of(item)) {
      enter(rule_rows_[rule]);
    }
    for (std::size_t balance = 0; balance < balance_rows_.size(); ++balance) {
      enter(balance_rows_[balance], request_.balances[balance].weight(item));
    }
    if (!passage_rows_.empty()) {
      const PassageRows& rows = passage_rows_[specification_.passages().of_item[item]];
      enter(rows.size_min);
      enter(rows.size_max);
    }
    program_.add_column(worth, entries);
  }
}

void TestProgram::add_passage_columns() {
  std::vector<bool> in_start(passage_rows_.size());
  for (std::size_t at = 0; at < start_.size() && !in_start.empty(); ++at) {
    in_start[specification_.passages().of_item[request_.candidates[start_[at]].item]] = true;
  }
  for (std::size_t passage = 0; passage < passage_rows_.size(); ++passage) {
    if (!passage_rows_[passage].of_its_column.empty()) {
      const int column = program_.add_column(0.0, passage_rows_[passage].of_its_column, 1);
      if (in_start[passage]) {
        start_.push_back(column);
      }
    }
  }
}

TestSolution TestProgram::solve() const {
  const Solution solution = engine::solve(program_, start_, request_.limits);
  TestSolution test{.proven = solution.proven};
  if (solution.picks) {
    test.items.emplace();
    for (const int column : *solution.picks) {
      if (column < std::ssize(request_.candidates)) {
        test.items->push_back(request_.candidates[column].item);
      }
    }
    std::ranges::sort(*test.items);
  }
  return test;
}

}  // namespace ogive::engine
