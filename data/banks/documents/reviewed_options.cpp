#include <algorithm>

#include "ogive/data/banks/documents/openers.hpp"
#include "ogive/data/banks/documents/page.hpp"
#include "ogive/data/markup/model/scanning.hpp"

namespace ogive::data {
namespace {

bool tags_right_option(const Page& page, std::size_t at) {
  return page.is_tag(at, Role::right_mark) || page.is_tag(at, Role::key);
}

/// "Overall explanation" ends the options, and "Explanation" belongs to the one above it.
bool ends_options(const Page& page, std::size_t at) {
  return (page.is_tag(at, Role::explanation) &&
          (holds(page.lines[at].text, ' ') || page.lines[at].text.starts_with("Gesamt"))) ||
         page.cues[at].role == Role::domain || page.is_tag(at, Role::source);
}

/// The first line of each option. Where each has an explanation, it stands above that; else each is a paragraph.
std::vector<std::size_t> find_reviewed_options(const Page& page, Stretch body, std::size_t first_tag) {
  std::vector<std::size_t> options;
  for (std::size_t at = body.begin + 2; at < body.end; ++at) {
    if (page.is_tag(at, Role::explanation)) {
      // An option of several lines is code, and the text above it ends as a sentence does.
      std::size_t first = at - 1;
      const auto continues = [&](std::size_t line) {
        return page.cues[line].role == Role::none && page.cues[line - 1].role != Role::explanation &&
               !is_sentence(page.lines[line].text) && !holds(page.lines[line].text, '?') &&
               !page.lines[line].text.starts_with("http");
      };
      while (first > body.begin + 1 && continues(first - 1)) {
        --first;
      }
      options.push_back(first);
    }
  }
  if (!options.empty()) {
    return options;
  }
  const Opener asking = find_last({body.begin, first_tag}, [&](std::size_t at) {
    return holds(page.lines[at].text, '?') || asks(page.lines[at].text) ||
           (page.lines[at].text.starts_with('(') && page.lines[at].text.ends_with(')'));
  });
  const bool by_paragraph =
      find_last({first_tag + 1, body.end}, [&](std::size_t at) { return page.lines[at].gap; }).has_value();
  for (std::size_t at = asking.value_or(body.begin) + 1; at < body.end; ++at) {
    if (page.cues[at].role == Role::none &&
        (!by_paragraph || page.lines[at].gap || page.cues[at - 1].role != Role::none)) {
      options.push_back(at);
    }
  }
  return options;
}

void mark_question(Page& page, Stretch lines) {
  Stretch body{lines.begin + 1, lines.begin + 1};
  Opener first_tag;
  bool is_results_page = false;
  for (; body.end < lines.end && !(first_tag && ends_options(page, body.end)); ++body.end) {
    first_tag = !first_tag && tags_right_option(page, body.end) ? body.end : first_tag;
    is_results_page = is_results_page || page.is_tag(body.end, Role::right_mark);
    if (!first_tag && page.cues[body.end].is_option() && page.cues[body.end].number > 0) {
      return;
    }
  }
  if (!first_tag || *first_tag + 1 == body.end ||
      !(is_results_page || (body.end < lines.end && page.cues[body.end].role == Role::explanation))) {
    return;
  }
  // "Skipped" or "Correct" stands below the title.
  if (!holds(page.lines[body.begin].text, ' ') && body.begin + 1 < *first_tag) {
    page.cues[body.begin++].role = Role::noise;
  }
  const std::vector<std::size_t> options = find_reviewed_options(page, body, *first_tag);
  const bool restates = std::ranges::any_of(options, [&](std::size_t at) {
    return at < *first_tag && page.lines[at].text == page.lines[*first_tag + 1].text;
  });
  if (options.size() < 2 || restates || !std::ranges::binary_search(options, *first_tag + 1)) {
    return;
  }
  bool right = false;
  const bool is_tagged = page.cues[options.front() - 1].role != Role::none;
  for (std::size_t at = options.front() - (is_tagged ? 1 : 0); at < body.end; ++at) {
    Cue& cue = page.cues[at];
    const bool opens = std::ranges::binary_search(options, at);
    const bool tags = !opens && tags_right_option(page, at);
    const auto end = static_cast<std::uint32_t>(page.lines[at].text.size());
    cue = opens                                  ? Cue{.lead = Cue::Lead::box, .right = right}
          : tags || page.is_tag(at, Role::noise) ? Cue{.role = Role::noise, .value = end}
          : page.is_tag(at, Role::explanation)   ? Cue{.role = Role::reason, .value = end}
                                                 : Cue();
    page.lines[at].depth = opens ? 0 : 1;
    right = tags;
  }
}

}  // namespace

void mark_reviewed_options(Page& page) {
  Opener title;
  for (std::size_t at = 0; at <= page.size(); ++at) {
    if (at == page.size() || page.cues[at].is_title()) {
      if (title) {
        mark_question(page, {*title, at});
      }
      title = at;
    }
  }
}

}  // namespace ogive::data
