#include "ogive/data/store/marks/revised_marks.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/core.h>

#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/marks/first_answers.hpp"
#include "ogive/data/store/marks/marks.hpp"
#include "ogive/data/store/marks/stored_answer.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// A gap has no prompt, and is known by its first accepted answer.
bool is_same_part(const Part& before, const Part& after) {
  const auto name = [](const Part& part) {
    const std::string& answer = part.accepted.front().answer;
    return !part.prompt.empty()          ? part.prompt.source
           : part.kind == PartKind::pick ? choice_name(part, static_cast<std::size_t>(answer.front() - 'A'))
                                         : answer;
  };
  return before.kind == after.kind && !before.accepted.empty() && !after.accepted.empty() &&
         name(before) == name(after);
}

using PartAnswers = std::vector<std::string>;

/// It leaves the new answers in `marks` unmarked.
void rewrite_typed_answers(Database& database, const Bank& bank, ItemIndex item,
                           const std::function<PartAnswers(const PartAnswers&)>& rewrite) {
  const RowId row = bank.row_of(item);
  keep_answers(database, bank, {&item, 1});
  execute(database, "CREATE TEMP TABLE IF NOT EXISTS moved_answers (given TEXT PRIMARY KEY, moved TEXT)");
  for (Query query(database,
                   "SELECT answer FROM marks WHERE item_id = ?1 UNION SELECT answer FROM session_items "
                   "WHERE item_id = ?1 AND answer <> '' AND NOT superseded",
                   row);
       query.next();) {
    PartAnswers given = split_answer(query.get<std::string>(0), bank[item].parts.size());
    given.resize(bank[item].parts.size());
    execute(database, "INSERT INTO moved_answers VALUES (?, ?)", query.get<std::string>(0),
            join_answer(rewrite(given)));
  }
  for (const auto& [table, rows] : kAnswerTables) {
    execute(database,
            fmt::format("UPDATE {} SET answer = moved FROM moved_answers WHERE {} AND answer = given", table, rows),
            bank.exam(), row);
  }
  execute(database, "DELETE FROM marks WHERE item_id = ?", row);
  execute(database, "INSERT OR IGNORE INTO marks (item_id, answer) SELECT ?, moved FROM moved_answers", row);
  execute(database, "DELETE FROM moved_answers");
  recount_first_answers(database, bank, {&item, 1});
}

/// The new names of the choices that were reworded, by their old ones.
std::map<std::string, std::string> reworded_choices(const Part& before, const Part& after) {
  const auto names_only_in = [](const Part& part, const Part& other) {
    std::vector<std::string> names;
    for (std::size_t choice = 0; choice < part.choices.size(); ++choice) {
      if (std::ranges::count(other.choices, part.choices[choice].source, &Text::source) == 0) {
        names.push_back(choice_name(part, choice));
      }
    }
    return names;
  };
  const std::vector<std::string> gone = names_only_in(before, after);
  const std::vector<std::string> come = names_only_in(after, before);
  std::map<std::string, std::string> names;
  for (std::size_t place = 0; place < gone.size() && gone.size() == come.size(); ++place) {
    names[gone[place]] = come[place];
  }
  return names;
}

}  // namespace

std::optional<std::vector<std::size_t>> moves_of_parts(const Item& before, const Item& after) {
  const std::size_t count = before.parts.size();
  if (after.parts.size() != count) {
    return std::nullopt;
  }
  std::vector<std::size_t> moves(count, count);
  const auto match = [&](const auto& belongs) {
    for (std::size_t from = 0; from < count; ++from) {
      for (std::size_t to = 0; to < count && moves[from] == count; ++to) {
        moves[from] = std::ranges::count(moves, to) == 0 && belongs(from, to) ? to : count;
      }
    }
  };
  const auto is_same = [&](std::size_t from, std::size_t to) {
    return is_same_part(before.parts[from], after.parts[to]);
  };
  if (before.kind != QuestionKind::ordering) {
    match([&](std::size_t from, std::size_t to) { return from == to && is_same(from, to); });
    match(is_same);
  }
  match(
      [&](std::size_t from, std::size_t to) { return from == to && before.parts[from].kind == after.parts[to].kind; });
  return std::ranges::count(moves, count) == 0 ? std::optional(moves) : std::nullopt;
}

void rename_picks(Database& database, const Bank& bank, ItemIndex item, const Item& revised) {
  const std::vector<std::size_t> moves = moves_of_parts(bank[item], revised).value_or(std::vector<std::size_t>());
  std::vector<std::map<std::string, std::string>> names(moves.size());
  for (std::size_t place = 0; place < moves.size(); ++place) {
    names[place] = reworded_choices(bank[item].parts[place], revised.parts[moves[place]]);
  }
  if (std::ranges::all_of(names, [](const auto& of_part) { return of_part.empty(); })) {
    return;
  }
  rewrite_typed_answers(database, bank, item, [&](PartAnswers given) {
    for (std::size_t place = 0; place < given.size(); ++place) {
      if (const auto renamed = names[place].find(given[place]); renamed != names[place].end()) {
        given[place] = renamed->second;
      }
    }
    return given;
  });
}

void carry_marks_over(Database& database, const Bank& bank, ItemIndex item, const Item& revised) {
  const std::optional<std::vector<std::size_t>> moves = moves_of_parts(bank[item], revised);
  if (!moves) {
    freeze_marks(database, bank, item);
  } else if (!std::ranges::is_sorted(*moves)) {
    rewrite_typed_answers(database, bank, item, [&](const PartAnswers& given) {
      PartAnswers moved(given.size());
      for (std::size_t place = 0; place < given.size(); ++place) {
        moved[(*moves)[place]] = given[place];
      }
      return moved;
    });
  }
  // A bare item's scores are as they were given, and a question without part marks ignores them.
  const int before = bank.max_score(item);
  const int after = max_score(revised, static_cast<MultiSelect>(bank.blueprint.part_marks));
  if (before > 1 && after > 1 && before != after && !revised.is_bare()) {
    keep_answers(database, bank, {&item, 1});
    for (const auto& [table, rows] : kAnswerTables) {
      execute(database,
              fmt::format("UPDATE {} SET part_score = nullif(min(round(1.0 * part_score * ?4 / ?3), ?4 - 1), 0) "
                          "WHERE {} AND part_score > 0",
                          table, rows),
              bank.exam(), bank.row_of(item), before, after);
    }
  }
}

}  // namespace ogive::data
