#include <utility>

#include <fmt/format.h>

#include "ogive/data/input/xml.hpp"
#include "ogive/data/markup/writing/notations.hpp"

namespace ogive::data::markup {
namespace {

std::string html_run(const Run& run) {
  std::string text = escape_xml(run.text);
  switch (run.kind) {
    case Run::Kind::code:
      return fmt::format("<code>{}</code>", text);
    case Run::Kind::maths:
      return fmt::format("\\({}\\)", text);
    case Run::Kind::display_maths:
      return fmt::format("\\[{}\\]", text);
    case Run::Kind::picture:
      return fmt::format(R"(<img src="{}" alt="{}">)", escape_xml(run.address), text);
    default:
      return text;
  }
}

std::string html_runs(const Runs& runs) {
  std::string html;
  for (const auto& [run, kind, opens] : tokens_of(runs)) {
    html += run == nullptr ? fmt::format("<{}{}>", opens ? "" : "/", emphasis_tag(kind)) : html_run(*run);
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

class HtmlWriter {
 public:
  std::string write(const Blocks& blocks) {
    for (const Block& block : blocks) {
      const bool is_item = block.is_item();
      if (block.gap || is_item || block.kind != Block::Kind::line) {
        end_paragraph();
      }
      close_lists(block.depth);
      if (is_item) {
        open_item(block);
      }
      if (block.kind == Block::Kind::table) {
        html_ += html_table(block);
      } else if (block.kind == Block::Kind::code) {
        html_ += block.marker.empty() ? "<pre>" : fmt::format(R"(<pre class="language-{}">)", escape_xml(block.marker));
        html_ += escape_xml(block.code) + "\n</pre>";
      } else {
        line(block, is_item);
      }
    }
    end_paragraph();
    close_lists(0);
    return std::move(html_);
  }

 private:
  void end_paragraph() { html_ += std::exchange(in_paragraph_, false) ? "</p>" : ""; }

  void close_lists(std::size_t kept) {
    for (; lists_.size() > kept; lists_.pop_back()) {
      html_ += fmt::format("</li></{}>", lists_.back());
    }
  }

  void open_item(const Block& item) {
    const std::string_view list = item.marker == "-" ? "ul" : "ol";
    if (lists_.size() == item.depth && lists_.back() == list) {
      html_ += "</li>";
    } else {
      close_lists(item.depth - 1);
      lists_.push_back(list);
      html_ += fmt::format("<{}>", list);
    }
    const std::string number = escape_xml(item.marker.substr(0, item.marker.size() - 1));
    html_ += list == "ul" ? "<li>" : fmt::format(R"(<li value="{}">)", number);
  }

  void line(const Block& block, bool is_item) {
    if (!lists_.empty()) {
      html_ += is_item ? "" : block.gap ? "<br><br>" : "<br>";
    } else {
      html_ += std::exchange(in_paragraph_, true) ? "<br>" : "<p>";
    }
    for (std::size_t space = 0; space < block.indent; ++space) {
      html_ += "&nbsp;";
    }
    html_ += html_runs(block.runs);
  }

  std::string html_;
  std::vector<std::string_view> lists_;
  bool in_paragraph_ = false;
};

}  // namespace

std::string write_html(const Blocks& blocks) { return HtmlWriter().write(blocks); }

}  // namespace ogive::data::markup
