#include "ogive/data/banks/passages/passages.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

std::string made_up_passage_id(const Text& text) { return "p" + stable_id({.text = text}).substr(1); }

bool is_made_up_passage_id(std::string_view id) {
  constexpr std::size_t kLength = 12;
  return id.starts_with("p-") && id.size() >= kLength && id.find_first_not_of("0123456789abcdef", 2) >= kLength;
}

bool reads_as_passage(std::string_view text) {
  constexpr std::size_t kShortest = 60;
  const auto is_between_words = [](char c) { return scan::is_space(c) || !scan::is_ascii(c); };
  return text.size() >= kShortest && (std::ranges::count_if(text, is_between_words) >= 5 || text.starts_with("!["));
}

bool titles_passage(std::string_view title) {
  if (title.size() > 100 || !scan::take(title, {"case study", "reading passage", "passage", "scenario"})) {
    return false;
  }
  const std::string_view label = scan::take_while(title, [](char c) { return scan::is_digit(c) || scan::is_upper(c); });
  title = trim(title);
  return label.size() <= 4 &&
         (title.empty() || scan::starts(title, {":", "-", "–", "—", "(", "#"}) || (!label.empty() && title[0] == '.'));
}

void put_on_passage(ReadQuestion& question, const SharedPassage& passage) {
  if (passage) {
    question.item.passage = passage->id;
    question.passage = passage->text.empty() ? nullptr : passage;
  }
}

void join_passage_to_stem(ReadQuestion& question) {
  if (question.passage && !question.item.is_bare()) {
    const Text stem = std::exchange(question.item.text, question.passage->text);
    add_paragraph(question.item.text, stem);
  }
  question.item.passage.clear();
  question.passage = nullptr;
}

void settle_passages(std::span<ReadQuestion> questions) {
  constexpr std::size_t kMostQuestions = 30;
  std::map<SharedPassage, std::vector<ReadQuestion*>> unnamed;
  for (ReadQuestion& question : questions) {
    if (question.passage && question.passage->id.empty()) {
      unnamed[question.passage].push_back(&question);
    }
  }
  for (const auto& [passage, members] : unnamed) {
    const bool is_shared =
        members.size() > 1 && members.size() <= kMostQuestions && reads_as_passage(passage->text.source);
    const auto named =
        std::make_shared<const Passage>(Passage{made_up_passage_id(passage->text), passage->title, passage->text});
    for (ReadQuestion* question : members) {
      if (is_shared || !passage->title.empty() || question->item.is_bare()) {
        put_on_passage(*question, named);
      } else {
        join_passage_to_stem(*question);
      }
    }
  }
}

FirstMentions::FirstMentions(std::span<const Item> items, const PassagesById& passages) {
  std::set<std::string_view> seen;
  for (const Item& item : items) {
    if (const auto found = passages.find(item.passage); found != passages.end() && seen.insert(item.passage).second) {
      passages_.emplace(&item, &found->second);
    }
  }
}

const Passage& FirstMentions::at(const Item& item) const {
  const auto found = passages_.find(&item);
  return found == passages_.end() ? none_ : *found->second;
}

}  // namespace ogive::data
