#include "ogive/engine/audit/fixes.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/audit/checks/flag.hpp"
#include "ogive/data/banks/checks/leftovers.hpp"
#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/store/bank/fixes.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/events.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/audit/accepted_answers.hpp"
#include "ogive/engine/changes/undo.hpp"

namespace ogive::engine {
namespace {

constexpr std::string_view kKeyKind = "key";

/// What a fix is listed as among the changes.
struct FixName {
  std::string_view kind;
  std::string summary;
};

/// Runs `fix` as one change. It edits a copy of the item, which is then stored, and returns whether it changed
/// anything else.
FixResult apply_fix(const Exam& exam, std::string_view id, const FixName& name,
                    const std::function<bool(data::Bank&, data::ItemIndex, data::Item&)>& fix) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  data::Bank bank = *exam.bank();
  const data::ItemIndex index = bank.require(id);
  FixResult result{.item = bank[index]};
  data::Change change(exam.database(), exam.row(), name.kind, name.summary, exam.now());
  result.changed = fix(bank, index, result.item);
  if (result.item != bank[index]) {
    result.changed = true;
    data::save_item(exam.database(), bank, result.item);
  }
  result.item = data::with_pictures(exam.database(), std::move(result.item));
  if (result.changed) {
    result.change = change.row();
  } else {
    change.drop();
  }
  result.key_changes = data::load_key_changes(exam.database(), bank, index);
  transaction.commit();
  return result;
}

FixResult edit_item(const Exam& exam, std::string_view id, const FixName& name,
                    const std::function<void(data::Item&)>& edit) {
  return apply_fix(exam, id, name, [&](data::Bank&, data::ItemIndex, data::Item& item) {
    edit(item);
    return false;
  });
}

void release_hold(data::Item& item) {
  if (item.status == data::ItemStatus::held && data::giveaway_in(item).empty()) {
    item.status = data::ItemStatus::active;
  }
}

data::Choice checked_key(const data::Item& item, std::string_view letters) {
  if (!item.parts.empty()) {
    throw data::Error::conflict(
        fmt::format("question \"{}\" is answered in parts, so it has no key of letters; accept a typed answer, or edit "
                    "the question",
                    item.id));
  }
  if (item.is_bare()) {
    throw data::Error::conflict(
        fmt::format("question \"{}\" has no options, so it cannot have a key; import its text first", item.id));
  }
  const std::optional<data::Choice> key = data::Choice::parse(letters);
  if (!key || key->empty() || !key->fits(item.options.size())) {
    throw data::Error::invalid(fmt::format("\"{}\" is not a key for question \"{}\": give letters from A to {}",
                                           letters, item.id, data::option_label(item.options.size() - 1)));
  }
  return *key;
}

std::string checked_flag(std::string_view flag) {
  const auto names = data::vector_of(analytics::kAuditFlags, [](const auto& words) { return std::string(words.name); });
  if (std::ranges::count(names, flag) == 0) {
    throw data::Error::invalid(fmt::format("there is no flag \"{}\"; the flags are {}{}", flag, data::join(names, ", "),
                                           data::suggest(flag, names)));
  }
  return std::string(flag);
}

std::string flag_in_words(std::string_view flag) {
  const auto* const words =
      std::ranges::find(analytics::kAuditFlags, flag, [](const auto& one) { return std::string_view(one.name); });
  return data::in_quotes(words == analytics::kAuditFlags.end() ? flag : std::string_view(words->title));
}

/// Undoes the latest key change as the change that it was, which brings back a hold that it released. Empty if it was
/// part of something larger, or the options have moved since.
std::optional<FixResult> undo_as_change(const Exam& exam, std::string_view id) {
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  const auto bank = exam.bank();
  const data::ItemIndex index = bank->require(id);
  const std::vector<data::KeyChange> changes = data::load_key_changes(database, *bank, index);
  const auto change =
      changes.empty() ? std::nullopt : data::change_of_key_change(database, exam.row(), changes.back().row);
  if (!change || change->kind != kKeyKind || changes.back().undone_at ||
      data::later_change_to_answers(database, change->row, bank->row_of(index))) {
    return std::nullopt;
  }
  undo_change(exam, change->row);
  FixResult result{.changed = true,
                   .item = data::with_pictures(database, (*exam.bank())[index]),
                   .key_changes = data::load_key_changes(database, *bank, index)};
  transaction.commit();
  return result;
}

std::string unused_variant_group(const data::Bank& bank, const std::string& wanted) {
  std::string group = wanted;
  for (int copy = 2; std::ranges::count(bank.items(), group, &data::Item::variant_group) > 0; ++copy) {
    group = fmt::format("{} ({})", wanted, copy);
  }
  return group;
}

}  // namespace

FixResult set_key(const Exam& exam, std::string_view item, std::string_view letters) {
  const FixName name{kKeyKind, fmt::format("Changed the key of question {} to {}", item,
                                           data::Choice::parse(letters).value_or(data::Choice()).letters())};
  return apply_fix(exam, item, name, [&](data::Bank& bank, data::ItemIndex index, data::Item& edited) {
    const data::Choice key = checked_key(edited, letters);
    if (key != edited.key) {
      data::append_key_change(exam.database(), bank,
                              {.item = index, .old_key = edited.key, .new_key = key, .changed_at = exam.now()});
      edited.key = key;
      release_hold(edited);
    }
    return false;
  });
}

FixResult undo_key_change(const Exam& exam, std::string_view item) {
  if (std::optional<FixResult> undone = undo_as_change(exam, item)) {
    return std::move(*undone);
  }
  const FixName name{"fix", fmt::format("Took back the latest key change of question {}", item)};
  return apply_fix(exam, item, name, [&](data::Bank& bank, data::ItemIndex index, data::Item& edited) {
    const std::vector<data::KeyChange> changes = data::load_key_changes(exam.database(), bank, index);
    if (changes.empty()) {
      throw data::Error::conflict(fmt::format("the key of question \"{}\" has never been changed", edited.id));
    }
    const data::KeyChange& latest = changes.back();
    if (latest.undone_at) {
      return false;
    }
    if (edited.key != latest.new_key || !latest.old_key.fits(edited.options.size())) {
      throw data::Error::conflict(fmt::format(
          "an import has replaced question \"{}\" since its key was changed; set the key that you want", edited.id));
    }
    data::mark_key_change_undone(exam.database(), latest.row, exam.now());
    edited.key = latest.old_key;
    release_hold(edited);
    return true;
  });
}

FixResult accept_answer(const Exam& exam, std::string_view item, const PartAnswer& given, double tolerance) {
  const FixName name{"fix", fmt::format("Accepted {} for question {}", data::in_quotes(given.answer), item)};
  return edit_item(exam, item, name,
                   [&](data::Item& edited) { add_accepted(edited, given.part, given.answer, tolerance); });
}

FixResult unaccept_answer(const Exam& exam, std::string_view item, const PartAnswer& given) {
  const FixName name{"fix", fmt::format("Stopped accepting {} for question {}", data::in_quotes(given.answer), item)};
  return edit_item(exam, item, name, [&](data::Item& edited) { remove_accepted(edited, given.part, given.answer); });
}

FixResult retire_item(const Exam& exam, std::string_view item) {
  const FixName name{"retire", fmt::format("Retired question {}", item)};
  return edit_item(exam, item, name, [](data::Item& edited) { edited.status = data::ItemStatus::retired; });
}

FixResult restore_item(const Exam& exam, std::string_view item) {
  const FixName name{"restore", fmt::format("Restored question {}", item)};
  return edit_item(exam, item, name, [](data::Item& edited) {
    if (edited.status == data::ItemStatus::retired) {
      edited.status = data::ItemStatus::active;
    }
  });
}

FixResult mark_variants(const Exam& exam, std::string_view item, std::string_view other) {
  const FixName name{"fix", fmt::format("Marked questions {} and {} as variants", item, other)};
  return apply_fix(exam, item, name, [&](data::Bank& bank, data::ItemIndex index, data::Item& edited) {
    const data::ItemIndex partner = bank.require(other);
    if (partner == index) {
      throw data::Error::invalid("a question cannot be a variant of itself");
    }
    const std::string joining = bank[partner].variant_group;
    if (edited.variant_group.empty()) {
      edited.variant_group = joining.empty() ? unused_variant_group(bank, edited.id) : joining;
    }
    bool moved = false;
    for (data::ItemIndex member = 0; member < bank.size() && joining != edited.variant_group; ++member) {
      if (member == partner || (!joining.empty() && bank[member].variant_group == joining)) {
        data::Item variant = bank[member];
        variant.variant_group = edited.variant_group;
        data::save_item(exam.database(), bank, std::move(variant));
        moved = true;
      }
    }
    return moved;
  });
}

FixResult unmark_variant(const Exam& exam, std::string_view item) {
  const FixName name{"fix", fmt::format("Separated question {} from its variants", item)};
  return edit_item(exam, item, name, [](data::Item& edited) { edited.variant_group.clear(); });
}

FixResult dismiss_flag(const Exam& exam, std::string_view item, std::string_view flag) {
  const FixName name{"fix", fmt::format("Dismissed {} for question {}", flag_in_words(flag), item)};
  return apply_fix(exam, item, name, [&](data::Bank& bank, data::ItemIndex index, data::Item& edited) {
    if (flag == name_of(analytics::AuditFlag::key_disputed)) {
      release_hold(edited);
    } else if (flag == name_of(analytics::AuditFlag::key_given_away) && edited.status == data::ItemStatus::held) {
      edited.status = data::ItemStatus::active;
    }
    return data::save_dismissal(exam.database(), bank, {.item = index, .flag = checked_flag(flag)}, exam.now());
  });
}

FixResult reopen_flag(const Exam& exam, std::string_view item, std::string_view flag) {
  const FixName name{"fix", fmt::format("Reopened {} for question {}", flag_in_words(flag), item)};
  return apply_fix(exam, item, name, [&](data::Bank& bank, data::ItemIndex index, data::Item&) {
    return data::delete_dismissal(exam.database(), bank, {.item = index, .flag = checked_flag(flag)});
  });
}

bool report_item(const Exam& exam, std::string_view item, std::string_view learner, std::string_view comment) {
  if (comment.size() > kLongestReportComment) {
    throw data::Error::invalid(fmt::format("the comment is longer than {} bytes", kLongestReportComment));
  }
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  const auto bank = exam.bank();
  const data::ItemIndex index = bank->require(item);
  const data::RowId reporter = data::require_learner(database, exam.row(), learner).row;
  const bool added = data::save_item_report(database, *bank, index, reporter, data::trim(comment), exam.now());
  if (added) {
    data::add_report_event(database, reporter, (*bank)[index].id, data::trim(comment), exam.now());
    data::delete_dismissal(database, *bank,
                           {.item = index, .flag = std::string(name_of(analytics::AuditFlag::reported))});
  }
  transaction.commit();
  return added;
}

}  // namespace ogive::engine
