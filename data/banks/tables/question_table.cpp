#include "ogive/data/banks/tables/question_table.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/format.h>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/banks/tables/format_columns.hpp"
#include "ogive/data/banks/tables/option_columns.hpp"
#include "ogive/data/banks/tables/part_columns.hpp"
#include "ogive/data/banks/tables/passage_columns.hpp"
#include "ogive/data/banks/tables/vote_columns.hpp"
#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/layouts/answers.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kTopicSpellings =
    "topics topic tags tag skills skill keywords themen thema theme temas tema";
constexpr std::string_view kExplanationSpellings =
    "explanation rationale feedback generalfeedback answerexplanation overallexplanation explanations erklarung "
    "begrundung explication "
    "explicacion explicacao justificativa comentario spiegazione uitleg explain exp answerdescription justification "
    "reason reasoning 解析 答案解析 解説 해설 пояснение";
constexpr std::string_view kKindSpellings = "type questiontype kind typ tipo 题型 类型";
constexpr std::string_view kUnsupportedKinds =
    "essay open openended freetext description poll survey draw dragdrop draganddrop hotspot 简答题";

std::string label_of_difficulty(std::string_view cell) {
  return spells(cell, "leicht einfach facile facil makkelijk")         ? "easy"
         : spells(cell, "mittel moyen medio media gemiddeld")          ? "medium"
         : spells(cell, "schwer schwierig difficile dificil moeilijk") ? "hard"
                                                                       : difficulty_label_of(cell);
}

/// Whether any filled cell of the column passes the test.
template <typename Test>
bool any_cell(const Table& table, Column column, Test test) {
  RowScanner scanner = table.scan();
  for (const Row* row = nullptr; column != kNoColumn && (row = scanner.next()) != nullptr;) {
    if (!is_missing((*row)[column]) && test((*row)[column])) {
      return true;
    }
  }
  return false;
}

/// Whether the first rows hold a question, under any heading.
bool asks_questions(const Table& table) {
  RowScanner scanner = table.scan();
  const Row* row = nullptr;
  for (int count = 0; count < 50 && (row = scanner.next()) != nullptr; ++count) {
    for (Column column = 0; column < std::min(row->cells.size(), table.header().size()); ++column) {
      if (((*row)[column].ends_with('?') || (*row)[column].ends_with("？")) && (*row)[column].size() > 10 &&
          !spells(table.header().title(column), spellings::kDomain) &&
          !spells(table.header().title(column), kTopicSpellings)) {
        return true;
      }
    }
  }
  return false;
}

/// Sites head both a tally and its winner "community vote" and the like, so the cells decide.
Column take_pick_column(Table& table) {
  const auto is_tally = [](std::string_view cell) { return parse_votes(cell).has_value(); };
  const auto is_letters = [](std::string_view cell) { return Choice::parse(cell).has_value(); };
  Header& header = table.header();
  Column column = header.find(kPickSpellings);
  if (column == kNoColumn || any_cell(table, column, is_tally)) {
    column = header.find(kPrintedVotesSpellings);
    column =
        any_cell(table, column, is_letters) && !any_cell(table, column, std::not_fn(is_letters)) ? column : kNoColumn;
  }
  return header.claim(column, "community's pick");
}

/// Reads one sheet.
class QuestionTableReader {
 public:
  explicit QuestionTableReader(Table& table) : table_(table) {}

  QuestionFile read() {
    const VoteColumns votes(table_, false);
    const bool options_show_keys = survey_keys();
    // In a plain quiz the points are a game's, and every question counts alike.
    if (has_parts_ || part_marks_ != kNoColumn || bare_max_score_ != kNoColumn) {
      points_ = header_.take("points", "points");
    }
    if (text_ != kNoColumn && key_ == kNoColumn && pick_ == kNoColumn && votes.empty() && !options_show_keys &&
        !has_parts_) {
      table_.refuse_header(R"(there is no "key" column)");
    }
    table_.for_each_row([&](const Row& row) {
      const SharedPassage passage = passages_.passage_of(row);
      const std::size_t first = list_.questions.size();
      read_row(row, votes);
      list_.put_on(passage, first);
    });
    settle_passages(list_.questions);
    // Data frames write their row numbers first, without a heading.
    table_.warn_of_ignored_columns([this](Column column) {
      return column > 0 || !header_.title(0).empty() ||
             any_cell(table_, 0, [](std::string_view cell) { return !parse_number(cell); });
    });
    table_.finish("question table");
    return {std::move(list_.questions), id_ != kNoColumn};
  }

 private:
  [[nodiscard]] bool describes_only() const {
    return (id_ != kNoColumn || header_.has(spellings::kQuestionNumber)) && options_.empty() &&
           !header_.has(spellings::kKey) && !header_.has(spellings::kStem) &&
           (header_.has(spellings::kDomain) || header_.has(kTopicSpellings)) && !asks_questions(table_);
  }

  /// The row's stem and options, as the sheet shows them or else as the cells' values.
  [[nodiscard]] RowOptions read_options(const Row& row, bool as_shown) const {
    const auto cell = [&](Column column) {
      return as_shown ? table_.shown(row, column) : Text{std::string(row[column])};
    };
    return options_.read(cell, text_, key_);
  }

  /// For a row that names a kind with parts; else empty, which saves the reading.
  [[nodiscard]] AnswerCells answer_cells(const Row& row) const {
    if (text_ == kNoColumn || !parts_.names_kind(row)) {
      return {};
    }
    const RowOptions read =
        options_.read([&](Column column) { return table_.shown(row, column); }, kNoColumn, kNoColumn);
    return {table_.shown(row, key_).source, std::string(row[key_]), vector_of(read.item.options, &Option::text),
            read.ticked};
  }

  [[nodiscard]] std::optional<WrittenKind> kind_of_parts(const Row& row, const AnswerCells& cells) const {
    const std::optional<WrittenKind> kind = text_ == kNoColumn ? std::nullopt : parts_.kind_of(row, cells);
    // The options may also end the stem, or be only the wrong ones.
    const bool has_other_options = kind && is_typed(*kind) && !cells.key.empty() &&
                                   (options_.key_is_an_option() ? !cells.options.empty()
                                                                : options_.empty() && Choice::parse(cells.key) &&
                                                                      read_options(row, true).item.options.size() > 2);
    return has_other_options ? std::nullopt : kind;
  }

  /// Returns whether any option is marked as right or as most voted.
  bool survey_keys() {
    bool any_marked = false;
    RowScanner scanner = table_.scan();
    while (const Row* row = scanner.next()) {
      if (kind_of_parts(*row, answer_cells(*row))) {
        has_parts_ = true;
        continue;
      }
      const RowOptions read = read_options(*row, false);
      any_marked = any_marked || !read.ticked.empty() || !read.most_voted.empty();
      keys_.observe((*row)[key_], read.item);
      if (pick_ != kNoColumn) {
        picks_.observe((*row)[pick_], read.item);
      }
    }
    warn_of_numbered_keys();
    return any_marked;
  }

  void warn_of_numbered_keys() {
    if (keys_.may_count_from_either() && !options_.key_is_an_option()) {
      const bool is_index = header_.keyword(key_).ends_with("index") || header_.keyword(key_).ends_with("idx");
      if (is_index) {
        keys_.count_from_zero();
      }
      table_.reading().problems.warn(table_.header_place(), doubt_about_first_option(is_index ? 0 : 1));
    }
  }

  [[nodiscard]] Item describe_item(const Row& row) {
    const Column id = id_ != kNoColumn ? id_ : number_;
    Item item{.id = row[id].empty() && text_ != kNoColumn ? "" : composed(table_.id(row, id)),
              .domain = domains_.of(row[domain_]),
              .topics = split_list(composed(row[topics_])),
              .explanation = table_.shown(row, explanation_),
              .trap = table_.shown(row, trap_),
              .source_url = std::string(row[source_]),
              .difficulty_label = label_of_difficulty(row[difficulty_]),
              .variant_group = std::string(row[variants_]),
              .status = status_named(keyword_of(row[status_]))};
    passages_.read_attributes(row, item);
    return item;
  }

  void check_question(const Row& row, const Item& item) const {
    if (item.text.empty()) {
      table_.reject(row, text_, "filled in");
    }
    if (item.options.size() > kMostOptions) {
      throw BadRow(fmt::format("the question is past the limit of {} options.", kMostOptions));
    }
    if (item.options.size() < 2) {
      throw BadRow("the question needs at least two options, in columns such as A, B, C and D.");
    }
    const Choice blank =
        options_where(item.options.size(), [&](std::size_t at) { return item.options[at].text.empty(); });
    if (!blank.empty()) {
      throw BadRow(fmt::format("option {} is empty, but a later one is not.", blank.labels().front()));
    }
  }

  /// A key may repeat an option's value in another number format, or its format for the same value.
  [[nodiscard]] Choice read_key(const Row& row, const Item& item) const {
    const std::string shown = table_.shown(row, key_).source;
    std::optional<Choice> key;
    if (options_.key_is_an_option()) {
      key = parse_answer(shown, item, AnswerStyle::text);
    } else {
      key = table_.has_shown_cells() ? keys_.read(row[key_], read_options(row, false).item) : std::nullopt;
      key = key ? key : keys_.read(shown, item);
    }
    if (!key) {
      throw BadRow(no_such_option("the key", shown, item));
    }
    return *key;
  }

  /// The file's own key, or else the community's pick.
  void choose_key(const Row& row, const RowOptions& marks, const std::optional<PrintedVotes>& votes, Item& item) {
    Choice pick = marks.most_voted;
    if (!is_missing(row[pick_])) {
      pick = picks_.read(row[pick_], item).value_or(Choice());
      if (pick.empty()) {
        list_.warn(row.line, item,
                   fmt::format("has the community's pick {}, which names none of its options.", in_quotes(row[pick_])));
      }
    }
    item.key = row[key_].empty() ? marks.ticked : read_key(row, item);
    if (!item.key.empty()) {
      if (!pick.empty() && pick != item.key && !votes) {
        list_.warn(row.line, item,
                   fmt::format("has the key {}, which was kept, but the community's pick is {}.", item.key.letters(),
                               pick.letters()));
      }
      return;
    }
    item.key = pick.empty() && votes ? community_pick(*votes) : pick;
    if (item.key.empty() && key_ != kNoColumn) {
      table_.reject(row, key_, "the right option's letter, number or text");
    }
    if (item.key.empty()) {
      throw BadRow("the question has no key, and no one answer is the community's pick.");
    }
    list_.warn(row.line, kProvisionalKey);
  }

  void read_marking(const Row& row, Item& item) {
    item.part_marks = parse_yes_no(row[part_marks_]);
    if (!item.part_marks && !row[part_marks_].empty()) {
      table_.reject(row, part_marks_, "yes or no");
    }
    item.points = points_named(row[points_]);
    if (!item.points && !row[points_].empty()) {
      list_.warn(row.line, item, fmt::format(kUnreadPoints, in_quotes(row[points_])));
    }
  }

  void claim_id(const Row& row, const Item& item) {
    if (!row[id_].empty()) {
      if (const auto [first, is_new] = first_lines_.emplace(item.id, row.line); !is_new) {
        throw BadRow(fmt::format("the id {} is already on line {}.", in_quotes(item.id), first->second));
      }
    }
  }

  void read_row_with_parts(const Row& row, WrittenKind kind, const AnswerCells& cells, bool has_votes) {
    Item described = describe_item(row);
    described.text = table_.shown(row, text_);
    read_marking(row, described);
    formats_.apply(row, described);
    claim_id(row, described);
    list_.add_parts(row.line, std::move(described), [&](Item& item) {
      PartsDraft draft = parts_.read(row, kind, cells, item);
      if (has_votes) {
        draft.warnings.emplace_back(kVotesForParts);
      }
      return draft;
    });
  }

  void read_row(const Row& row, const VoteColumns& vote_columns) {
    const AnswerCells cells = answer_cells(row);
    if (const std::optional<WrittenKind> kind = kind_of_parts(row, cells)) {
      return read_row_with_parts(row, *kind, cells, vote_columns.read(row).has_value());
    }
    Item item = describe_item(row);
    RowOptions read = read_options(row, true);
    item.text = std::move(read.item.text);
    item.options = std::move(read.item.options);
    const bool keyless = row[key_].empty() && read.ticked.empty();
    const bool numbered = number_ != kNoColumn || header_.title(0).empty();
    if (keyless && numbered && text_ != kNoColumn && row[id_].empty() && item.text.empty() && item.options.empty()) {
      return;  // A template's numbered row that was never filled in.
    }
    const auto value = [&](Column column) { return Text{std::string(row[column])}; };
    if (spells(row[kind_], kUnsupportedKinds) &&
        (keyless || options_.read(value, kNoColumn, kNoColumn).item.options.size() < 2)) {
      list_.skip_kind(row.line, item, row[kind_]);
      return;
    }
    const bool bare = text_ == kNoColumn || (row[kind_] == "bare" && !item.id.empty());
    if (bare) {
      item.options.clear();
    } else {
      check_question(row, item);
    }
    const std::optional<PrintedVotes> votes = vote_columns.read(row);
    if (!bare) {
      choose_key(row, read, votes, item);
    }
    formats_.apply(row, item);
    read_marking(row, item);
    claim_id(row, item);
    if (bare) {
      const std::string_view top = row[bare_max_score_];
      item.bare_max_score = top.empty() ? 1 : static_cast<int>(parse_count(top, table_.decimal_mark()).value_or(0));
      list_.add_bare(row.line, std::move(item), votes);
    } else {
      list_.add(row.line, std::move(item), votes, vote_columns.source(row));
    }
  }

  Table& table_;
  Header& header_ = table_.header();
  QuestionList list_{table_.file(), table_.reading()};
  AnswerColumn keys_;
  AnswerColumn picks_;
  FirstSpellings domains_;
  StringMap<std::size_t> first_lines_;  // By id.
  bool has_parts_ = false;

  // The columns are claimed in this order.
  PassageColumns passages_{table_, list_};
  OptionColumns options_{header_};
  FormatColumns formats_{table_};
  Column pick_ = take_pick_column(table_);
  Column id_ = header_.take("id", spellings::kQuestionId);
  Column text_ = describes_only() ? kNoColumn : table_.require("question", spellings::kStem);
  Column key_ = header_.has(spellings::kKey) ? table_.require("key", spellings::kKey) : kNoColumn;
  Column number_ = id_ == kNoColumn ? header_.take("id", spellings::kQuestionNumber) : kNoColumn;
  Column kind_ = header_.take("kind", kKindSpellings);
  PartColumns parts_{table_, kind_};
  Column part_marks_ = header_.take("whether parts earn marks", "partmarks partialcredit");
  Column bare_max_score_ = header_.take("top score", "baremaxscore");
  Column points_ = kNoColumn;
  Column domain_ = header_.take("domain", spellings::kDomain);
  Column topics_ = header_.take("topics", kTopicSpellings);
  Column explanation_ = header_.take("explanation", kExplanationSpellings);
  Column trap_ = header_.take("trap", "trap examtrap");
  Column source_ = header_.take("source link", "sourceurl url link sourcelink questionurl questionlink");
  Column difficulty_ =
      header_.take("difficulty label",
                   "difficultylabel difficulty level schwierigkeit difficulte dificultad dificuldade difficolta");
  Column variants_ = header_.take("variant group", "variantgroup");
  Column status_ = header_.take("status", "status");
};

/// Sheets are often numbered alike, and one may repeat the others' questions.
void add_further_sheets(Table& table, QuestionFile& whole) {
  Problems& problems = table.reading().problems;
  std::set<std::string> ids;
  StringMap<std::size_t> by_content;
  for (std::size_t noted = 0; table.next_sheet();) {
    QuestionFile sheet = QuestionTableReader(table).read();
    for (; noted < whole.questions.size(); ++noted) {
      ids.insert(whole.questions[noted].item.id);
      by_content.emplace(stable_id(whole.questions[noted].item), noted);
    }
    for (ReadQuestion& question : sheet.questions) {
      const auto same = by_content.find(stable_id(question.item));
      const ReadQuestion* first = same == by_content.end() ? nullptr : &whole.questions[same->second];
      if (first != nullptr && first->item.options == question.item.options && first->item.key == question.item.key &&
          first->item.parts == question.item.parts &&
          (first->passage && question.passage ? first->passage->text == question.passage->text
                                              : first->item.passage == question.item.passage)) {
        problems.skip(question.place, fmt::format("it repeats the question at {}.", describe(first->place)));
        continue;
      }
      if (!question.item.id.empty() && ids.contains(question.item.id)) {
        const std::string& file = question.place.file;
        question.item.id = file.substr(file.rfind('/') + 1) + "-" + question.item.id;
        problems.warn(question.place, "an earlier sheet has this id too, so the sheet's name was put before it.");
      }
      whole.questions.push_back(std::move(question));
    }
    whole.ids_are_firm = whole.ids_are_firm && sheet.ids_are_firm;
  }
}

bool heads_questions(const Header& header) {
  if (!header.has(spellings::kStem) || header.has(spellings::kKey)) {
    return header.has(spellings::kStem);
  }
  Header trial = header;
  const bool has_community =
      header.has(kPickSpellings) || header.has(kPrintedVotesSpellings) || header.has("votesa avotes");
  const OptionColumns options(trial);
  return options.has_ticks() || (has_community && !options.empty()) ||
         (header.has(kKindSpellings) && (!options.empty() || header.has("parts")));
}

}  // namespace

QuestionFile read_question_rows(InputFile file, Reading& reading, std::string other_formats) {
  Table table(std::move(file), reading, heads_questions,
              {.header = "id,question,A,B,C,D,key", .other_formats = std::move(other_formats)},
              TableContent::questions);
  QuestionFile read = QuestionTableReader(table).read();
  add_further_sheets(table, read);
  if (const std::optional<Problem>& fault = table.first_fault(); fault && read.questions.empty()) {
    throw Error::invalid(fault->place, fault->reason + " No question in the file was understood.");
  }
  return read;
}

bool are_question_headings(std::span<const std::string> cells) {
  return heads_questions(Header(std::vector<std::string_view>(cells.begin(), cells.end())));
}

}  // namespace ogive::data
