#include "ogive/engine/editor/editor.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/banks/checks/leftovers.hpp"
#include "ogive/data/error.hpp"
#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/store/bank/fixes.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/changes/item_fields.hpp"
#include "ogive/data/store/changes/meanings.hpp"
#include "ogive/data/store/changes/versions.hpp"
#include "ogive/data/store/marks/first_answers.hpp"
#include "ogive/data/store/marks/revised_marks.hpp"
#include "ogive/data/store/names.hpp"
#include "ogive/data/store/sessions/on_screen.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/bank/domain_weight.hpp"
#include "ogive/engine/changes/meaning.hpp"
#include "ogive/engine/editor/version_list.hpp"
#include "ogive/engine/import/revision.hpp"
#include "ogive/engine/session/present_item.hpp"

namespace ogive::engine {
namespace {

std::optional<data::Passage> stored_passage(const data::Bank& bank, const std::string& id) {
  const auto found = bank.passages.find(id);
  return found == bank.passages.end() ? std::nullopt : std::optional(found->second);
}

std::string stamp_of_passage(const data::Bank& bank, const std::string& id) {
  const data::Passage passage = stored_passage(bank, id).value_or(data::Passage());
  return fmt::format("{:x}", std::hash<std::string>{}(passage.title + '\n' + passage.text.source));
}

/// An edit worked out against the bank.
class EditPlan {
 public:
  EditPlan(data::Database& database, const data::Bank& bank, const Edit& edit)
      : database_(database),
        edit_(edit),
        index_(edit.is_new ? std::nullopt : std::optional(bank.require(edit.item))),
        stored_(index_ ? data::with_pictures(database, bank[*index_]) : data::Item()) {
    QuestionDraft draft = edit.draft;
    draft.passage = data::composed(data::trim(draft.passage.value_or(stored_.passage)));
    old_passage_ = data::with_pictures(database, stored_passage(bank, *draft.passage));
    if (*draft.passage != stored_.passage && draft.passage_text.value_or("").empty()) {
      draft.passage_title = draft.passage_text = std::nullopt;  // It joins the case study as that stands.
    }
    result.question = apply_draft(draft, stored_, old_passage_);
    data::Item& item = result.question.item;
    item.id = index_ ? stored_.id : edit.item.empty() ? data::stable_id(item) : data::composed(edit.item);
    if (!result.question.problem.empty()) {
      return;
    }
    settle_domain(bank);
    moves_ = revise(stored_, std::nullopt, item).moves;
    weigh_meaning(bank);
    settle_hold();
    warn_of_consequences();
    result.differences = differences_between(stored_, item);
    if (rewrites_passage()) {
      std::ranges::copy(differences_between(old_passage_.value_or(data::Passage()), *result.question.passage),
                        std::back_inserter(result.differences));
    }
  }

  void check(const data::Bank& bank) const {
    const data::Item& item = result.question.item;
    if (!result.question.problem.empty()) {
      throw data::Error::invalid(result.question.problem);
    }
    if (!index_) {
      data::check_new_name("question", item.id);
      if (item.id == "." || item.id == ".." || item.id.find_first_of("\r\n") != std::string::npos) {
        throw data::Error::invalid("a question's id cannot be only dots, or hold a line break");
      }
      if (bank.find(item.id)) {
        throw data::Error::conflict(fmt::format(
            edit_.item.empty() ? fmt::runtime("this question is in the bank already, as \"{}\"")
                               : fmt::runtime("there is a question \"{}\" already; give this one another id"),
            item.id));
      }
    } else if (edit_.version) {
      check_version(bank, *index_, *edit_.version);
    }
    if (rewrites_passage() && old_passage_ &&
        (item.passage != stored_.passage ||
         edit_.passage_stamp.value_or(stamp_of_passage(bank, item.passage)) != stamp_of_passage(bank, item.passage))) {
      throw data::Error::conflict(fmt::format(
          item.passage != stored_.passage
              ? fmt::runtime(
                    "there is a case study \"{}\" already; leave its text empty to use it, or choose another name")
              : fmt::runtime("the case study \"{}\" has been changed since you opened it"),
          item.passage));
    }
    if (index_ && !result.afresh && !stored_.is_bare() && stored_.kind != item.kind) {
      throw data::Error::invalid("the question is now answered in another way, so its statistics cannot be kept");
    }
  }

  [[nodiscard]] std::string summary() const {
    const std::string& id = result.question.item.id;
    if (!index_) {
      return fmt::format("Added question {}", id);
    }
    std::vector<std::string> things = data::vector_of(result.differences, [](const Difference& difference) {
      return data::fold(difference.what.substr(0, 1)) + difference.what.substr(1);
    });
    constexpr std::size_t kMostNamed = 4;
    if (things.size() > kMostNamed) {
      things.resize(kMostNamed);
      things.back() = "more";
    }
    return fmt::format("Edited question {}{}{}", id,
                       things.empty() ? "" : fmt::format(" ({})", fmt::join(things, "; ")),
                       result.afresh ? ", with new statistics" : "");
  }

  void store(data::Bank& bank, data::Time now) {
    data::Item item = result.question.item;
    data::store_pictures(database_, bank.exam(), item);
    if (rewrites_passage()) {
      data::save_passage(database_, bank, *result.question.passage);
    }
    if (index_ && result.afresh) {
      std::vector<data::ItemIndex> renewed = others_;
      renewed.push_back(*index_);
      data::start_afresh(database_, bank, renewed);
      for (const data::ItemIndex other : others_) {
        data::save_item(database_, bank, bank[other]);
      }
    } else if (index_) {
      data::keep_on_screens(database_, bank, *index_, item, moves_);
      data::rename_picks(database_, bank, *index_, item);
    }
    const data::ItemIndex index =
        index_ && !result.afresh && item == bank[*index_] ? *index_ : data::save_item(database_, bank, item);
    if (index_ && !result.afresh) {
      follow_options(bank, index, now);
    }
    result.version = data::present_version(database_, bank.row_of(index));
  }

  EditResult result;

 private:
  [[nodiscard]] bool rewrites_passage() const {
    const std::optional<data::Passage>& passage = result.question.passage;
    return passage && !passage->text.empty() && (!old_passage_ || *old_passage_ != *passage);
  }

  [[nodiscard]] bool has_new_key() const { return moves_.apply(stored_.key) != result.question.item.key; }

  /// Spelled as the bank has it, so that "networking" does not start a domain beside "Networking".
  void settle_domain(const data::Bank& bank) {
    std::string& domain = result.question.item.domain;
    if (index_ && domain == stored_.domain) {
      return;
    }
    const std::string folded = data::fold(domain);
    const auto is_alike = [&](const data::Item& other) {
      return other.id != stored_.id && data::fold(other.domain) == folded;
    };
    if (std::ranges::count(bank.items(), domain, &data::Item::domain) == 0) {
      if (const auto alike = std::ranges::find_if(bank.items(), is_alike); alike != bank.items().end()) {
        domain = alike->domain;
      }
    }
    if (has_no_weight(bank.blueprint, domain)) {
      result.question.warnings.push_back(
          domain.empty()
              ? "the question has no domain, so exams will leave it out."
              : fmt::format("the blueprint gives \"{}\" no weight, so exams will leave this question out.", domain));
    }
  }

  void weigh_meaning(const data::Bank& bank) {
    if (!index_) {
      return;
    }
    const data::Item& item = result.question.item;
    const bool retells =
        rewrites_passage() && old_passage_ && says_something_else(old_passage_->text, result.question.passage->text);
    for (data::ItemIndex other = 0; retells && other < bank.size(); ++other) {
      if (other != *index_ && bank[other].passage == item.passage) {
        others_.push_back(other);
      }
    }
    result.others_on_passage = others_.size();
    result.proposes_afresh = retells || changes_meaning(stored_, item) ||
                             (!stored_.passage.empty() && !item.passage.empty() && stored_.passage != item.passage);
    result.afresh =
        edit_.statistics == Statistics::as_proposed ? result.proposes_afresh : edit_.statistics == Statistics::afresh;
    result.version = data::present_version(database_, bank.row_of(*index_));
    result.learners = data::load_first_answers(database_, bank, *index_, 0).learners;
    result.votes = data::load_all_votes(database_, bank, *index_).total();
  }

  void settle_hold() {
    data::Item& item = result.question.item;
    const std::string giveaway = data::giveaway_in(item);
    const bool gave_away = !data::giveaway_in(stored_).empty();
    if (!giveaway.empty() && !gave_away && item.status == data::ItemStatus::active) {
      item.status = data::ItemStatus::held;
      result.question.warnings.push_back(fmt::format(
          "the question gives away its key, since {}. It is held out of exams until you correct that.", giveaway));
    } else if (giveaway.empty() && item.status == data::ItemStatus::held &&
               (gave_away || result.afresh || has_new_key())) {
      item.status = data::ItemStatus::active;
    }
  }

  void warn_of_consequences() {
    const data::Item& item = result.question.item;
    std::vector<std::string>& warnings = result.question.warnings;
    if (stored_.key.size() == 1 && item.key.size() > 1) {
      warnings.push_back(fmt::format("learners must now choose all {} right options, where they used to choose one.",
                                     item.key.size()));
    }
    for (std::size_t option = 0; !result.afresh && option < moves_.positions.size(); ++option) {
      if (!moves_.positions[option]) {
        warnings.push_back(fmt::format("the old option {} is gone. Answers that chose it keep the mark that they have.",
                                       data::option_label(option)));
      }
    }
  }

  /// Holds and other fixes make versions too, but an edit overwrites nothing of theirs.
  void check_version(const data::Bank& bank, data::ItemIndex index, int version) const {
    const std::vector<data::ItemVersion> versions = data::load_versions(database_, bank, index);
    data::Item started_from = require_version(versions, version).item;
    data::copy_fields({"status", "variant_group"}, bank[index], started_from);
    if (started_from != bank[index]) {
      throw data::Error::conflict(fmt::format(
          "question \"{}\" has been changed since you opened it: you started from version {}, and it is now at {}",
          stored_.id, version, versions.size()));
    }
  }

  /// Stored answers and votes go where their options went, and a corrected key is noted as such.
  void follow_options(const data::Bank& bank, data::ItemIndex index, data::Time now) const {
    if (moves_.changes_labels()) {
      data::relabel_options(database_, bank, {{index, moves_}});
      if (std::optional<data::ItemOrigin> origin = data::load_origins(database_, bank)[index]) {
        origin->key = moves_.apply(origin->key);
        data::save_origin(database_, bank, index, *origin);
      }
    }
    if (const data::Choice old_key = moves_.apply(stored_.key); has_new_key() && !old_key.empty()) {
      data::append_key_change(database_, bank,
                              {.item = index, .old_key = old_key, .new_key = bank[index].key, .changed_at = now});
    }
  }

  data::Database& database_;
  const Edit& edit_;
  std::optional<data::ItemIndex> index_;
  data::Item stored_;
  std::optional<data::Passage> old_passage_;
  data::OptionMoves moves_;
  std::vector<data::ItemIndex> others_;
};

}  // namespace

EditResult preview_edit(const Exam& exam, const Edit& edit) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  EditResult result = EditPlan(exam.database(), *bank, edit).result;
  result.as_asked = present_item(*bank, result.question.item);
  result.as_asked.passage = result.question.passage;
  return result;
}

EditResult save_edit(const Exam& exam, const Edit& edit) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  data::Bank bank = *exam.bank();
  EditPlan plan(exam.database(), bank, edit);
  plan.check(bank);
  data::Change change(exam.database(), exam.row(), edit.is_new ? "add" : "edit", plan.summary(), exam.now());
  plan.store(bank, exam.now());
  plan.result.change = change.keep_if_any();
  transaction.commit();
  return std::move(plan.result);
}

QuestionSource question_source(const Exam& exam, std::string_view item, std::optional<int> version) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  const std::vector<data::ItemVersion> versions = data::load_versions(exam.database(), *bank, bank->require(item));
  const data::Item& wanted = require_version(versions, version.value_or(versions.back().number)).item;
  return {.item = wanted.id,
          .version = versions.back().number,
          .passage_stamp = stamp_of_passage(*bank, wanted.passage),
          .draft = draft_of(data::with_pictures(exam.database(), wanted),
                            data::with_pictures(exam.database(), stored_passage(*bank, wanted.passage)))};
}

}  // namespace ogive::engine
