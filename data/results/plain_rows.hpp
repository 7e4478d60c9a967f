#pragma once

#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {

struct PlainColumns {
  Column learner = 0;
  Column item = 1;
  Column mark = 2;
};

/// The quick way through the usual big log: rows of just a learner, an item and a 0 or 1, in ASCII that needs no
/// unquoting or trimming. It adds rows up to the first that is anything else, and returns a scanner of the rest.
[[nodiscard]] RowScanner read_plain_rows(const Table& table, const PlainColumns& columns, LogBuilder& builder);

}  // namespace ogive::data
