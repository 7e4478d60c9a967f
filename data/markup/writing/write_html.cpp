#include <utility>

#include <fmt/format.h>

#include "ogive/data/input/xml.hpp"
#include "ogive/data/markup/writing/notations.hpp"

namespace ogive::data::markup {
namespace {

std::string html_run(const Run& run) {
  const std::string text = escape_xml(run.text);
  return run.kind == Run::Kind::code            ? "<code>" + text + "</code>"
         : run.kind == Run::Kind::maths         ? "\\(" + text + "\\)"
         : run.kind == Run::Kind::display_maths ? "\\[" + text + "\\]"
         : run.kind == Run::Kind::picture ? fmt::format(R"(<img src="{}" alt="{}">)", escape_xml(run.address), text)
                                          : text;
}

std::string html_runs(const Runs& runs) {
  std::string html;
  for (const Token& token : tokens_of(runs)) {
    html += token.run == nullptr ? emphasis_tag(token) : html_run(*token.run);
  }
  return html;
}

std::string html_table(const Block& table) {
  std::string html = "<table>";
  for (const std::vector<Runs>& row : table.rows) {
    html += "<tr>";
    for (const Runs& cell : row) {
      html += fmt::format("<{0}>{1}</{0}>", &row == &table.rows.front() ? "th" : "td", html_runs(cell));
    }
    html += "</tr>";
  }
  return html + "</table>";
}

std::string item_tag(const Block& item) {
  const std::string number = escape_xml(item.marker.substr(0, item.marker.size() - 1));
  return item.marker == "-" ? "<li>" : fmt::format(R"(<li value="{}">)", number);
}

}  // namespace

std::string write_html(const Blocks& blocks) {
  std::string html;
  std::vector<std::string_view> lists;
  bool in_paragraph = false;
  const auto close = [&](bool paragraph, std::size_t kept_lists) {
    html += paragraph && std::exchange(in_paragraph, false) ? "</p>" : "";
    for (; lists.size() > kept_lists; lists.pop_back()) {
      html += fmt::format("</li></{}>", lists.back());
    }
  };
  for (const Block& block : blocks) {
    const bool is_item = block.is_item();
    close(block.gap || is_item || block.kind != Block::Kind::line, block.depth);
    const std::string_view list = block.marker == "-" ? "ul" : "ol";
    if (is_item && lists.size() == block.depth && lists.back() == list) {
      html += "</li>" + item_tag(block);
    } else if (is_item) {
      close(true, block.depth - 1);
      html += fmt::format("<{}>{}", lists.emplace_back(list), item_tag(block));
    } else if (block.kind == Block::Kind::line) {
      html += !lists.empty() ? (block.gap ? "<br><br>" : "<br>") : std::exchange(in_paragraph, true) ? "<br>" : "<p>";
    }
    if (block.kind == Block::Kind::table) {
      html += html_table(block);
    } else if (block.kind == Block::Kind::code) {
      html += block.marker.empty() ? "<pre>" : fmt::format(R"(<pre class="language-{}">)", escape_xml(block.marker));
      html += escape_xml(block.code) + "\n</pre>";
    } else {
      html += repeated("&nbsp;", block.indent) + html_runs(block.runs);
    }
  }
  close(true, 0);
  return html;
}

}  // namespace ogive::data::markup
