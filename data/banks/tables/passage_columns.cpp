#include "ogive/data/banks/tables/passage_columns.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "ogive/data/catalogue/attributes.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/records/format_names.hpp"
#include "ogive/data/tables/cells.hpp"

namespace ogive::data {
namespace {

bool says_no_passage(std::string_view cell) { return is_missing(cell) || scan::is_any(cell, {"none", "no", "false"}); }

bool says_same_as_above(std::string_view cell) {
  return cell == "\"" || cell == "〃" || (cell.size() < 30 && spells(cell, "same sameasabove asabove seeabove ditto"));
}

template <typename Test>
bool some_cell(const Table& table, Column column, Test test) {
  RowScanner scanner = table.scan();
  for (const Row* row = nullptr; column != kNoColumn && (row = scanner.next()) != nullptr;) {
    if (test((*row)[column])) {
      return true;
    }
  }
  return false;
}

}  // namespace

PassageColumns::PassageColumns(Table& table, QuestionList& list) : table_(table), list_(list) {
  claim_columns();
  if (id_ != kNoColumn || text_ != kNoColumn) {
    read_unnamed();
    read_named();
  }
}

void PassageColumns::claim_columns() {
  Header& header = table_.header();
  for (Column column = 0; column < header.size(); ++column) {
    std::string_view heading = header.title(column);
    if (scan::take(heading, {"attribute:"}) && !heading.empty() && attribute_name(heading) != "id") {
      attributes_.emplace_back(attribute_name(heading), header.claim(column, "attribute"));
    }
  }
  id_ = header.take("passage's id", "passageid casestudyid stimulusid scenarioid contextid passageno passagenumber");
  text_ = header.take("passage", "passagetext casestudytext casetext stimulustext scenariotext contexttext");
  // Under these headings the cells decide. Short ones under the vaguer headings are labels of some other kind.
  for (const std::string_view heading :
       {"passage", "casestudy", "readingpassage", "stimulus", "scenario", "context", "article"}) {
    const Column column = header.find(heading);
    const bool is_sure = scan::is_any(heading, {"passage", "casestudy", "readingpassage"});
    const auto is_flag = [](std::string_view cell) { return scan::is_any(cell, {"yes", "true", "y", "x"}); };
    const auto is_sentence = [](std::string_view cell) {
      return cell.ends_with('.') && std::ranges::count(cell, ' ') > 2;
    };
    if (some_cell(table_, column, reads_as_passage) || some_cell(table_, column, is_sentence)) {
      text_ = text_ == kNoColumn ? header.claim(column, "passage") : text_;
    } else if (id_ == kNoColumn && !some_cell(table_, column, is_flag) &&
               (is_sure || (text_ != kNoColumn && header.keyword(text_).starts_with(heading)))) {
      id_ = header.claim(column, "passage's id");
    }
  }
  if (id_ != kNoColumn || text_ != kNoColumn) {
    title_ = header.take("passage's title", "passagetitle casestudytitle casetitle stimulustitle scenariotitle");
    format_ = header.take("format of the passage", "passagetextformat passageformat");
  }
}

Passage PassageColumns::passage_in(const Row& row) const {
  Passage passage{.id = std::string(says_no_passage(row[id_]) ? "" : row[id_]), .title = std::string(row[title_])};
  if (!says_no_passage(row[text_]) && !says_same_as_above(row[text_])) {
    passage.text = table_.shown(row, text_);
    if (text_format_named(fold(row[format_])) == TextFormat::markdown) {
      passage.text.format = TextFormat::markdown;
      std::ignore = read_markdown(passage.text.source, table_.place(row));  // Past a limit, it is refused now.
    }
  }
  return passage;
}

void PassageColumns::read_named() {
  struct Draft {
    Passage passage;
    std::size_t text_line = 0;
    std::vector<std::size_t> lines;
  };
  std::map<std::string, Draft> drafts;
  RowScanner scanner = table_.scan();
  for (const Row* row = nullptr; id_ != kNoColumn && (row = scanner.next()) != nullptr;) {
    Passage given = passage_in(*row);
    if (given.id.empty()) {
      continue;
    }
    Draft& draft = drafts[given.id];
    draft.lines.push_back(row->line);
    draft.passage.id = given.id;
    draft.passage.title = draft.passage.title.empty() ? given.title : draft.passage.title;
    if (draft.passage.text.empty()) {
      draft.passage.text = std::move(given.text);
      draft.text_line = row->line;
    } else if (!given.text.empty() && fold(given.text.source) != fold(draft.passage.text.source)) {
      faults_[row->line] =
          fmt::format("the passage {} has another text on line {}.", in_quotes(given.id), draft.text_line);
    }
  }
  for (auto& [id, draft] : drafts) {
    const SharedPassage passage = list_.share(draft.text_line, std::move(draft.passage));
    for (const std::size_t line : draft.lines) {
      by_line_[line] = passage;
    }
  }
}

/// An empty cell below a text may mean "the same" or "none", so it counts as the same only where the whole table is
/// laid out so: it opens with a passage, and each passage stands once, above a few empty cells.
void PassageColumns::read_unnamed() {
  constexpr std::size_t kMostRowsBelow = 15;
  struct Run {
    SharedPassage passage;
    std::size_t line = 0;
    std::vector<std::size_t> below;
  };
  std::vector<Run> runs;
  std::set<SharedPassage> seen;
  SharedPassage above;
  bool stands_once = true;
  bool opens_table = true;
  RowScanner scanner = table_.scan();
  for (const Row* row = nullptr; text_ != kNoColumn && (row = scanner.next()) != nullptr;) {
    Passage given = passage_in(*row);
    if (!given.id.empty()) {
      above = nullptr;
      stands_once = false;
    } else if (!given.text.empty()) {
      by_line_[row->line] = above = list_.share(row->line, std::move(given));
      stands_once = seen.insert(above).second && stands_once;
      runs.push_back({above, row->line});
    } else if (says_same_as_above((*row)[text_])) {
      by_line_[row->line] = above;
      stands_once = false;
    } else if (above && (*row)[text_].empty()) {
      runs.back().below.push_back(row->line);
    } else {
      opens_table = opens_table && (!runs.empty() || !(*row)[text_].empty());
      above = nullptr;
    }
  }
  const auto has_rows_below = [](const Run& run) { return !run.below.empty(); };
  if (!stands_once || std::ranges::none_of(runs, has_rows_below)) {
    return;
  }
  const bool runs_on = opens_table && std::ranges::all_of(runs, [&](const Run& run) {
                         return has_rows_below(run) && run.below.size() <= kMostRowsBelow;
                       });
  for (const Run& run : std::span(runs).first(runs_on ? runs.size() : 0)) {
    for (const std::size_t line : run.below) {
      by_line_[line] = run.passage;
    }
  }
  list_.warn(runs.front().line,
             runs_on ? "each passage was also put with the rows below it whose cell is empty. Write - in the cell of a "
                       "question that stands alone."
                     : "each passage was put only with the question on its own row. If the rows below share it, write "
                       "\"same\" in their cells.");
}

SharedPassage PassageColumns::passage_of(const Row& row) const {
  if (const auto fault = faults_.find(row.line); fault != faults_.end()) {
    throw BadRow(fault->second);
  }
  const auto found = by_line_.find(row.line);
  return found == by_line_.end() ? nullptr : found->second;
}

void PassageColumns::read_attributes(const Row& row, Item& item) const {
  for (const auto& [name, column] : attributes_) {
    if (row[column].size() > limits::kHeadingBytes) {
      table_.reject(row, column, fmt::format("at most {} bytes long", limits::kHeadingBytes));
    }
    if (!row[column].empty()) {
      set_attribute(item, name, composed(row[column]));
    }
  }
}

}  // namespace ogive::data
