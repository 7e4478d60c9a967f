#include <algorithm>
#include <utility>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/banks/documents/parts.hpp"
#include "ogive/data/banks/documents/site_rules.hpp"
#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool is_address(std::string_view text) { return scan::starts(text, {"http://", "https://"}) && !holds(text, ' '); }

bool is_picture_address(std::string_view text) {
  return is_address(text) && scan::take_end(text, {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"});
}

}  // namespace

bool read_topics(std::string_view text, bool listed, Item& item) {
  if (listed) {
    take_bullet(text);
    item.topics.emplace_back(text);
  }
  // "#TPU#C##Embeddings": a sign that no name follows ends the name before it.
  for (std::size_t at = 0; !listed && text.starts_with('#') && at < text.size(); ++at) {
    if (at == 0 || (text[at] == '#' && at + 1 < text.size() && text[at + 1] != '#' && text[at + 1] != ' ')) {
      item.topics.emplace_back();
    } else {
      item.topics.back() += text[at];
    }
  }
  return listed || text.starts_with('#');
}

bool read_detail(const Page& page, std::size_t at, QuestionParts& parts) {
  constexpr std::size_t kLongestDetail = 200;
  const Role role = page.cues[at].role;
  const std::string_view value = page.value(at);
  Item& item = parts.details;
  const bool is_link = is_address(value) && !is_picture_address(value);
  if (role == Role::source || (role == Role::none && is_link && page.cues[at].lead == Cue::Lead::none)) {
    const bool is_first = is_link && item.source_url.empty();
    item.source_url = is_first ? value : item.source_url;
    return is_first || value.empty();
  }
  if (value.empty() || value.size() > kLongestDetail || holds(value, '\t') || page.cues[at].lead == Cue::Lead::number) {
    return false;
  }
  switch (role) {
    case Role::byline:
      item.domain = domain_after_date(value);
      return true;
    case Role::domain:
      item.domain = value == "(none)" ? "" : value;
      return true;
    case Role::kind:
      parts.kind = value;
      return true;
    case Role::difficulty:
      item.difficulty_label = difficulty_label_of(without_leading_symbols(value));
      return !item.difficulty_label.empty() || label_of(page.lines[at].text).end > std::string_view("level").size();
    case Role::topics:
      if (!read_topics(value, false, item) && !std::ranges::all_of(value, scan::is_digit)) {
        std::ranges::move(split(value, !holds(value, ';') ? ',' : ';'), std::back_inserter(item.topics));
      }
      return true;
    default:
      return false;
  }
}

void show_address_as_picture(Line& line) {
  if (line.is_prose() && is_picture_address(line.text)) {
    line.spans.clear();
    line.append(kObjectMark, {.kind = Span::Kind::picture, .address = std::exchange(line.text, "")});
  }
}

}  // namespace ogive::data
