#include "ogive/engine/import/resemblance.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/text/unmarked.hpp"
#include "ogive/engine/import/likeness.hpp"

namespace ogive::engine {
namespace {

/// What is compared of a question.
struct Traits {
  Traits() = default;
  explicit Traits(const data::Item& item)
      : options(option_texts(item)),
        answers(item.parts.empty() ? option_texts(item, item.key) : answer_texts(item, true)) {
    const std::string plain = data::plain_form(item.text);
    stem = data::letters_of(plain);
    std::ranges::copy_if(stem, std::back_inserter(digits), [](char c) { return c >= '0' && c <= '9'; });
    const std::hash<std::string> hash;
    all_options = hash(fmt::format("\n{}", fmt::join(options, "\n")));
    marks = {all_options};
    for (const std::string& word : data::split(data::fold(plain), ' ')) {
      marks.insert(hash(word));
    }
    for (const std::string& option : options) {
      marks.insert(hash(option));
    }
  }

  std::string stem;
  std::string digits;
  std::multiset<std::string> options;
  std::multiset<std::string> answers;
  std::size_t all_options = 0;
  std::set<std::size_t> marks;  // Hashes of its words and options, by which it is looked up.
};

class ResemblanceSearch {
 public:
  ResemblanceSearch(const data::Bank& bank, std::size_t stored, std::span<const data::ReadQuestion> questions,
                    bool ids_are_firm, std::span<const std::optional<data::ItemIndex>> matches)
      : bank_(bank), questions_(questions), ids_are_firm_(ids_are_firm), matches_(matches), is_free_(stored, true) {
    std::size_t known = 0;
    for (const std::optional<data::ItemIndex>& match : matches) {
      if (match && *match < stored) {
        is_free_[*match] = false;
        ++known;
      }
    }
    is_known_file_ = 2 * known >= questions.size();
    for (data::ItemIndex item = 0; item < stored; ++item) {
      is_free_[item] = is_free_[item] && !bank[item].is_bare() && !bank[item].is_retired();
      if (is_free_[item]) {
        for (const std::size_t mark : traits_.try_emplace(item, bank[item]).first->second.marks) {
          holders_[mark].push_back(item);
        }
      }
    }
  }

  std::vector<std::optional<Resemblance>> run() {
    std::vector<std::tuple<Resemblance::Strength, double, std::size_t, data::ItemIndex>> pairs;
    for (std::size_t question = 0; question < questions_.size() && !traits_.empty(); ++question) {
      if (matches_[question] || questions_[question].item.is_bare()) {
        continue;
      }
      const Traits given(questions_[question].item);
      const std::set<data::ItemIndex> neighbours = in_place_of(question);
      std::set<data::ItemIndex> candidates = most_alike(given);
      candidates.insert(neighbours.begin(), neighbours.end());
      for (const data::ItemIndex item : candidates) {
        const Traits& stored = traits_.at(item);
        const double similarity = given.digits == stored.digits ? text_similarity(given.stem, stored.stem) : 0.0;
        if (const auto strength = weigh(question, given, item, similarity, neighbours.contains(item))) {
          pairs.emplace_back(*strength, similarity, question, item);
        }
      }
    }
    std::ranges::sort(pairs, std::greater());
    std::vector<std::optional<Resemblance>> found(questions_.size());
    for (const auto& [strength, similarity, question, item] : pairs) {
      if (!found[question] && is_free_[item]) {
        found[question] = Resemblance{item, strength};
        is_free_[item] = false;
      }
    }
    return found;
  }

 private:
  /// The free items next to those that the question's neighbours in the file are.
  [[nodiscard]] std::set<data::ItemIndex> in_place_of(std::size_t question) const {
    std::set<data::ItemIndex> items;
    if (const auto before = question > 0 ? matches_[question - 1] : std::nullopt) {
      items.insert(*before + 1);
    }
    if (const auto after = question + 1 < matches_.size() ? matches_[question + 1] : std::nullopt;
        after && *after > 0) {
      items.insert(*after - 1);
    }
    std::erase_if(items, [&](data::ItemIndex item) { return !is_known_file_ || !traits_.contains(item); });
    return items;
  }

  /// Those that share most of its rare words and options.
  [[nodiscard]] std::set<data::ItemIndex> most_alike(const Traits& given) const {
    constexpr std::size_t kRare = 16;
    constexpr std::size_t kMostCompared = 3;
    std::map<data::ItemIndex, double> hits;
    for (const std::size_t mark : given.marks) {
      if (const auto holders = holders_.find(mark); holders != holders_.end() && holders->second.size() <= kRare) {
        for (const data::ItemIndex item : holders->second) {
          hits[item] += 1.0 / static_cast<double>(holders->second.size());
        }
      }
    }
    std::set<data::ItemIndex> best;
    while (best.size() < kMostCompared && !hits.empty()) {
      best.insert(hits.extract(std::ranges::max_element(hits, {}, [](const auto& hit) { return hit.second; })).key());
    }
    return best;
  }

  /// A `similarity` of 0 stands for another number in the stem, which makes another question, as in "2 + 3".
  [[nodiscard]] std::optional<Resemblance::Strength> weigh(std::size_t question, const Traits& given,
                                                           data::ItemIndex index, double similarity,
                                                           bool in_place) const {
    using enum Resemblance::Strength;
    const data::Item& item = questions_[question].item;
    const Traits& stored = traits_.at(index);
    const bool same_options = given.options == stored.options;
    if (similarity == 0.0 || item.passage != bank_[index].passage || (same_options && given.stem == stored.stem)) {
      return std::nullopt;
    }
    const bool same_answer = given.answers == stored.answers;
    std::optional<Resemblance::Strength> strength;
    if (item.options.size() > 2 && same_options && same_answer) {
      // Some lists of options, such as a vendor's services, serve many questions.
      const bool is_only_one = holders_.at(stored.all_options).size() == 1;
      if (in_place || is_only_one || similarity >= 0.6) {
        strength = in_place ? plain : is_only_one ? likely : possible;
      }
    } else if (similarity >= (in_place ? 0.6 : 0.8) &&
               (same_answer || (in_place && item.options.size() > 2 && !same_options))) {
      strength = in_place ? likely : possible;
    }
    if (!strength || kinship(item, bank_[index], bank_[index].key) != Kinship::same) {
      return std::nullopt;
    }
    const bool has_own_id = (ids_are_firm_ || questions_[question].id_is_global) && !item.id.empty();
    return has_own_id ? possible : *strength;
  }

  const data::Bank& bank_;
  std::span<const data::ReadQuestion> questions_;
  bool ids_are_firm_;
  std::span<const std::optional<data::ItemIndex>> matches_;
  std::vector<bool> is_free_;
  bool is_known_file_ = false;
  std::unordered_map<data::ItemIndex, Traits> traits_;                     // Of the free items.
  std::unordered_map<std::size_t, std::vector<data::ItemIndex>> holders_;  // By mark.
};

}  // namespace

std::vector<std::optional<Resemblance>> find_resemblances(const data::Bank& bank, std::size_t stored,
                                                          std::span<const data::ReadQuestion> questions,
                                                          bool ids_are_firm,
                                                          std::span<const std::optional<data::ItemIndex>> matches) {
  if (std::ranges::all_of(matches, [](const auto& match) { return match.has_value(); })) {
    return std::vector<std::optional<Resemblance>>(questions.size());
  }
  return ResemblanceSearch(bank, stored, questions, ids_are_firm, matches).run();
}

}  // namespace ogive::engine
