#include "ogive/data/store/bank/parts.hpp"

#include <fmt/core.h>

#include "ogive/data/records/format_names.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

void load_parts(Database& database, const std::string& chosen, std::map<RowId, Item>& items) {
  const auto select = [](std::string_view columns, std::string_view table, std::string_view order) {
    return fmt::format(
        "SELECT item_id, {} FROM {} WHERE item_id IN (SELECT value FROM json_each(?)) "
        "ORDER BY item_id, {}",
        columns, table, order);
  };
  RowId row = 0;
  std::size_t position = 0;
  std::string kind;
  std::string format;
  for (Query query(database, select("kind, prompt, prompt_format, match_case", "parts", "position"), chosen);
       query.next();) {
    Part part;
    query.read(row, kind, part.prompt.source, format, part.match_case);
    part.kind = part_kind_named(kind).value_or(PartKind::text);
    part.prompt.format = text_format_named(format);
    items.at(row).parts.push_back(std::move(part));
  }
  for (Query query(database, select("part, text, text_format", "part_choices", "part, label"), chosen); query.next();) {
    std::string text;
    query.read(row, position, text, format);
    items.at(row).parts.at(position - 1).choices.push_back({std::move(text), text_format_named(format)});
  }
  for (Query query(database,
                   select("part, answer, tolerance, wildcard, score, by_owner", "accepted_answers", "part, position"),
                   chosen);
       query.next();) {
    Accepted accepted;
    query.read(row, position, accepted.answer, accepted.tolerance, accepted.wildcard, accepted.score,
               accepted.by_owner);
    items.at(row).parts.at(position - 1).accepted.push_back(std::move(accepted));
  }
}

void replace_parts(Database& database, RowId item, const std::vector<Part>& parts) {
  for (const std::string_view table : {"accepted_answers", "part_choices", "parts"}) {
    execute(database, fmt::format("DELETE FROM {} WHERE item_id = ?", table), item);
  }
  for (std::size_t position = 1; position <= parts.size(); ++position) {
    const Part& part = parts[position - 1];
    execute(database, "INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)", item, position, name_of(part.kind),
            part.prompt.source, name_of(part.prompt.format), part.match_case);
    for (std::size_t choice = 0; choice < part.choices.size(); ++choice) {
      execute(database, "INSERT INTO part_choices VALUES (?, ?, ?, ?, ?)", item, position, option_label(choice),
              part.choices[choice].source, name_of(part.choices[choice].format));
    }
    for (std::size_t place = 0; const Accepted& accepted : part.accepted) {
      execute(database, "INSERT INTO accepted_answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", item, position, ++place,
              accepted.answer, accepted.tolerance, accepted.wildcard, accepted.score, accepted.by_owner);
    }
  }
}

}  // namespace ogive::data
