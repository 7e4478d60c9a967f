#include "ogive/tools/operations/changes.hpp"

#include <charconv>

#include <fmt/core.h>

#include "ogive/data/error.hpp"

namespace ogive::tools {

data::RowId change_number(const std::string& typed) {
  data::RowId row = 0;
  std::from_chars(typed.data(), typed.data() + typed.size(), row);
  if (std::to_string(row) != typed) {
    throw data::Error::not_found(fmt::format("this exam has no change \"{}\"; changes are known by number", typed));
  }
  return row;
}

Listing<data::StoredChange> ListChanges::run(const Context& context) {
  const engine::Exam exam = context.exam();
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  Listing<data::StoredChange> listed{
      .results = data::list_changes(exam.database(), exam.row(), context.page.limit, context.page.offset),
      .total = data::count_changes(exam.database(), exam.row())};
  if (const std::size_t end = static_cast<std::size_t>(context.page.offset) + listed.results.size();
      end < listed.total) {
    listed.next_offset = end;
  }
  return listed;
}

Json UndoChange::to_json(const engine::UndoResult& result) {
  Json json = change_json(result.undone);
  json["changed"] = result.changed;
  json["notes"] = result.notes;
  return json;
}

engine::UndoResult UndoChange::run(const Context& context) const {
  return engine::undo_change(context.exam(), change_number(change));
}

}  // namespace ogive::tools
