#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/learner_columns.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/results/moodle_responses.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kStateHeadings = "state status etat statut estado situacao stato";
constexpr std::string_view kStartedHeadings =
    "startedon started begonnenam begonnen commencele commence comenzadoel comenzado iniciadoem iniciado iniziato "
    "gestartop gestart";
constexpr std::string_view kCompletedHeadings =
    "completed beendet abgeschlossen termine finalizado completo concluido concluida completato terminato voltooidop";
constexpr std::string_view kUnfinishedStates =
    "inprogress overdue neversubmitted abandoned notstarted inbearbeitung uberfallig nieabgegeben encours enretard "
    "jamaisremis encurso atrasado nuncapresento emprogresso nuncaenviadas incorso bezig";

/// One question's columns in either report.
struct MoodleSlot {
  std::string label;  // The question's number, which a teacher may set to any short text.
  Column mark = kNoColumn;
  double full_marks = 0.0;
  Column question = kNoColumn;
  Column response = kNoColumn;
  Column right_answer = kNoColumn;

  [[nodiscard]] bool is_numbered() const { return scan::is_digit(label.front()); }
};

struct SlotHeading {
  Column MoodleSlot::*role;
  std::string_view label;
  double full_marks = 0.0;
};

/// "Q. 3 /2.00" in any language is a word, the question's number, a slash and its full marks.
std::optional<SlotHeading> parse_grade_heading(std::string_view title) {
  constexpr std::size_t kLongestWord = 16;
  const std::size_t slash = title.rfind('/');
  const auto full_marks = slash == scan::kNowhere ? std::nullopt : parse_number(trim(title.substr(slash + 1)));
  if (!full_marks) {
    return std::nullopt;
  }
  const std::string_view name = trim(title.substr(0, slash));
  const std::size_t space = name.find(' ');
  // A word as short as "Q." is followed by the label, whatever that is. A longer one runs up to a digit.
  const bool is_brief = space <= 3 && (space == 1 || name[space - 1] == '.' || !scan::is_letter(name[0])) &&
                        title[slash - 1] == ' ' && name.find_first_of("0123456789") > space;
  const std::size_t label = is_brief ? space + 1 : name.find_first_of("0123456789");
  if (label == 0 || label > kLongestWord ||
      (!is_brief && title[slash - 1] != ' ' && !parse_count(name.substr(label), '.'))) {
    return std::nullopt;
  }
  return SlotHeading{&MoodleSlot::mark, trim(name.substr(label)), *full_marks};
}

/// "Question 3", "Response 3" or "Right answer 3".
std::optional<SlotHeading> parse_response_heading(std::string_view title) {
  constexpr std::size_t kLongestHeading = 60;
  constexpr std::array<std::pair<Column MoodleSlot::*, std::string_view>, 3> kRoles{
      {{&MoodleSlot::right_answer,
        "rightanswer richtigeantwort reponsecorrecte bonnereponse respuestacorrecta respostacorreta respostacerta "
        "rispostacorretta rispostaesatta juisteantwoord"},
       {&MoodleSlot::response, "response antwort reponse respuesta resposta risposta antwoord"},
       {&MoodleSlot::question, "question frage pregunta questao pergunta domanda vraag"}}};
  std::optional<SlotHeading> heading;  // With the longest word: "Respuesta correcta 3" is no response.
  for (std::size_t at = 1; at < title.size() && title.size() < kLongestHeading && !scan::is_digit(title[at - 1]);
       ++at) {
    if (title[at - 1] == ' ' || scan::is_digit(title[at])) {
      const std::string word = keyword_of(title.substr(0, at));
      for (const auto& [role, words] : kRoles) {
        heading = is_among(word, words) ? SlotHeading{role, trim(title.substr(at))} : heading;
      }
    }
  }
  return heading;
}

std::vector<MoodleSlot> find_moodle_slots(const Header& header) {
  std::vector<MoodleSlot> slots;
  StringMap<std::size_t> latest;  // By label.
  StringMap<int> namesakes;
  for (Column column = 0; column < header.size(); ++column) {
    std::optional<SlotHeading> heading = parse_grade_heading(header.title(column));
    if (heading = heading ? heading : parse_response_heading(header.title(column)); !heading) {
      continue;
    }
    std::string label(heading->label);
    if (label.find_first_not_of("0123456789") == std::string::npos) {
      label.erase(0, std::min(label.find_first_not_of('0'), label.size() - 1));
    }
    const auto [found, is_new] = latest.try_emplace(label, slots.size());
    if (is_new || slots[found->second].*heading->role != kNoColumn) {  // Moodle lets two questions share a number.
      found->second = slots.size();
      slots.push_back({.label = is_new ? label : fmt::format("{}-{}", label, ++namesakes[label] + 1)});
    }
    MoodleSlot& slot = slots[found->second];
    slot.*heading->role = column;
    slot.full_marks = std::max(slot.full_marks, heading->full_marks);
  }
  std::erase_if(slots, [](const MoodleSlot& slot) { return slot.mark == kNoColumn && slot.response == kNoColumn; });
  // Without a number before it, "Response time" alone is likelier another kind of column.
  const auto is_sure = [](const MoodleSlot& slot) {
    return slot.is_numbered() || slot.mark != kNoColumn || slot.right_answer != kNoColumn;
  };
  const bool responses_come_alone = std::ranges::none_of(
      slots, [](const MoodleSlot& slot) { return slot.question != kNoColumn || slot.right_answer != kNoColumn; });
  const bool are_many = slots.size() > 2;
  const bool any_is_sure = std::ranges::any_of(slots, is_sure);
  std::erase_if(slots, [&](const MoodleSlot& slot) {
    return !is_sure(slot) && (any_is_sure ? !responses_come_alone && slot.question == kNoColumn : !are_many);
  });
  return slots;
}

class MoodleReader {
 public:
  explicit MoodleReader(Table& table) : table_(table) {
    for (const MoodleSlot& slot : slots_) {
      header_.claim(slot.mark, "marks for Q" + slot.label);
      header_.claim(slot.question, "text of Q" + slot.label);
      header_.claim(slot.response, "answers to Q" + slot.label);
      header_.claim(slot.right_answer, "key of Q" + slot.label);
      first_slot_ = std::min({first_slot_, slot.mark, slot.question, slot.response});
      has_responses_ = has_responses_ || slot.response != kNoColumn;
      builder_.log.items_are_numbered = builder_.log.items_are_numbered || slot.question == kNoColumn;
    }
    if (learners_.empty()) {
      find_addresses();
    }
    builder_.log.marks_are_final = true;
  }

  ResponseLog read() {
    table_.for_each_row([this](const Row& row) { read_attempt(row); });
    if (ungraded_ > 0) {
      table_.reading().problems.warn(
          first_ungraded_, fmt::format("{} had no mark yet, and so did not count. Grade them in Moodle, and import the "
                                       "report again.",
                                       count_of(ungraded_, "answer")));
    }
    builder_.log.printed.questions = std::move(questions_);
    ResponseLog log =
        builder_.finish(std::string(slots_.front().mark != kNoColumn ? kMoodleGradesReport : kMoodleResponsesReport));
    if (!has_responses_) {
      return log;
    }
    log.printed = {std::move(log.printed.questions), std::move(log.answers), std::move(log.rows),
                   std::move(log.scoring)};
    return mark_printed_responses(std::move(log));
  }

 private:
  /// For a language whose headings are not known.
  void find_addresses() {
    RowScanner scanner = table_.scan();
    const Row* row = scanner.next();
    for (Column column = 0; row != nullptr && column < header_.size() && learners_.empty(); ++column) {
      if (header_.is_free(column) && (*row)[column].find('@') != std::string_view::npos) {
        learners_.prefer(header_, column);
      }
    }
    if (learners_.empty()) {
      table_.refuse_header(R"(no column names the learners. Head one of them "learner")");
    }
  }

  /// Under "All tries" an attempt has a row for each try, with the address only in the first and the state only in the
  /// last. Whether this row is such a sequel.
  [[nodiscard]] bool continues_attempt(const Row& row) const {
    std::size_t repeated = 0;
    bool lacks_name = false;
    for (Column column = 0; column < first_try_.size(); ++column) {
      if (!row[column].empty() && !first_try_[column].empty() && row[column] != first_try_[column]) {
        return false;
      }
      repeated += !row[column].empty() && row[column] == first_try_[column] ? 1U : 0U;
      lacks_name = lacks_name || (row[column].empty() && first_try_[column] == learner_);
    }
    return lacks_name && repeated > 0;
  }

  /// The learner's name, which is empty if the row has none.
  const std::string& learner_of(const Row& row) {
    if (!continues_attempt(row)) {
      learner_ = learners_.name(row);
      first_try_.assign(row.cells.begin(),
                        row.cells.begin() + static_cast<std::ptrdiff_t>(std::min(first_slot_, row.cells.size())));
    }
    if (!row[state_].empty() || !has_responses_ || learner_.empty()) {
      first_try_.clear();
    }
    return learner_;
  }

  void read_attempt(const Row& row) {
    const std::string& name = learner_of(row);
    if (learners_.is_footer(row) || (name.empty() && is_missing(row[state_]))) {
      table_.skip(row, fmt::format("{} is a summary row.", in_quotes(row[0])));
      return;
    }
    if (row[completed_] == "-" || spells(row[state_], kUnfinishedStates)) {
      table_.skip(row, "the attempt was not finished.");
      return;
    }
    std::vector<ItemResult> results;
    bool has_result = false;
    for (const MoodleSlot& slot : slots_) {
      const std::optional<Credit> credit = read_credit(row, slot);
      const Mark mark = credit ? mark_for(credit->is_full()) : Mark::none;
      const std::string_view response = slot.response < row.cells.size() ? row[slot.response] : "-";
      has_result = has_result || mark != Mark::none || response != "-";
      if (has_responses_) {
        results.push_back({printed_question(row, slot), mark, response, credit});
      } else if (mark != Mark::none) {
        results.push_back({builder_.item("Q" + slot.label), mark, {}, credit});
      }
    }
    results.resize(has_result ? results.size() : 0);
    builder_.add_sitting(row, name.empty() ? builder_.unnamed_learner() : name, {}, times_.try_read(row), results);
  }

  [[nodiscard]] std::optional<Credit> read_credit(const Row& row, const MoodleSlot& slot) {
    if (slot.mark == kNoColumn) {
      return std::nullopt;
    }
    const std::string_view cell = row[slot.mark];
    const std::optional<double> marks = parse_number(cell);
    // Words in place of a mark are "Requires grading" in some language.
    if (!marks && (slot.mark >= row.cells.size() || cell.find_first_of("0123456789") != std::string_view::npos)) {
      table_.reject(row, slot.mark, "a mark");
    }
    if (!marks && !is_missing(cell) && ungraded_++ == 0) {
      first_ungraded_ = table_.place(row);
    }
    return marks && slot.full_marks > 0.0 ? std::optional(Credit{*marks, slot.full_marks}) : std::nullopt;
  }

  std::uint32_t printed_question(const Row& row, const MoodleSlot& slot) {
    const std::string_view summary = row[slot.question] == "-" ? "" : row[slot.question];
    const std::string_view right_answer = row[slot.right_answer];
    wording_.assign(summary.empty() ? slot.label : "")
        .append(1, '\0')
        .append(summary)
        .append(1, '\0')
        .append(right_answer);
    const auto [found, is_new] = wordings_.try_emplace(wording_, static_cast<std::uint32_t>(questions_.size()));
    if (is_new) {
      const bool has_key = slot.right_answer < row.cells.size() && right_answer != "-";
      questions_.push_back({.slot = "Q" + slot.label,
                            .summary = std::string(summary),
                            .right_answer = has_key ? std::optional<std::string>(right_answer) : std::nullopt,
                            .has_no_key = !has_key && slot.right_answer != kNoColumn});
    }
    return found->second;
  }

  Table& table_;
  Header& header_ = table_.header();
  LogBuilder builder_{table_};
  std::vector<MoodleSlot> slots_ = find_moodle_slots(header_);
  LearnerColumns learners_{header_};
  Column state_ = header_.take("state", kStateHeadings);
  Column completed_ = header_.take("time", kCompletedHeadings);
  TimeColumn times_{table_, completed_ != kNoColumn ? completed_ : header_.take("time", kStartedHeadings)};
  Column first_slot_ = kNoColumn;
  bool has_responses_ = false;
  std::size_t ungraded_ = 0;
  Place first_ungraded_;
  std::string learner_;
  std::vector<std::string> first_try_;  // Its cells before the questions, until the attempt's last row.
  std::vector<PrintedQuestion> questions_;
  StringMap<std::uint32_t> wordings_;  // Positions in questions_.
  std::string wording_;                // Kept for its memory.
};

}  // namespace

bool is_moodle_report(const Header& header) {
  const std::vector<MoodleSlot> slots = find_moodle_slots(header);
  if (slots.empty()) {
    return false;
  }
  // One heading is not enough: "Term 2025/26" is a title.
  const MoodleSlot& first = slots.front();
  return parse_count(first.label, '.').value_or(0) < 1000 &&
         ((slots.size() > 1 && first.mark != kNoColumn && first.is_numbered()) || first.right_answer != kNoColumn ||
          header.has(kStateHeadings) || header.has(kStartedHeadings));
}

ResponseLog read_moodle_report(Table& table) { return MoodleReader(table).read(); }

}  // namespace ogive::data
