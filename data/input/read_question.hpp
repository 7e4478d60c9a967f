#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ogive/data/error.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/records/item.hpp"
#include "ogive/data/records/passage.hpp"

namespace ogive::data {

/// A question as a bank reader returns it.
struct ReadQuestion {
  /// Its id is empty where the file gives none: the import then makes a stable one. A title or a running number may
  /// serve as an id, since the import keeps different questions apart even when their ids are equal.
  Item item;
  Place place;
  std::optional<Tally> tally;
  bool id_is_global = false;  // It names the exam too, so it is this question in any file.
  std::string vote_source;    // Such as the site's name; empty for the default source.
  /// The case study that `item.passage` names, if the file holds its text. Its questions share it.
  std::shared_ptr<const Passage> passage;
  bool may_repeat_passage = false;  // Its layout is one in which sites put a case study above each stem.
};

}  // namespace ogive::data
