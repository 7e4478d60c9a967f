#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <numeric>
#include <set>
#include <unordered_map>

#include <fmt/core.h>

#include "ogive/analytics/audit/checks/checks.hpp"
#include "ogive/analytics/audit/checks/words.hpp"
#include "ogive/data/records/item_texts.hpp"
#include "ogive/data/records/picture_reference.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::analytics::audit {
namespace {

constexpr double kLeastSimilarity = 0.75;

using WordId = std::size_t;
using Phrase = std::vector<WordId>;

/// An item's words. Options are sorted, so their order makes no difference.
struct Wording {
  Phrase stem;
  std::vector<Phrase> options;
  std::vector<Phrase> keyed_options;
  Phrase stem_words;  // Each once, ascending.
  Phrase all_words;
  Phrase part_words;  // Of the prompts and choices, which hold the substance under a stem such as "Match these".
  std::multiset<std::string_view> pictures;
};

std::vector<std::size_t> distinct(std::vector<std::size_t> words) {
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

/// Weighs words by their rarity in the bank, so that boilerplate does not make questions alike.
class Vocabulary {
 public:
  Wording read(const data::Item& item) {
    Wording wording{.stem = phrase(item.text.source)};
    wording.all_words = wording.stem;
    for (std::size_t option = 0; option < item.options.size(); ++option) {
      const Phrase& words = wording.options.emplace_back(phrase(item.options[option].text.source));
      wording.all_words.insert(wording.all_words.end(), words.begin(), words.end());
      if (item.key.contains(option)) {
        wording.keyed_options.push_back(words);
      }
    }
    read_parts(item, wording);
    data::for_each_asked_text(item, [&](const data::Text& text) {
      const std::vector<std::string_view> hashes = data::referenced_pictures(text.source);
      wording.pictures.insert(hashes.begin(), hashes.end());
    });
    std::ranges::sort(wording.options);
    std::ranges::sort(wording.keyed_options);
    wording.stem_words = distinct(wording.stem);
    wording.all_words = distinct(std::move(wording.all_words));
    for (const WordId word : wording.all_words) {
      ++items_with_[word];
    }
    ++items_;
    return wording;
  }

  /// Call once every item has been read. A number counts triple: "2 + 3" and "2 + 4" are different questions.
  void weigh() {
    weights_.resize(ids_.size());
    for (const auto& [word, id] : ids_) {
      const bool number = word.find_first_of("0123456789") != std::string::npos;
      weights_[id] = (number ? 3.0 : 1.0) * std::log((items_ + 2.0) / std::max(2.0, items_with_[id]));
    }
  }

  /// The weighted Jaccard index of two ascending sets.
  [[nodiscard]] double similarity(const Phrase& one, const Phrase& other) const {
    Phrase shared;
    std::ranges::set_intersection(one, other, std::back_inserter(shared));
    const double in_both = weight(shared);
    return in_both > 0.0 ? in_both / (weight(one) + weight(other) - in_both) : 0.0;
  }

  /// The rarest words, enough of them that any similar set must share one (prefix filtering; Bayardo, Ma & Srikant
  /// 2007).
  [[nodiscard]] Phrase signature(Phrase words) const {
    std::ranges::sort(words, {}, [&](WordId word) { return std::pair(items_with_[word], word); });
    double remaining = (1.0 - kLeastSimilarity) * weight(words);
    std::size_t length = 0;
    while (length < words.size() && remaining >= 0.0) {
      remaining -= weights_[words[length++]];
    }
    words.resize(length);
    return words;
  }

 private:
  /// Prompts and choices stand for options, and each part with its first accepted answer for a keyed one.
  void read_parts(const data::Item& item, Wording& wording) {
    for (std::size_t place = 0; place < item.parts.size(); ++place) {
      const data::Part& part = item.parts[place];
      std::string right = part.accepted.empty() ? "" : part.accepted.front().answer;
      if (part.kind != data::PartKind::pick) {
        std::ranges::copy(phrase(right), std::back_inserter(wording.all_words));
      } else if (const std::optional<data::Choice> key = data::Choice::parse(right);
                 key && key->size() == 1 && key->fits(part.choices.size())) {
        right = part.choices[static_cast<std::size_t>(std::countr_zero(key->bits()))].source;
      }
      wording.keyed_options.push_back(
          phrase((part.prompt.empty() ? std::to_string(place) : part.prompt.source) + " " + right));
      wording.options.push_back(phrase(part.prompt.source));
      for (const data::Text& choice : part.choices) {
        wording.options.push_back(phrase(choice.source));
      }
    }
    for (std::size_t option = 0; option < wording.options.size() && !item.parts.empty(); ++option) {
      std::ranges::copy(wording.options[option], std::back_inserter(wording.part_words));
    }
    wording.part_words = distinct(std::move(wording.part_words));
    std::ranges::copy(wording.part_words, std::back_inserter(wording.all_words));
  }

  Phrase phrase(std::string_view text) {
    Phrase words;
    for (std::string& word : words_of(text)) {
      words.push_back(ids_.try_emplace(std::move(word), ids_.size()).first->second);
    }
    items_with_.resize(ids_.size());
    return words;
  }

  [[nodiscard]] double weight(const Phrase& words) const {
    return std::accumulate(words.begin(), words.end(), 0.0,
                           [&](double sum, WordId word) { return sum + weights_[word]; });
  }

  std::unordered_map<std::string, WordId> ids_;
  std::vector<double> items_with_;
  std::vector<double> weights_;
  double items_ = 0.0;
};

struct Likeness {
  bool conflict = false;  // They ask the same, and each offers the other's key as a wrong answer.
  bool exact = false;
  double similarity = 0.0;

  friend auto operator<=>(const Likeness&, const Likeness&) = default;
};

std::optional<Likeness> compare_wordings(const Vocabulary& vocabulary, const Wording& one, const Wording& other) {
  if (one.pictures != other.pictures) {  // The same words ask something else of another picture.
    return std::nullopt;
  }
  const double similarity = vocabulary.similarity(one.all_words, other.all_words);
  if (similarity < kLeastSimilarity || (one.part_words != other.part_words &&
                                        vocabulary.similarity(one.part_words, other.part_words) < kLeastSimilarity)) {
    return std::nullopt;
  }
  const bool keys_differ = !one.keyed_options.empty() && !other.keyed_options.empty() &&
                           one.keyed_options != other.keyed_options &&
                           std::ranges::includes(one.options, other.keyed_options) &&
                           std::ranges::includes(other.options, one.keyed_options);
  // Different keys to slightly different stems are usually two good questions.
  if (vocabulary.similarity(one.stem_words, other.stem_words) < (keys_differ ? 0.8 : 0.6)) {
    return std::nullopt;
  }
  const bool same_stem = one.stem == other.stem;
  return Likeness{.conflict = keys_differ && same_stem,
                  .exact = same_stem && one.options == other.options,
                  .similarity = similarity};
}

Finding describe_duplicate(const data::Item& item, const data::Item& other, const Likeness& likeness, bool same_key) {
  Finding finding{.flag = AuditFlag::duplicate, .rank = likeness.similarity, .effect = likeness.similarity};
  const auto words = [](const data::Option& option) { return words_of(option.text.source); };
  const bool reordered = likeness.exact && !std::ranges::equal(item.options, other.options, {}, words, words);
  finding.message = fmt::format("It is {}the same as question {}{}", likeness.exact ? "" : "nearly ", other.id,
                                reordered ? ", with the options in another order" : "");
  if (likeness.conflict) {
    finding.severity = Severity::high;
    finding.message += fmt::format(", but their keys conflict: {} here and {} there are different answers.",
                                   item.key.letters(), other.key.letters());
    finding.advice = "One key is wrong. Correct it, then retire one of the two.";
  } else {
    finding.severity = likeness.exact ? Severity::medium : Severity::low;
    finding.message += same_key ? "." : ", and their right answers read differently.";
    finding.advice = "Retire one, or mark the two as variants so that no exam asks both.";
  }
  return finding;
}

}  // namespace

std::vector<Finding> find_duplicates(std::span<const data::Item> items) {
  // A word shared by many is compared with the first of them only, which keeps the work linear in the bank's size.
  constexpr std::size_t kMostPerWord = 50;
  Vocabulary vocabulary;
  std::vector<Wording> wordings = data::vector_of(items, [&](const data::Item& item) {
    return item.is_retired() || item.text.empty() ? Wording() : vocabulary.read(item);
  });
  vocabulary.weigh();

  std::vector<Finding> findings;
  // The same words ask something else of another case study.
  std::unordered_map<std::string_view, std::unordered_map<WordId, std::vector<std::size_t>>> by_passage;
  for (std::size_t item = 0; item < items.size(); ++item) {
    auto& items_by_word = by_passage[items[item].passage];
    std::vector<std::size_t> candidates;
    for (const WordId word : vocabulary.signature(wordings[item].all_words)) {
      std::vector<std::size_t>& earlier = items_by_word[word];
      candidates.insert(candidates.end(), earlier.begin(), earlier.end());
      if (earlier.size() < kMostPerWord) {
        earlier.push_back(item);
      }
    }
    std::optional<Likeness> closest;
    std::size_t match = 0;
    for (const std::size_t other : distinct(std::move(candidates))) {
      const std::optional<Likeness> likeness = compare_wordings(vocabulary, wordings[item], wordings[other]);
      const bool variants =
          !items[item].variant_group.empty() && items[item].variant_group == items[other].variant_group;
      if (likeness && (likeness->conflict || !variants) && (!closest || *closest < *likeness)) {
        closest = likeness;
        match = other;
      }
    }
    if (closest) {
      Finding& finding = findings.emplace_back(describe_duplicate(
          items[item], items[match], *closest, wordings[item].keyed_options == wordings[match].keyed_options));
      finding.index = item;
      finding.other_index = match;
    }
  }
  return findings;
}

}  // namespace ogive::analytics::audit
