#include "ogive/data/store/remembered.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

Stamp stamp_of_file(Database& database) {
  return {select_value<std::int64_t>(database, "PRAGMA data_version").value_or(0),  // Other connections' writes.
          select_value<std::int64_t>(database, "SELECT total_changes()").value_or(0)};
}

Remembered& remembered_place(Database& database, std::type_index type, std::int64_t exam) {
  return database.connection().remembered[{type, exam}];
}

}  // namespace ogive::data
