#include "ogive/data/store/schema.hpp"

#include <array>

#include <fmt/core.h>

#include "ogive/data/embedded.hpp"
#include "ogive/data/error.hpp"
#include "ogive/data/store/learner_names.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

constexpr int kApplicationId = 0x4f474956;  // "OGIV"

struct Migration {
  int version;
  std::string_view name;  // Of the script schema/<version>_<name>.sql, which never changes once released.
};

constexpr std::array kMigrations{
    Migration{1, "bank"},       Migration{1, "evidence"}, Migration{1, "calibrations"}, Migration{1, "readiness"},
    Migration{1, "fixes"},      Migration{1, "origins"},  Migration{1, "sessions"},     Migration{1, "access"},
    Migration{2, "texts"},      Migration{3, "marks"},    Migration{3, "models"},       Migration{3, "learning"},
    Migration{3, "answers"},    Migration{3, "assembly"}, Migration{3, "study"},        Migration{3, "quizzes"},
    Migration{3, "disclosure"}, Migration{4, "changes"},  Migration{4, "versions"},     Migration{4, "search"},
    Migration{4, "pictures"},   Migration{4, "exams"},    Migration{4, "imports"},      Migration{4, "learners"},
    Migration{4, "guests"},     Migration{4, "teaching"}, Migration{4, "sites"},        Migration{4, "events"},
    Migration{4, "slices"},     Migration{4, "totals"},
};

}  // namespace

int checked_format_version(Database& database) {
  Query header(database,
               "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
               "FROM pragma_application_id, pragma_user_version");
  header.next();
  int application = 0;
  int version = 0;
  int tables = 0;
  header.read(application, version, tables);
  if (application == 0 && version == 0 && tables == 0) {
    return 0;
  }
  if (application != kApplicationId || version < 1) {
    throw Error::invalid(fmt::format("{} is not an ogive database; it was left untouched", database.path()));
  }
  if (version > kFormatVersion) {
    throw Error::invalid(
        fmt::format("{} was written by a newer version of ogive (format {}; this one reads up to {}); it was left "
                    "untouched. Upgrade ogive to open it",
                    database.path(), version, kFormatVersion));
  }
  return version;
}

void migrate(Database& database) {
  Transaction transaction(database, Transaction::write);
  const int version = checked_format_version(database);  // Another process may have migrated it meanwhile.
  SQLite::Database& sqlite = database.connection().sqlite;
  define_name_functions(database);
  for (const Migration& migration : kMigrations) {
    if (migration.version > version) {
      sqlite.exec(std::string(embedded_file(fmt::format("store/schema/{}_{}.sql", migration.version, migration.name))));
    }
  }
  if (version > 0 && version < 4) {
    bring_banks_to_format_4(database);
  }
  sqlite.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kFormatVersion));
  transaction.commit();
}

}  // namespace ogive::data
