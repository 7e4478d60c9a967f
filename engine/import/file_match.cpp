// ItemFinder::match: which stored item each question of a file is a version of.

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "ogive/data/results/listed_id.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/import/likeness.hpp"
#include "ogive/engine/import/passage_import.hpp"

namespace ogive::engine {
namespace {

std::string digits_of(std::string_view text) {
  std::string digits;
  std::ranges::copy_if(text, std::back_inserter(digits), [](char c) { return c >= '0' && c <= '9'; });
  return digits;
}

}  // namespace

/// Tries the rules from the surest to the boldest, each on the whole file before the next.
class ItemFinder::FileMatch {
 public:
  FileMatch(const ItemFinder& finder, std::span<const data::ReadQuestion> questions, bool ids_are_firm)
      : finder_(finder), questions_(questions), ids_are_firm_(ids_are_firm), matches_(questions.size()) {
    for (const data::ReadQuestion& question : questions) {
      prints_.emplace_back(question.item);
      ids_.insert(question.item.id);
    }
  }

  std::vector<std::optional<data::ItemIndex>> run() {
    apply(Key::id_and_content, &FileMatch::has_identical_parts);
    apply(Key::id_and_content, &FileMatch::is_identical);
    apply(Key::id, &FileMatch::completes);
    apply_rules_of_passages();
    apply(Key::id, &FileMatch::has_same_global_id);
    apply(Key::verbatim, &FileMatch::has_identical_parts_but_for_id);
    apply(Key::verbatim, &FileMatch::is_identical_but_for_id);
    apply_rules_of_text();
    apply(Key::id, &FileMatch::is_mended);
    apply(Key::first_option, &FileMatch::is_mended);
    // A file that mostly holds known questions is a new version of their file, so the rest are likelier known too.
    is_revision_ = 2 * taken_.size() >= questions_.size();
    if (is_revision_) {
      apply_rules_of_text();
    }
    for (const Key key : {Key::opening, Key::ending, Key::options}) {
      apply(key, &FileMatch::is_reworded);
    }
    if (ids_are_firm_) {
      match_by_id_alone();
    }
    return std::move(matches_);
  }

 private:
  struct Pair {
    const data::Item& given;
    const Fingerprint& given_print;
    const data::Item& stored;
    const Fingerprint& stored_print;
    const std::optional<data::ItemOrigin>& origin;
    bool id_is_global;
    const data::Passage* read_passage;  // Under the id that its file gave it.

    [[nodiscard]] double similarity() const { return text_similarity(given_print.stem, stored_print.stem); }
    [[nodiscard]] bool has_same_answers() const { return answer_texts(given, true) == answer_texts(stored, true); }
  };

  [[nodiscard]] Pair pair_of(std::size_t question, data::ItemIndex item) const {
    const data::ReadQuestion& read = questions_[question];
    return {
        read.item,         prints_[question], finder_.bank_[item], finder_.fingerprints_[item], finder_.origins_[item],
        read.id_is_global, read.passage.get()};
  }

  void apply_rules_of_passages() {
    apply(Key::passage_and_content, &FileMatch::has_identical_parts_but_for_id);
    apply(Key::passage_and_content, &FileMatch::is_identical_but_for_id);
    if (finder_.bank_.passages.empty()) {
      return;
    }
    for (const auto rule : {&FileMatch::was_joined, &FileMatch::was_joined_and_corrected}) {
      for (const Key key : {Key::id, Key::ending, Key::options}) {
        apply(key, rule);
      }
    }
  }

  /// Null if it has none, or only its id is known.
  [[nodiscard]] const data::Text* passage_text(const data::Item& item) const {
    const auto found = finder_.bank_.passages.find(item.passage);
    return found == finder_.bank_.passages.end() ? nullptr : &found->second.text;
  }

  /// Whether one stands alone, and its stem is the other's passage and stem.
  [[nodiscard]] bool holds_the_passage(const Pair& pair, bool exactly) const {
    const bool stored_holds = pair.stored.passage.empty();
    const data::Item& whole = stored_holds ? pair.stored : pair.given;
    const data::Item& parted = stored_holds ? pair.given : pair.stored;
    const data::Text* passage = passage_text(parted);
    return passage != nullptr && whole.passage.empty() && ends_alike(pair) &&
           joins_passage(whole.text, *passage, parted.text, exactly);
  }
  [[nodiscard]] static bool ends_alike(const Pair& pair) {
    return pair.stored_print.stem.ends_with(pair.given_print.stem) ||
           pair.given_print.stem.ends_with(pair.stored_print.stem);
  }
  [[nodiscard]] bool was_joined(const Pair& pair) const {
    return pair.given_print.options == pair.stored_print.options && ids_allow(pair) && holds_the_passage(pair, true);
  }
  [[nodiscard]] bool was_joined_and_corrected(const Pair& pair) const {
    return pair.given_print.options == pair.stored_print.options && ids_allow(pair) && holds_the_passage(pair, false) &&
           option_texts(pair.given, pair.given.key) == option_texts(pair.stored, pair.stored.key);
  }

  /// "What is the main idea?" is another question on each passage.
  [[nodiscard]] bool passages_differ(const Pair& pair) const {
    if (pair.given.passage == pair.stored.passage || pair.given.is_bare() || pair.stored.is_bare() ||
        (pair.id_is_global && has_same_id(pair))) {
      return false;
    }
    const data::Text* given = passage_text(pair.given);
    const data::Text* stored = passage_text(pair.stored);
    if (pair.given.passage.empty() || pair.stored.passage.empty()) {
      constexpr std::size_t kShortestPassage = 40;
      const std::size_t alone = (pair.given.passage.empty() ? pair.given_print : pair.stored_print).stem.size();
      const std::size_t parted = (pair.given.passage.empty() ? pair.stored_print : pair.given_print).stem.size();
      return (given != nullptr || stored != nullptr) && alone > parted + kShortestPassage && ends_alike(pair) &&
             !holds_the_passage(pair, false);
    }
    // The owner moved it to a passage that they named.
    const bool is_named = pair.read_passage == nullptr || (pair.read_passage->id == pair.given.passage &&
                                                           !data::is_made_up_passage_id(pair.given.passage));
    const bool was_moved =
        is_named && ids_are_firm_ && has_same_id(pair) && is_identical(pair) && pair.given.key == pair.stored.key;
    return !was_moved && !(given != nullptr && (stored == nullptr || *given == *stored));
  }

  void apply_rules_of_text() {
    apply(Key::content, &FileMatch::is_identical_but_for_id);
    apply(Key::listed_id, &FileMatch::was_listed);
    apply(Key::id, &FileMatch::resembles);
    apply(Key::stem, &FileMatch::has_same_stem);
  }

  [[nodiscard]] std::string value_of(Key key, std::size_t question) const {
    const data::Item& item = questions_[question].item;
    return key == Key::listed_id ? data::listed_id(item) : prints_[question].value_of(key, item.id);
  }

  void apply(Key key, bool (FileMatch::*rule)(const Pair&) const) {
    std::unordered_map<const data::ItemIndex*, std::size_t> first_free;  // By list of candidates.
    for (std::size_t question = 0; question < questions_.size(); ++question) {
      const auto candidates =
          matches_[question] ? std::span<const data::ItemIndex>() : finder_.filed_under(key, value_of(key, question));
      std::size_t& first = first_free[candidates.data()];
      while (first < candidates.size() && taken_.contains(candidates[first])) {
        ++first;
      }
      for (const data::ItemIndex item :
           candidates.subspan(first, std::min(candidates.size() - first, kMostCandidates))) {
        const Pair pair = pair_of(question, item);
        if (!taken_.contains(item) && (this->*rule)(pair) && !passages_differ(pair) && means_the_same(pair)) {
          matches_[question] = item;
          taken_.insert(item);
          break;
        }
      }
    }
  }

  /// The one question, stored by an earlier command and not matched yet, that has this one's id.
  [[nodiscard]] std::optional<data::ItemIndex> namesake_of(std::size_t question) const {
    const std::string& id = questions_[question].item.id;
    const std::optional<data::ItemIndex> item = matches_[question] ? std::nullopt : finder_.bank_.find(id);
    const auto is_rival = [&](data::ItemIndex other) { return other != item && !taken_.contains(other); };
    const bool clear = item && *item < finder_.stored_before_ && !taken_.contains(*item) &&
                       std::ranges::none_of(finder_.filed_under(Key::id, id), is_rival) &&
                       !passages_differ(pair_of(question, *item));
    return clear ? item : std::nullopt;
  }

  /// An id names its question however it was rewritten, unless the file is plainly another quiz that is numbered alike.
  void match_by_id_alone() {
    std::size_t related = taken_.size();
    std::size_t unrelated = 0;
    for (std::size_t question = 0; question < questions_.size(); ++question) {
      if (const std::optional<data::ItemIndex> item = namesake_of(question)) {
        const data::Item& given = questions_[question].item;
        const bool keeps_options =
            given.options.size() > 2 && 2 * shared_options(given, finder_.bank_[*item]) >= given.options.size();
        ++(keeps_options || text_similarity(prints_[question].stem, finder_.fingerprints_[*item].stem) >= 0.8
               ? related
               : unrelated);
      }
    }
    if (unrelated > std::max<std::size_t>(related, 1)) {
      return;
    }
    for (std::size_t question = 0; question < questions_.size(); ++question) {
      if (const std::optional<data::ItemIndex> item = namesake_of(question)) {
        matches_[question] = item;
        taken_.insert(*item);
      }
    }
  }

  /// An id that the owner chose outweighs any small difference.
  [[nodiscard]] bool means_the_same(const Pair& pair) const {
    if (((ids_are_firm_ || pair.id_is_global) && has_same_id(pair)) || holds_the_passage(pair, true)) {
      return true;
    }
    const Kinship kin = kinship(pair.given, pair.stored, pair.origin ? pair.origin->key : pair.stored.key);
    return kin == Kinship::same || (kin == Kinship::doubtful && is_revision_);
  }

  /// Two ids that the owner chose name two questions, unless the file has passed the stored id on to another.
  [[nodiscard]] bool ids_allow(const Pair& pair) const {
    const bool stored_id_was_made_up = pair.origin ? pair.origin->given_id.empty() : pair.stored.is_bare();
    return !(ids_are_firm_ || pair.id_is_global) || pair.given.id.empty() || stored_id_was_made_up ||
           ids_.contains(pair.stored.id);
  }

  [[nodiscard]] bool is_identical(const Pair& pair) const {
    return pair.given_print.stem == pair.stored_print.stem && pair.given_print.options == pair.stored_print.options;
  }
  [[nodiscard]] bool is_identical_but_for_id(const Pair& pair) const { return ids_allow(pair) && is_identical(pair); }
  /// Two orderings of the same entries, or matchings of the same sides, may differ only in their keys.
  [[nodiscard]] bool has_identical_parts(const Pair& pair) const {
    return !pair.given.parts.empty() && is_identical(pair) && pair.has_same_answers();
  }
  [[nodiscard]] bool has_identical_parts_but_for_id(const Pair& pair) const {
    return ids_allow(pair) && has_identical_parts(pair);
  }
  [[nodiscard]] bool has_same_id(const Pair& pair) const { return pair.given.id == pair.stored.id; }
  [[nodiscard]] bool has_same_global_id(const Pair& pair) const { return pair.id_is_global && has_same_id(pair); }
  [[nodiscard]] bool completes(const Pair& pair) const {
    return has_same_id(pair) && (pair.stored.is_bare() || pair.given.is_bare());
  }

  [[nodiscard]] bool was_listed(const Pair& pair) const { return pair.stored.is_bare() && ids_allow(pair); }

  /// For two questions with one id. Two options, such as true and false, say little about which question it is.
  [[nodiscard]] bool resembles(const Pair& pair) const {
    if (!pair.given.parts.empty()) {
      const bool shares_half = share_of_parts(pair.given, pair.stored) >= 0.5;
      return pair.given_print.stem == pair.stored_print.stem
                 ? shares_half || ids_are_firm_
                 : shares_half && pair.similarity() >= 0.75 && !typed_answers_differ(pair.given, pair.stored);
    }
    const std::size_t options = std::max(pair.given.options.size(), pair.stored.options.size());
    const std::size_t shared = shared_options(pair.given, pair.stored);
    if (pair.given_print.stem == pair.stored_print.stem) {
      return shared > 0 || ids_are_firm_;
    }
    if (options > 2 && shared == options && ids_are_firm_) {
      return true;
    }
    return 2 * shared >= options && pair.similarity() >= (options > 2 && shared == options ? 0.6 : 0.75);
  }

  /// "Which of these is true?" is the stem of many questions, so most options must agree too.
  [[nodiscard]] bool has_same_stem(const Pair& pair) const {
    if (!data::listed_id_in(pair.stored).empty() && finder_.filed_under(Key::stem, pair.stored_print.stem).size() > 1) {
      return false;  // Its options are others, or was_listed would have held.
    }
    return pair.given_print.stem == pair.stored_print.stem && ids_allow(pair) &&
           (pair.stored.is_bare() ||
            (pair.stored.parts.empty() ? 2 * shared_options(pair.given, pair.stored) > pair.stored.options.size()
                                       : !pair.given.is_bare() && share_of_parts(pair.given, pair.stored) > 0.5));
  }

  [[nodiscard]] bool is_mended(const Pair& pair) const {
    return ids_allow(pair) && mends(pair.given, pair.stored, has_same_id(pair));
  }

  /// Another number or another key makes it another question, as "2 + 3" and "which is NOT" do.
  [[nodiscard]] bool is_reworded(const Pair& pair) const {
    const bool both_named = !pair.given.id.empty() && !(pair.origin && pair.origin->given_id.empty());
    if (pair.given_print.options != pair.stored_print.options || (both_named && (ids_are_firm_ || pair.id_is_global)) ||
        digits_of(pair.given_print.stem) != digits_of(pair.stored_print.stem)) {
      return false;
    }
    if (!pair.given.parts.empty()) {
      const bool shows_more = !option_texts(pair.given).empty();  // Than its stem.
      return pair.has_same_answers() && pair.similarity() >= (shows_more ? 0.8 : 0.95) - (is_revision_ ? 0.1 : 0.0);
    }
    const std::multiset<std::string> key = option_texts(pair.given, pair.given.key);
    return (key == option_texts(pair.stored, pair.stored.key) ||
            (pair.origin && key == option_texts(pair.stored, pair.origin->key))) &&
           pair.similarity() >= (pair.given.options.size() > 2 ? 0.8 : 0.9) - (is_revision_ ? 0.1 : 0.0);
  }

  const ItemFinder& finder_;
  std::span<const data::ReadQuestion> questions_;
  bool ids_are_firm_;
  bool is_revision_ = false;
  std::vector<Fingerprint> prints_;
  std::unordered_set<std::string_view> ids_;
  std::unordered_set<data::ItemIndex> taken_;
  std::vector<std::optional<data::ItemIndex>> matches_;
};

std::vector<std::optional<data::ItemIndex>> ItemFinder::match(std::span<const data::ReadQuestion> questions,
                                                              bool ids_are_firm) const {
  if (bank_.size() == 0) {
    return std::vector<std::optional<data::ItemIndex>>(questions.size());
  }
  index_texts();
  return FileMatch(*this, questions, ids_are_firm).run();
}

}  // namespace ogive::engine
