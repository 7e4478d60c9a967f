#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/input/read_question.hpp"
#include "ogive/data/store/bank/origins.hpp"

namespace ogive::engine {

/// Recognises the bank's items in a file. Each look-up takes constant time, so imports stay linear.
class ItemFinder {
 public:
  ItemFinder(data::Database& database, const data::Bank& bank);

  /// Call it after an item was added to the bank or changed.
  void note(data::ItemIndex item, std::optional<data::ItemOrigin> origin);
  [[nodiscard]] const std::optional<data::ItemOrigin>& origin(data::ItemIndex item) const { return origins_[item]; }

  /// The item with this id; else the only one that a file gave this id, or whose id differs only in letter case.
  [[nodiscard]] std::optional<data::ItemIndex> by_id(std::string_view id) const;
  /// The only item whose id is the same number as "Q7": "7", "q07", "Question 7".
  [[nodiscard]] std::optional<data::ItemIndex> by_number(std::string_view id) const;
  /// The only item with this stem and these options, whatever their order and marks. Or else the only one with this
  /// stem, unless its options are others.
  [[nodiscard]] std::optional<data::ItemIndex> by_text(const data::Item& question) const;
  /// The only item whose stem Canvas would print so.
  [[nodiscard]] std::optional<data::ItemIndex> by_canvas_heading(std::string_view heading) const;

  /// For each question of one file, the stored item that it is a version of. No item is matched twice.
  [[nodiscard]] std::vector<std::optional<data::ItemIndex>> match(std::span<const data::ReadQuestion> questions,
                                                                  bool ids_are_firm) const;

 private:
  class FileMatch;

  enum class Key : char {
    id,
    folded_id,
    number,
    id_and_content,
    passage_and_content,
    content,
    stem,
    options,
    opening,
    ending,
    listed_id,
    verbatim,
    first_option,
    canvas_stem
  };

  /// What is compared of an item, with case, spacing, pictures and markup taken out.
  struct Fingerprint {
    Fingerprint() = default;
    explicit Fingerprint(const data::Item& item);
    /// What an item with this print and this id is filed under. A listed_id is not made from a print.
    [[nodiscard]] std::string value_of(Key key, const std::string& id = {}) const;

    std::string stem;
    std::string options;
    std::string passage;
    std::string first_option;  // Without HTML tags, for a question that an earlier release read less well.
    std::string verbatim;      // A hash of the texts as they are.
  };

  [[nodiscard]] static std::size_t hash_of(Key key, std::string_view value);
  /// May hold items that have changed since.
  [[nodiscard]] std::span<const data::ItemIndex> filed_under(Key key, std::string_view value) const;
  void file_under(Key key, std::string_view value, data::ItemIndex item) const;
  /// Texts are indexed only once one is looked up, since most logs name their questions by id.
  void index_texts() const;
  /// The only candidate that is not the question's twin, or of several the only one with just its text.
  [[nodiscard]] std::optional<data::ItemIndex> only_match(std::span<const data::ItemIndex> candidates,
                                                          const data::Item& question) const;

  /// The only item on a passage that the question holds in its stem.
  [[nodiscard]] std::optional<data::ItemIndex> by_passage_in_stem(const data::Item& question,
                                                                  const Fingerprint& print) const;

  static constexpr std::size_t kMostCandidates = 64;

  const data::Bank& bank_;
  std::size_t stored_before_;  // Later items come from this command's own files.
  std::vector<std::optional<data::ItemOrigin>> origins_;
  mutable std::vector<data::ItemIndex> unindexed_;
  mutable std::size_t indexed_for_canvas_ = 0;
  mutable std::vector<Fingerprint> fingerprints_;
  mutable std::unordered_map<std::size_t, std::vector<data::ItemIndex>> index_;
};

}  // namespace ogive::engine
