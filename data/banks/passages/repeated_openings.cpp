#include "ogive/data/banks/passages/repeated_openings.hpp"

#include <algorithm>
#include <vector>

#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kShortestCase = 250;
/// For a text that does not call itself a case study. Variants of one question often share a shorter one.
constexpr std::size_t kShortestUntitledCase = 1000;

/// Whether the stem can be cut at this line feed: after a paragraph or a sentence, and outside code.
bool can_cut_at(const Item& item, std::size_t at) {
  const std::string_view text = item.text.source;
  const std::string_view above = text.substr(0, at);
  if (at == 0 || at + 1 >= text.size() || text[at] != '\n' || above.back() == ':' || above.back() == '\n' ||
      (text[at + 1] != '\n' && !holds(".!?", above.back()))) {
    return false;
  }
  bool in_code = false;
  for (std::size_t fence = above.find("```"); fence != scan::kNowhere; fence = above.find("```", fence + 3)) {
    in_code = !in_code;
  }
  return !in_code && (item.parts.empty() || !holds(above, gap_mark(1)));
}

/// Without the vendor's instructions, which all of an exam's case studies share.
std::size_t bytes_of_the_case(std::string_view opening) {
  std::size_t bytes = 0;
  while (!opening.empty()) {
    const std::string_view line = scan::take_line(opening);
    const bool instructs = mentions_any(line, {"this case study", "the case study", "this is a case study", "this exam",
                                               "these buttons", "review screen"});
    bytes += instructs ? 0 : line.size();
  }
  return bytes;
}

/// The length of the case study that both stems open with, or 0.
std::size_t shared_case(const Item& first, const Item& second) {
  const std::string_view one = first.text.source;
  const std::string_view other = second.text.source;
  auto end = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
  const std::size_t least = std::max({kShortestCase, one.size() / 2, other.size() / 2});
  constexpr int kMostLinesBack = 50;
  for (int tries = 0; !(can_cut_at(first, end) && can_cut_at(second, end)); ++tries) {
    end = end < least || tries == kMostLinesBack ? scan::kNowhere : one.rfind('\n', end - 1);
    if (end == scan::kNowhere) {
      return 0;
    }
  }
  const std::string_view opening = one.substr(0, end);
  const std::string_view head = opening.substr(0, kShortestCase);
  const bool says_so = mentions_any(head, {"case study", "passage"}) || scan::starts(head, {"scenario", "**scenario"});
  // The questions of a series each try one solution to the same problem, and give each other away.
  return end >= least && first.text.format == second.text.format && !scan::contains(head, "part of a series") &&
                 bytes_of_the_case(opening) >= (says_so ? kShortestCase : kShortestUntitledCase)
             ? end
             : 0;
}

void cut_off(ReadQuestion& question, const SharedPassage& passage) {
  std::string& stem = question.item.text.source;
  stem = std::string(trim(std::string_view(stem).substr(passage->text.source.size())));
  put_on_passage(question, passage);
}

std::string_view stem_source(const ReadQuestion* question) { return question->item.text.source; }

/// `sorted` is in the order of the stems.
void lift_known(const std::vector<ReadQuestion*>& sorted, const PassagesById& known) {
  std::map<ReadQuestion*, SharedPassage> longest;
  for (const auto& [id, passage] : known) {
    const std::string_view text = passage.text.source;
    SharedPassage shared;
    for (auto at = std::ranges::lower_bound(sorted, text, {}, stem_source);
         at != sorted.end() && stem_source(*at).starts_with(text) && reads_as_passage(text); ++at) {
      if (can_cut_at((*at)->item, text.size())) {
        shared = shared ? shared : std::make_shared<const Passage>(passage);
        SharedPassage& best = longest[*at];
        best = best && best->text.source.size() >= text.size() ? best : shared;
      }
    }
  }
  for (const auto& [question, passage] : longest) {
    cut_off(*question, passage);
  }
}

}  // namespace

bool may_open_with_passage(const ReadQuestion& question) {
  return question.may_repeat_passage && question.item.passage.empty() &&
         question.item.text.source.size() > kShortestCase;
}

void lift_repeated_openings(std::span<ReadQuestion* const> questions, const PassagesById& known) {
  std::vector<ReadQuestion*> sorted(questions.begin(), questions.end());
  std::erase_if(sorted, [](const ReadQuestion* question) { return !question->item.passage.empty(); });
  std::ranges::sort(sorted, {}, stem_source);
  lift_known(sorted, known);
  std::erase_if(sorted, [](const ReadQuestion* question) { return !may_open_with_passage(*question); });
  for (std::size_t begin = 0, end = 1; begin < sorted.size(); begin = end++) {
    std::size_t length = scan::kNowhere;
    for (; end < sorted.size(); ++end) {
      const std::size_t shared = shared_case(sorted[end - 1]->item, sorted[end]->item);
      if (shared == 0) {
        break;
      }
      length = std::min(length, shared);
    }
    if (stem_source(sorted[begin]) == stem_source(sorted[end - 1])) {
      continue;  // One question, or copies of one.
    }
    const Text& stem = sorted[begin]->item.text;
    const Text text{stem.source.substr(0, length), stem.format};
    const auto passage = std::make_shared<const Passage>(Passage{.id = made_up_passage_id(text), .text = text});
    for (std::size_t at = begin; at < end; ++at) {
      cut_off(*sorted[at], passage);
    }
  }
}

}  // namespace ogive::data
