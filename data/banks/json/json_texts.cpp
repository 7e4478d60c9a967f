#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

#include "ogive/data/banks/json/record.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool is_html_block(std::string_view text) {
  text = trim(text);
  return scan::starts(text, {"<p>", "<p ", "<div>", "<div "}) && scan::take_end(text, {"</p>", "</div>"});
}

/// Only the usual ones, since a question about C may well hold "&num;".
bool holds_entity(std::string_view text) {
  return mentions_any(text, {"&lt;", "&gt;", "&amp;", "&quot;", "&nbsp;", "&#"});
}

/// The tags in a question about HTML are its subject.
bool may_be_html(std::string_view stem) {
  return is_html_block(stem) || stem.ends_with("<br/>") ||
         (scan::contains(stem, "</code>") && !scan::contains(stem, "html")) ||
         !mentions_any(stem, {"html ", "html?", " tag", " element", "markup", "xml", "jsx", "```", "print", "echo ",
                              "render", "return ", "('", "(\""});
}

/// Options that open with a tag may ask about it, unless it only marks code or a picture, or all open alike.
bool tags_are_no_subject(const Item& item) {
  const auto first_tag = [](const Option& option) {
    const std::string_view text = option.text.source;
    return text.substr(0, text.starts_with('<') ? text.find('>') : 0);
  };
  const auto all = [&](auto test) { return std::ranges::all_of(item.options, test, first_tag); };
  return all([&](std::string_view tag) { return tag == first_tag(item.options.front()); }) ||
         all([](std::string_view tag) {
           return tag.empty() || scan::starts(tag, {"<pre", "<code", "<img"});
         });
}

Text from_loose_html(const std::string& text, TextWriter& writer) {
  const bool has_own_breaks = mentions_any(text, {"<br", "</p", "</li", "</div"});
  return writer.from_html(has_own_breaks ? text : boost::replace_all_copy(text, "\n", "<br>"));
}

}  // namespace

bool is_laid_out_in_html(std::string_view stem) {
  return is_html_block(stem) || mentions_any(stem, {"<br", "</code>"});
}

void write_json_passage(const JsonValue& owner, bool bank_is_html, Text& text, TextWriter writer) {
  if (text.format == TextFormat::plain && !owner.member({"key"}) && looks_like_html(text.source) &&
      (bank_is_html || (may_be_html(text.source) && may_be_html(json_stem(owner).source)))) {
    text = from_loose_html(text.source, writer);
  }
}

void write_json_texts(const JsonValue& question, bool bank_is_html, Item& item, TextWriter writer) {
  const bool trivia = static_cast<bool>(question.member({"incorrectanswers"}));  // Open Trivia DB writes entities.
  // A member "key" shows a bank that was exported, whose texts are as they were stored.
  const bool may = !question.member({"key"}) && (bank_is_html || may_be_html(item.text.source));
  const bool stem_is_html = may && looks_like_html(item.text.source);
  const bool options_are_html = bank_is_html || stem_is_html || tags_are_no_subject(item);
  const auto convert = [&](Text& text, bool is_option) {
    const bool tagged =
        may && looks_like_html(text.source) && (options_are_html || !is_option || !text.source.starts_with('<'));
    const bool escaped = !holds(text.source, '<') &&
                         ((trivia && holds(text.source, '&')) || (stem_is_html && holds_entity(text.source)));
    text = text.format == TextFormat::plain && (tagged || escaped) ? from_loose_html(text.source, writer) : text;
  };
  Text stem;
  for (Text* text : {&item.text, &item.explanation}) {
    convert(*text, false);
  }
  for (Option& option : item.options) {
    convert(option.text, true);
    convert(option.explanation, false);
  }
  item.domain = trivia && holds_entity(item.domain) ? writer.from_html(item.domain).source : item.domain;
  add_paragraph(stem, item.text);
  if (const std::string& code = member_for(question, Role::code).text; !trim(code).empty()) {
    add_paragraph(stem, {"```\n" + code + "\n```"});
  }
  Document pictures;
  for (const JsonValue& picture : member_for(question, Role::pictures).elements()) {
    const std::string& address =
        picture.is_object() ? picture.member({"url", "src", "path", "file"}).text : picture.text;
    // A stem in HTML may show the pictures that are listed beside it.
    if (mentions_any(address, {".", "/"}) && !holds(stem.source, address)) {
      pictures.emplace_back(Line{.gap = true}).append(kObjectMark, {.kind = Span::Kind::picture, .address = address});
    }
  }
  add_paragraph(stem, writer.write(pictures));
  item.text = std::move(stem);
}

}  // namespace ogive::data
