#include "ogive/data/store/bank/items.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "ogive/data/blueprint/assembly_keys.hpp"
#include "ogive/data/records/format_names.hpp"
#include "ogive/data/store/bank/parts.hpp"
#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/store/bank/search_index.hpp"
#include "ogive/data/store/changes/kept_values.hpp"
#include "ogive/data/store/changes/versions.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/item_rows.hpp"
#include "ogive/data/store/marks/marks.hpp"
#include "ogive/data/store/marks/revised_marks.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// From a column of text and, next to it, that of its format.
Text text_at(const Query& row, int column) {
  return {row.get<std::string>(column), text_format_named(row.get<std::string>(column + 1))};
}

void replace_options_and_topics(Database& database, RowId row, const Item& item) {
  execute(database, "DELETE FROM options WHERE item_id = ?", row);
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    const auto& [text, explanation] = item.options[option];
    execute(database,
            "INSERT INTO options (item_id, label, text, text_format, explanation, explanation_format) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            row, option_label(option), text.source, name_of(text.format), explanation.source,
            name_of(explanation.format));
  }
  execute(database, "DELETE FROM topics WHERE item_id = ?", row);
  for (std::size_t topic = 0; topic < item.topics.size(); ++topic) {
    execute(database, "INSERT INTO topics (item_id, position, topic) VALUES (?, ?, ?)", row, topic + 1,
            item.topics[topic]);
  }
}

void replace_attributes(Database& database, RowId row, const Item& item) {
  execute(database, "DELETE FROM attributes WHERE item_id = ?", row);
  for (const auto& [name, value] : item.attributes) {
    execute(database, "INSERT INTO attributes (item_id, name, value) VALUES (?, ?, ?)", row, name, value);
  }
}

void load_attributes(Database& database, const std::string& chosen, std::map<RowId, Item>& items) {
  Query query(database,
              "SELECT item_id, name, value FROM attributes "
              "WHERE item_id IN (SELECT value FROM json_each(?)) ORDER BY item_id, name",
              chosen);
  while (query.next()) {
    items.at(query.get<RowId>(0)).attributes.emplace_back(query.get<std::string>(1), query.get<std::string>(2));
  }
}

/// Those of the bank's items, or `all` of the exam's.
void load_passages(Database& database, Bank& bank, bool all) {
  Query query(database,
              all ? "SELECT name, title, text, text_format FROM passages WHERE exam_id = ?"
                  : "SELECT name, title, text, text_format FROM passages WHERE exam_id = ? AND name IN "
                    "(SELECT passage FROM items WHERE id IN (SELECT value FROM json_each(?)))",
              bank.exam());
  if (!all) {
    query.bind(rows_json(bank));
  }
  while (query.next()) {
    const auto id = query.get<std::string>(0);
    bank.passages[id] = {.id = id, .title = query.get<std::string>(1), .text = text_at(query, 2)};
  }
}

/// `chosen` is from rows_json().
Bank load_items(Database& database, RowId exam, const std::string& chosen) {
  std::map<RowId, Item> items;
  Query rows(database,
             "SELECT id, name, key, domain, source_url, difficulty_label, variant_group, status, keeps_order, "
             "kind, part_marks, bare_max_score, points, "
             "text, text_format, explanation, explanation_format, trap, trap_format, passage FROM items "
             "WHERE id IN (SELECT value FROM json_each(?))",
             chosen);
  while (rows.next()) {
    RowId row = 0;
    Item item;
    std::string status;
    std::string kind;
    rows.read(row, item.id, item.key, item.domain, item.source_url, item.difficulty_label, item.variant_group, status,
              item.keeps_order, kind, item.part_marks, item.bare_max_score, item.points);
    item.kind = question_kind_named(kind).value_or(QuestionKind::choice);
    item.text = text_at(rows, 13);
    item.explanation = text_at(rows, 15);
    item.trap = text_at(rows, 17);
    item.passage = rows.get<std::string>(19);
    item.status = status == "retired" ? ItemStatus::retired : status == "held" ? ItemStatus::held : ItemStatus::active;
    items.emplace(row, std::move(item));
  }
  Query options(database,
                "SELECT item_id, text, text_format, explanation, explanation_format FROM options "
                "WHERE item_id IN (SELECT value FROM json_each(?)) ORDER BY item_id, label",
                chosen);
  while (options.next()) {
    items.at(options.get<RowId>(0)).options.push_back({text_at(options, 1), text_at(options, 3)});
  }
  Query topics(database,
               "SELECT item_id, topic FROM topics "
               "WHERE item_id IN (SELECT value FROM json_each(?)) ORDER BY item_id, position",
               chosen);
  while (topics.next()) {
    items.at(topics.get<RowId>(0)).topics.push_back(topics.get<std::string>(1));
  }

  load_parts(database, chosen, items);
  load_attributes(database, chosen, items);

  Bank bank(exam);
  for (auto& [row, item] : items) {
    bank.put(row, std::move(item));
  }
  bank.blueprint = load_blueprint(database, exam);
  return bank;
}

bool reads_the_same(const Item& one, const Item& other) {
  const auto words = [](const Item& item) {
    return std::tie(item.text, item.options, item.parts, item.explanation, item.trap, item.topics, item.passage);
  };
  return words(one) == words(other);
}

}  // namespace

Bank load_bank(Database& database, RowId exam) {
  const Transaction snapshot(database, Transaction::read);
  Bank bank = load_items(database, exam, rows_json(item_rows(database, exam)));
  load_passages(database, bank, true);
  return bank;
}

Bank load_bank(Database& database, RowId exam, std::span<const RowId> rows) {
  const Transaction snapshot(database, Transaction::read);
  Bank bank = load_items(database, exam, rows_json(rows));
  load_passages(database, bank, false);
  return bank;
}

ItemIndex save_item(Database& database, Bank& bank, Item item) {
  store_pictures(database, bank.exam(), item);
  const std::optional<ItemIndex> stored = bank.find(item.id);
  if (stored) {
    record_version(database, bank, *stored, item);
    carry_marks_over(database, bank, *stored, item);
  }
  Query upsert(database,
               "INSERT INTO items (exam_id, name, text, key, domain, explanation, trap, source_url, difficulty_label, "
               "variant_group, status, text_format, explanation_format, trap_format, keeps_order, "
               "kind, part_marks, bare_max_score, points, passage) "
               "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20) "
               "ON CONFLICT (exam_id, name) DO UPDATE SET (text, key, domain, explanation, trap, source_url, "
               "difficulty_label, variant_group, status, text_format, explanation_format, trap_format, keeps_order, "
               "kind, part_marks, bare_max_score, points, passage) = "
               "(?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20)",
               bank.exam(), item.id, item.text.source, item.key, item.domain, item.explanation.source, item.trap.source,
               item.source_url, item.difficulty_label, item.variant_group, name_of(item.status),
               name_of(item.text.format), name_of(item.explanation.format), name_of(item.trap.format), item.keeps_order,
               name_of(item.kind), item.part_marks, item.bare_max_score, item.points, item.passage);
  upsert.run();
  const RowId row = stored ? bank.row_of(*stored) : database.connection().sqlite.getLastInsertRowid();
  if (!stored) {
    record_new_item(database, row);
  }
  if (!stored || !reads_the_same(bank[*stored], item)) {
    replace_options_and_topics(database, row, item);
    index_item(database, bank.exam(), row, item);
  }
  mark_bank_changed(database, bank.exam());
  if (stored ? bank[*stored].parts != item.parts : !item.parts.empty()) {
    replace_parts(database, row, item.parts);
  }
  if (stored ? bank[*stored].attributes != item.attributes : !item.attributes.empty()) {
    replace_attributes(database, row, item);
  }
  const auto marking = [](const Item& one) { return std::tie(one.key, one.parts, one.part_marks, one.bare_max_score); };
  const bool new_key = !stored || marking(bank[*stored]) != marking(item);
  const ItemIndex index = bank.put(row, std::move(item));
  if (new_key) {
    mark_evidence_changed(database, bank.exam());
  }
  if (new_key && stored) {
    mark_again(database, bank, index);
  }
  return index;
}

void save_passage(Database& database, Bank& bank, Passage passage) {
  store_pictures(database, bank.exam(), passage.text);
  keep_passage(database, bank, passage.id);
  execute(database, "INSERT OR REPLACE INTO passages (exam_id, name, title, text, text_format) VALUES (?, ?, ?, ?, ?)",
          bank.exam(), passage.id, passage.title, passage.text.source, name_of(passage.text.format));
  index_passage(database, bank.exam(), passage.id);
  Passage& place = bank.passages[passage.id];
  place = std::move(passage);
  mark_bank_changed(database, bank.exam());
}

Blueprint load_blueprint(Database& database, RowId exam) {
  Blueprint blueprint;
  Query settings(database,
                 "SELECT questions, minutes, pass_mark_low, pass_mark_high, kept_back, part_marks, assembly, "
                 "scale_min, scale_max, scale_pass FROM exams WHERE id = ?",
                 exam);
  if (settings.next()) {
    std::optional<double> low;
    std::optional<double> high;
    std::string assembly;
    VendorScale scale;
    std::optional<double> scale_pass;
    settings.read(blueprint.questions, blueprint.minutes, low, high, blueprint.kept_back, blueprint.part_marks,
                  assembly, scale.min, scale.max, scale_pass);
    blueprint.assembly = read_written_assembly(assembly);
    if (scale_pass) {
      scale.pass = *scale_pass;
      blueprint.scale = scale;
    }
    if (low && high) {
      blueprint.pass_mark = PassMark{.low = *low, .high = *high};
    }
  }
  Query weights(database, "SELECT domain, weight FROM domain_weights WHERE exam_id = ? ORDER BY position", exam);
  while (weights.next()) {
    DomainWeight& entry = blueprint.domains.emplace_back();
    weights.read(entry.domain, entry.weight);
  }
  return blueprint;
}

void save_blueprint(Database& database, RowId exam, const Blueprint& blueprint) {
  if (const Blueprint stored = load_blueprint(database, exam); stored != blueprint) {
    keep_blueprint(database, stored);
  }
  const std::optional<PassMark>& mark = blueprint.pass_mark;
  execute(
      database,
      "UPDATE exams SET questions = ?, minutes = ?, pass_mark_low = ?, pass_mark_high = ?, kept_back = ? WHERE id = ?",
      blueprint.questions, blueprint.minutes, mark ? std::optional(mark->low) : std::nullopt,
      mark ? std::optional(mark->high) : std::nullopt, blueprint.kept_back, exam);
  const auto of_scale = [&](double VendorScale::*part) {
    return blueprint.scale ? std::optional(*blueprint.scale.*part) : std::nullopt;
  };
  execute(database, "UPDATE exams SET assembly = ?, scale_min = ?, scale_max = ?, scale_pass = ? WHERE id = ?",
          write_assembly(blueprint.assembly), of_scale(&VendorScale::min), of_scale(&VendorScale::max),
          of_scale(&VendorScale::pass), exam);
  execute(database, "DELETE FROM domain_weights WHERE exam_id = ?", exam);
  int position = 0;
  for (const DomainWeight& entry : blueprint.domains) {
    execute(database, "INSERT INTO domain_weights (exam_id, position, domain, weight) VALUES (?, ?, ?, ?)", exam,
            ++position, entry.domain, entry.weight);
  }
  mark_bank_changed(database, exam);

  if (execute(database, "UPDATE exams SET part_marks = ?1 WHERE id = ?2 AND part_marks <> ?1", blueprint.part_marks,
              exam) > 0) {
    const Bank bank = load_bank(database, exam);
    for (ItemIndex item = 0; item < bank.size(); ++item) {
      if (bank[item].key.size() > 1) {
        mark_again(database, bank, item);
        mark_evidence_changed(database, exam);
      }
    }
  }
}

}  // namespace ogive::data
