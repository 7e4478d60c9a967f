#include "ogive/data/markup/reading/languages.hpp"

#include <vector>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/reading/html_tags.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::markup {
namespace {

/// A translation, or without a language the tags and spaces between two of them.
struct Passage {
  std::string_view html;
  std::string language;
};

Passage take_passage(std::string_view& html) {
  const std::string_view start = html;
  if (scan::take(html, {"{mlang "})) {
    const std::string_view language = scan::take_while(html, [](char c) { return c != '}' && c != '{'; });
    const std::size_t end = scan::find(html, "{mlang");
    if (html.starts_with('}') && end != scan::kNowhere) {
      const std::string_view content = html.substr(1, end - 1);
      html.remove_prefix(end + (scan::starts(html.substr(end), {"{mlang}"}) ? std::string_view("{mlang}").size() : 0));
      return {content, std::string(trim(language))};
    }
  } else if (!starts_with_tag(html)) {
    take_bytes(html, html.find_first_of("<{", 1));
  } else if (std::optional<Tag> tag = take_tag(html);
             tag && !tag->closing && (tag->name == "lang" || scan::contains((*tag)["class"], "multilang")) &&
             tag->find("lang")) {
    take_content(html, *tag);
    return {tag->content, (*tag)["lang"]};
  }
  return {start.substr(0, start.size() - html.size())};
}

void write_translation(const std::vector<Passage>& run, std::string& html) {
  std::string_view chosen;
  for (const Passage& passage : run) {
    if (chosen.empty() || (passage.language.starts_with("en") && !chosen.starts_with("en"))) {
      chosen = passage.language;
    }
  }
  for (const Passage& passage : run) {
    html += passage.language.empty() || passage.language == chosen ? passage.html : "";
  }
}

}  // namespace

std::string in_one_language(std::string_view html) {
  std::string result;
  std::vector<Passage> run;
  while (!html.empty()) {
    const Passage& last = run.emplace_back(take_passage(html));
    const bool is_words = last.language.empty() && !starts_with_tag(last.html) && !trim(last.html).empty();
    if (is_words || html.empty()) {
      write_translation(run, result);
      run.clear();
    }
  }
  return result;
}

}  // namespace ogive::data::markup
