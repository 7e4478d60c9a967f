#include "ogive/engine/import/owners_edits.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/store/changes/item_fields.hpp"
#include "ogive/data/store/imports/imports.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/changes/restore_items.hpp"
#include "ogive/engine/import/revision.hpp"

namespace ogive::engine {
namespace {

bool differ_in(std::string_view field, const data::Item& first, const data::Item& second) {
  return std::ranges::count(data::differing_fields(first, second), field) > 0;
}

/// A file that leaves an option's explanation empty says nothing about it.
bool gives_options_of(const data::Item& given, const data::Item& earlier) {
  return std::ranges::equal(given.options, earlier.options, [](const data::Option& said, const data::Option& was) {
    return said.text == was.text && (said.explanation.empty() || said.explanation == was.explanation);
  });
}

/// No file replaces the answers that the owner has accepted, so they are no edit that it could undo.
data::Item without_accepted_by_owner(data::Item item) {
  for (data::Part& part : item.parts) {
    std::erase_if(part.accepted, [](const data::Accepted& accepted) { return accepted.by_owner; });
  }
  return item;
}

struct FieldEdits {
  bool any = false;                            // The owner has edited the field since an import last changed it.
  const data::ItemVersion* in_file = nullptr;  // The version before such an edit, if that is what the file says.
};

FieldEdits find_edits(std::span<const data::ItemVersion> versions, std::string_view field, const data::Item& given,
                      const data::Item& revised) {
  FieldEdits edits;
  for (std::size_t place = versions.size() - 1; place > 0 && edits.in_file == nullptr; --place) {
    const std::optional<data::StoredChange>& change = versions[place].change;
    const data::Item& earlier = versions[place - 1].item;
    if (!change || !change->stands() || !differ_in(field, earlier, versions[place].item)) {
      continue;
    }
    if (change->kind == data::kImportChange) {
      break;
    }
    edits.any = edits.any ||
                differ_in(field, without_accepted_by_owner(earlier), without_accepted_by_owner(versions[place].item));
    if (field == "options" ? gives_options_of(given, earlier)
                           : !differ_in(field, given, earlier) || !differ_in(field, revised, earlier)) {
      edits.in_file = &versions[place - 1];
    }
  }
  return edits;
}

/// The options, parts and key make sense only together. A key that no version had is the file's own news.
void keep_way_of_answering(std::span<const data::ItemVersion> versions, const data::Item& given, RespectedEdits& kept) {
  const data::Item& stored = versions.back().item;
  data::copy_fields({"kind", "options", "parts", "key"}, stored, kept.given);
  kept.moves = revise(given, std::nullopt, stored).moves;
  const bool key_is_old = std::ranges::any_of(versions, [&](const data::ItemVersion& version) {
    return version.item.key == given.key && gives_options_of(given, version.item);
  });
  if (const data::Choice key = kept.moves->apply(given.key); !key_is_old && !key.empty()) {
    kept.given.key = key;
  }
}

std::string in_field_words(const data::FieldNames& fields) {
  return data::join(data::vector_of(fields, [](std::string_view field) { return std::string(field_words(field)); }),
                    ", ");
}

}  // namespace

RespectedEdits respect_edits(std::span<const data::ItemVersion> versions, const data::Item& given,
                             const data::Item& revised) {
  const data::ItemVersion& stored = versions.back();
  RespectedEdits respected{.given = given};
  data::FieldNames kept;
  data::FieldNames replaced;
  for (const std::string_view field : data::differing_fields(stored.item, revised)) {
    if (field == "key" || field == "status" || field == "variant_group") {
      continue;  // revise() has weighed these against what the file said last time.
    }
    const FieldEdits edits = find_edits(versions, field, given, revised);
    if (edits.in_file == nullptr) {
      replaced.insert(replaced.end(), edits.any ? 1 : 0, field);
      continue;
    }
    kept.push_back(field);
    const bool is_answered_by = field == "kind" || field == "options" || field == "parts";
    if (is_answered_by && !respected.moves) {
      keep_way_of_answering(versions, given, respected);
    }
    if ((is_answered_by || field == "text") && edits.in_file->meaning != stored.meaning) {
      respected.has_earlier_meaning = true;
    }
  }
  data::copy_fields(kept, stored.item, respected.given);
  if (!kept.empty()) {
    respected.warnings.push_back(
        fmt::format("the file still has its earlier {}; your edit stays.", in_field_words(kept)));
  }
  if (!replaced.empty()) {
    respected.warnings.push_back(
        fmt::format("you had edited its {}, and the file replaces that with something new.", in_field_words(replaced)));
  }
  return respected;
}

void match_earlier_wordings(data::Database& database, const data::Bank& bank,
                            std::span<const data::ReadQuestion> questions, bool ids_are_firm,
                            std::vector<std::optional<data::ItemIndex>>& matches) {
  if (std::ranges::all_of(matches, [](const auto& match) { return match.has_value(); })) {
    return;
  }
  std::set<std::optional<data::ItemIndex>> taken(matches.begin(), matches.end());
  data::StringMap<data::ItemIndex> by_wording;
  for (const data::RowId row : data::items_reworded_by_owner(database, bank.exam())) {
    for (const data::ItemVersion& version : data::load_versions(database, bank, bank.index_of(row))) {
      by_wording.try_emplace(data::stable_id(version.item), bank.index_of(row));
    }
  }
  for (std::size_t index = 0; index < questions.size() && !by_wording.empty(); ++index) {
    const data::Item& given = questions[index].item;
    const auto found = matches[index] ? by_wording.end() : by_wording.find(data::stable_id(given));
    if (found != by_wording.end() && (!ids_are_firm || given.id.empty() || given.id == bank[found->second].id) &&
        taken.insert(found->second).second) {
      matches[index] = found->second;
    }
  }
}

}  // namespace ogive::engine
