#include "ogive/data/banks/documents/site_rules.hpp"

#include <algorithm>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

std::optional<std::string_view> exam_in_forum_link(std::string_view text) {
  const bool is_link = text.starts_with("[All ") && scan::take(text, {"[All"}) && scan::take_end(text, {"Questions]"});
  return is_link ? std::optional(text) : std::nullopt;
}

std::string_view without_example_bar(std::string_view tally) {
  const std::size_t at = tally.find("A (35%)");
  const bool example = at != scan::kNowhere && scan::squeeze(tally.substr(at)).starts_with("a35c25b20");
  return trim(tally.substr(0, example ? at : scan::kNowhere));
}

bool is_of_community_page(const Line& line) {
  return scan::starts(line.text, {"How the community answered", "Why each option", "Submitted by "}) ||
         holds(line.text, "· Question #");
}

std::string_view domain_after_date(std::string_view text) {
  if (const std::size_t dot = text.find("·"); dot != scan::kNowhere) {
    text.remove_prefix(dot);
  }
  for (std::size_t at = text.find(" 20"); at != scan::kNowhere; at = text.find(" 20", at + 1)) {
    if (at + 5 <= text.size() && scan::is_digit(text[at + 3]) && scan::is_digit(text[at + 4])) {
      const bool iso = text.size() >= at + 11 && text[at + 5] == '-' && text[at + 8] == '-';
      return without_leading_symbols(text.substr(at + (iso ? 11 : 5)));
    }
  }
  const std::size_t ago = text.find(" ago");
  return ago == scan::kNowhere ? std::string_view() : text.substr(ago + 4);
}

std::string site_above(const Page& page, std::optional<std::size_t> title) {
  constexpr std::string_view kCommunitySite = "nerdexam";  // For pages that were saved without their top.
  const std::string_view text = title && *title >= 2 ? std::string_view(page.lines[*title - 2].text) : "";
  const bool is_name = !text.empty() && text.size() < 40 && !scan::contains(text, kCommunitySite) &&
                       std::ranges::all_of(text, [](char c) { return scan::is_lower(c) || c == '.' || c == '-'; });
  return std::string(is_name ? text : kCommunitySite);
}

std::string study_domain(const Page& page, std::size_t begin, std::string_view title) {
  constexpr std::size_t kMostLines = 300;
  for (std::size_t at = begin; at < std::min(page.size(), begin + kMostLines); ++at) {
    const std::string_view text = page.lines[at].text;
    std::string_view code = text.substr(0, text.starts_with("This ") ? text.find(" question is part of") : 0);
    scan::take_end(code, {" practice"});
    if (code.size() < text.size() && scan::take(code, {"This "}) && title.starts_with(code)) {
      return std::string(title.substr(code.size()));
    }
  }
  return std::string(title.substr(std::min(title.find(' '), title.size())));
}

void drop_initials(Document& explanation) {
  if (explanation.size() > 1 && explanation.back().text.size() <= 3 &&
      std::ranges::all_of(explanation.back().text, scan::is_upper)) {
    explanation.pop_back();
  }
}

std::size_t find_glued_page(std::string_view text) {
  const bool community = text.starts_with("Full ");
  const std::string_view last = community ? " Practice" : " exam.";
  const std::size_t at = text.find(last, community ? 0 : text.find("to help learners prepare for"));
  const std::size_t end = at == scan::kNowhere ? text.size() : at + last.size();
  return end + 3 < text.size() && text[end] != ' ' ? end : scan::kNowhere;
}

std::string_view key_beside_code(std::string_view text) {
  const bool fits = text.size() >= 9 && scan::is_upper(text[0]) && scan::is_digit(text[1]) && scan::is_upper(text[2]) &&
                    scan::is_digit(text[3]) && scan::is_digit(text[4]) && text.substr(5, 2) == " (" && text[8] == ')';
  return fits ? text.substr(7, 1) : "";
}

void read_directives(Page& page) {
  bool commented = false;
  for (std::size_t at = 0; at < page.size(); ++at) {
    const std::string_view text = page.lines[at].text;
    const bool follows_directive = page.cue(at - 1).role == Role::noise;
    commented =
        commented || (text == "COMMENT" &&
                      std::ranges::count(Lines(page.lines).subspan(at, std::min<std::size_t>(page.size() - at, 500)),
                                         "END_COMMENT", &Line::text) > 0);
    if (commented || (text == "GROUP" && page.lines[at].gap) || text == "END_GROUP" ||
        ((page.lines[at].gap || follows_directive) && page.cues[at].lead == Cue::Lead::none && at + 1 < page.size() &&
         !page.cues[at + 1].is_option() &&
         scan::starts(text, {"% ", "pick: ", "solutions pick: ", "points per question: "}))) {
      page.cues[at] = {.role = Role::noise};
    } else if (page.cue(at - 1).lead == Cue::Lead::number && (at + 1 == page.size() || page.lines[at + 1].gap) &&
               !page.lines[at].gap && (text == "^^^^" || text.starts_with("= ")) && !page.cue(at + 1).is_option()) {
      page.cues[at] = {.role = Role::key};
    }
    commented = commented && text != "END_COMMENT";
  }
}

}  // namespace ogive::data
