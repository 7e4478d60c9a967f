#include "ogive/data/banks/documents/read_document.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "ogive/data/banks/documents/missed.hpp"
#include "ogive/data/banks/documents/naming.hpp"
#include "ogive/data/banks/documents/other_kinds.hpp"
#include "ogive/data/banks/documents/page.hpp"
#include "ogive/data/banks/documents/parts.hpp"
#include "ogive/data/banks/documents/shared_texts.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {
namespace {

std::string_view family_of(const Page& page, const PageOutline& outline) {
  bool opened = false;
  bool ticked = false;
  for (const Outline& question : outline.questions) {
    const Cue opener = page.cue(question.opener);
    if (opener.is_title() || question.options.lead == Cue::Lead::verdict ||
        (question.opener && page.is_tag(*question.opener, Role::stem))) {
      return "pages";
    }
    opened = opened || question.opener;
    ticked = ticked || question.options.ticked || question.options.lead != Cue::Lead::letter;
  }
  const bool shouts =
      std::ranges::any_of(page.lines, [](const Line& line) { return line.text.starts_with("ANSWER:"); });
  return shouts || (!opened && !ticked) ? "aiken" : "text";
}

/// Takes the key out of a blank in the stem: "The capital of Peru is ( B )."
Choice take_key_from_blank(Document& stem, std::size_t options) {
  if (stem.empty()) {
    return {};
  }
  Line& line = stem.back();
  for (const std::string_view open : {"（", "( "}) {
    const std::size_t at = line.text.rfind(open);
    std::string_view rest = at == scan::kNowhere ? "" : trim(std::string_view(line.text).substr(at + open.size()));
    const std::string_view letters = scan::take_while(rest, scan::is_upper);
    const std::optional<Choice> key = Choice::parse(letters);
    if (key && key->fits(options) && scan::starts(trim(rest), {")", "）"})) {
      line.text.replace(line.offset_of(letters), letters.size(), letters.size(), ' ');
      return *key;
    }
  }
  return {};
}

/// The kinds that forums and Respondus name, which cannot be marked.
std::string other_kind(const QuestionParts& parts) {
  if (parts.kind == "E" || scan::equals(parts.kind, "essay")) {
    return "essay";
  }
  const std::string_view opening = parts.stem.empty() ? std::string_view() : parts.stem.front().text;
  for (const std::string_view kind :
       {"HOTSPOT", "DRAG DROP", "DRAG AND DROP", "SIMULATION", "FILL BLANK", "CORRECT TEXT"}) {
    if (opening.starts_with(kind) && parts.options.texts.empty()) {
      return std::string(kind);
    }
  }
  return {};
}

std::string describe_break(const Page& page, const OptionList& list) {
  std::size_t option = 0;
  while (page.cues[list.lines[option]].number == static_cast<std::int32_t>(option)) {
    ++option;
  }
  const bool repeated = page.cues[list.lines[option]].number < static_cast<std::int32_t>(option);
  return fmt::format("{} option {}: its letters do not run A, B, C.", repeated ? "has a second" : "lacks",
                     option_label(repeated ? option - 1 : option));
}

class DocumentReader {
 public:
  DocumentReader(Document document, bool is_plain, QuestionList& list)
      : page_(page_of(std::move(document))),
        outline_(outline_of(page_)),
        list_(list),
        family_(is_plain ? family_of(page_, outline_) : ""),
        // text2qti's lines are told apart as plain text, and each is then Markdown.
        texts_are_markdown_(is_plain && std::ranges::any_of(page_.lines, [](const Line& line) {
                              return scan::starts(line.text, {"Quiz title:", "Quiz description:"});
                            })) {}

  std::string_view read() {
    list_.forgives_flaws = list_.forgives_flaws || family_ != "aiken";
    list_.guesses_layout = true;
    list_.expect(outline_.questions.size());
    Naming naming(page_, outline_, is_markup(), list_);
    for (const Outline& question : outline_.questions) {
      QuestionParts parts = sort_parts(page_, question);
      naming.name(question, parts);
      if (add(question, parts)) {
        naming.note_added(question, parts);
        put_on_its_passage(question);
      }
    }
    naming.finish();
    warn_of_guessed_ends();
    warn_of_leftovers(page_, outline_, list_);
    return family_;
  }

 private:
  [[nodiscard]] bool is_markup() const { return family_.empty(); }

  void put_on_its_passage(const Outline& question) {
    ReadQuestion& added = list_.questions.back();
    added.may_repeat_passage = true;
    if (!question.passage_stands_apart) {
      return;
    }
    const std::size_t line = page_.lines[question.passage.begin].number;
    Case& read = cases_[question.passage.begin];
    if (read.questions++ == 0) {
      TextWriter writer = list_.writer(line);
      Passage passage = passage_in_lines(page_, question.passage, writer);
      passage.text = texts_are_markdown_ ? writer.from_markdown(passage.text.source) : passage.text;
      read.passage = list_.share(line, std::move(passage));
    }
    read.last = &question;
    read.last_line = added.place.line;
    put_on_passage(added, read.passage);
  }

  void warn_of_guessed_ends() {
    for (const auto& [at, read] : cases_) {
      const std::size_t end = read.last == &outline_.questions.back()
                                  ? page_.size()
                                  : std::next(read.last)->opener.value_or(std::next(read.last)->lines.begin);
      const auto marks_end = [&](std::size_t line) { return marks_end_of_case(page_.lines[line]); };
      if (read.last->passage_end_is_guessed && !find_last({read.last->lines.begin, end}, marks_end)) {
        list_.warn(page_.lines[at].number,
                   fmt::format("this text was put with the {} below it, down to the one on line {}. If it ends sooner, "
                               "write \"End of case study\" there.",
                               count_of(read.questions, "question"), read.last_line));
      }
    }
  }

  /// One statement of a key may hold only its first letter. Empty if two contradict each other.
  [[nodiscard]] std::optional<Choice> agreed_key(const QuestionParts& parts, std::size_t line, const Item& item) {
    Choice key = parts.options.ticked;
    for (const Choice other : parts.keys) {
      if (const Choice both = joined(key, other); both != key && both != other) {
        list_.fault(line, item, fmt::format("gives its key both as {} and as {}.", key.letters(), other.letters()));
        return std::nullopt;
      }
      key = joined(key, other);
    }
    key = key.empty() && parts.suggested_key.empty() ? parts.argued_key : key;
    const Choice both = joined(key, parts.suggested_key);
    if (both != key && both != parts.suggested_key) {
      list_.warn(line, item,
                 fmt::format("has the answer {} and the suggested answer {}; {} was taken.", key.letters(),
                             parts.suggested_key.letters(), key.letters()));
      return key;
    }
    return both;
  }

  /// The text after the question's "Answer:", or its entry in a list of answers.
  [[nodiscard]] std::string stated_answer(const Outline& question) const {
    for (std::size_t at = question.lines.begin; at < question.lines.end; ++at) {
      if (page_.cues[at].names_key() && !page_.value(at).empty()) {
        return std::string(page_.value(at));
      }
    }
    return question.answer.end > question.answer.begin ? std::string(page_.value(question.answer.begin)) : "";
  }

  /// A code of Respondus stands above its question. One further down is that of a question which was missed.
  [[nodiscard]] std::string own_type(const Outline& question, const std::string& last_type) const {
    if (!is_respondus_code(last_type)) {
      return last_type;
    }
    const std::size_t end = question.opener.value_or(question.options.empty() ? 0 : question.options.lines.front());
    const Opener above = find_last({question.lines.begin, std::max(question.lines.begin, end)},
                                   [&](std::size_t at) { return page_.cues[at].role == Role::kind; });
    return above ? std::string(page_.value(*above)) : "";
  }

  /// Empty for a choice, which may be called "fill in the blank" or "matching" too.
  std::optional<WrittenAnswers> take_other_answers(const Outline& question, QuestionParts& parts, std::size_t line) {
    parts.kind = own_type(question, parts.kind);
    const std::optional<WrittenKind> kind = kind_of_type_line(parts.kind);
    const std::string key = kind || question.options.empty() ? stated_answer(question) : "";
    const auto drop_key_from_explanation = [&] {
      std::erase_if(parts.explanation, [&](const Line& said) { return key.ends_with(said.text); });
    };
    if (std::optional<WrittenAnswers> number = kind ? std::nullopt : number_in_line(key)) {
      drop_key_from_explanation();
      return number;
    }
    if (!kind) {
      return question.options.empty() && parts.keys.empty() && parts.unread_key.empty()
                 ? take_closing_answers(parts.stem, has_starred_keys_ || texts_are_markdown_)
                 : std::nullopt;
    }
    WrittenAnswers answers{.kind = *kind, .type = parts.kind, .key = key};
    const bool lists_in_key = (*kind == WrittenKind::ordering || *kind == WrittenKind::statements) &&
                              split_sequence(answers.key).size() == parts.options.texts.size();
    const bool is_keyed = !parts.options.ticked.empty() || !parts.keys.empty() || !parts.suggested_key.empty() ||
                          !answers.key.empty() || votes_of(parts);
    // Without one of Respondus's codes, options to a typed kind are those of a choice, even if its key is missing.
    if (!question.options.empty() && !is_respondus_code(parts.kind) && !lists_in_key && (is_keyed || is_typed(*kind))) {
      return std::nullopt;
    }
    TextWriter writer = list_.writer(line);
    for (std::size_t option = 0; option < parts.options.texts.size() && !question.options.empty(); ++option) {
      const Text& entry = answers.entries.emplace_back(writer.write(parts.options.texts[option]));
      add_feedback(parts.details, entry, writer.write(parts.options.reasons[option]));
    }
    answers.entries = question.options.empty() ? take_lone_entry(parts.stem) : answers.entries;
    drop_key_from_explanation();
    return answers;
  }

  bool add_with_parts(const WrittenAnswers& answers, QuestionParts& parts, std::size_t line) {
    TextWriter writer = list_.writer(line);
    Item item = std::move(parts.details);
    item.text = write(parts.stem, writer);
    add_paragraph(item.explanation, write(parts.explanation, writer));
    item.trap = write(parts.trap, writer);
    return list_.add_parts(line, std::move(item),
                           [&](Item& written) { return draft_of_written(answers, written.text); });
  }

  bool add(const Outline& question, QuestionParts& parts) {
    const std::size_t line =
        page_.lines[std::min(question.opener.value_or(question.lines.begin), page_.size() - 1)].number;
    const Item named{.id = parts.details.id, .text = {parts.stem.empty() ? "" : parts.stem.front().text}};
    if (const std::string kind = other_kind(parts); !kind.empty()) {
      list_.skip_kind(line, named, kind);
      return false;
    }
    if (const std::optional<WrittenAnswers> answers = take_other_answers(question, parts, line)) {
      return add_with_parts(*answers, parts, line);
    }
    if (question.has_two_lists) {
      list_.skip(line, named, "is malformed: it has more than one list of options.");
      return false;
    }
    const std::optional<Choice> stated = agreed_key(parts, line, named);
    if (!stated) {
      return false;
    }
    const StyledKey styled =
        question.options.empty() ? StyledKey() : take_styled_key(page_, question.options, *stated, parts.options);
    Item item = std::move(parts.details);
    item.key = !stated->empty() || !parts.unread_key.empty() ? *stated : styled.key;
    item.key = item.key.empty() ? take_key_from_blank(parts.stem, std::min(parts.options.texts.size(), kMostOptions))
                                : item.key;
    std::optional<PrintedVotes> votes = votes_of(parts);
    if (question.options.broken && (!item.key.empty() || votes)) {
      list_.fault(line, named, describe_break(page_, question.options));
    } else if (item.key.empty() && !parts.unread_key.empty() && !question.options.empty()) {
      list_.fault(line, named, fmt::format("has the answer {}, which names no option.", in_quotes(parts.unread_key)));
    } else if (item.key.empty() && !votes && family_ == "aiken" && !question.options.empty()) {
      list_.fault(line, named, "has no line such as \"ANSWER: B\".");
    } else {
      write_texts(parts, line, item);
      const bool added = list_.add(line, std::move(item), votes);
      if (added && stated->empty() && !styled.key.empty()) {
        list_.warn(line, fmt::format("no key is stated, so it was taken from {}.", styled.style));
      }
      if (const std::string unread = added ? parts.votes.unread() : ""; !unread.empty()) {
        list_.left_over(line, unread, kUnreadVotes);
      }
      return added;
    }
    return false;
  }

  [[nodiscard]] static std::optional<PrintedVotes> votes_of(const QuestionParts& parts) {
    std::optional<PrintedVotes> votes = parts.votes.count();
    const OptionVotes& beside = parts.options.votes;
    if (!votes && !beside.counts.counts.empty()) {
      votes = {.tally = beside.counts};
    }
    if (const Choice pick = parts.pick.empty() ? beside.most_voted : parts.pick; !pick.empty()) {
      (votes ? *votes : votes.emplace()).pick = pick;
    }
    return votes;
  }

  [[nodiscard]] Text write(Lines lines, TextWriter& writer) const {
    Text text = writer.write(lines);
    return texts_are_markdown_ ? writer.from_markdown(text.source) : text;
  }

  void write_texts(QuestionParts& parts, std::size_t line, Item& item) {
    TextWriter writer = list_.writer(line);
    const bool usable = parts.options.texts.size() >= 2;
    item.text = usable ? write(parts.stem, writer) : Text{parts.stem.empty() ? "" : parts.stem.front().text};
    for (std::size_t option = 0; option < parts.options.texts.size(); ++option) {
      item.options.push_back(
          {write(parts.options.texts[option], writer), write(parts.options.reasons[option], writer)});
    }
    item.explanation = usable ? write(parts.explanation, writer) : Text();
    item.trap = usable ? write(parts.trap, writer) : Text();
  }

  struct Case {
    SharedPassage passage;
    std::size_t questions = 0;
    const Outline* last = nullptr;
    std::size_t last_line = 0;
  };

  std::map<std::size_t, Case> cases_;  // By their first lines.
  Page page_;
  PageOutline outline_;
  QuestionList& list_;
  std::string_view family_;
  bool texts_are_markdown_;
  /// As text2qti writes them, where a star also opens each answer to type.
  bool has_starred_keys_ = !is_markup() && std::ranges::any_of(page_.lines, [](const Line& line) {
    return line.text.size() > 3 && line.text[0] == '*' && scan::is_lower(line.text[1]) && line.text[2] == ')';
  });
};

}  // namespace

bool holds_keyed_options(Document document) {
  const Page page = page_of(std::move(document));
  const std::vector<OptionList> lists = find_option_lists(page);
  for (std::size_t at = 0; at + 1 < page.size(); ++at) {
    if (page.cues[at].role == Role::kind && is_respondus_code(page.value(at))) {
      return true;
    }
  }
  return std::ranges::any_of(lists, &OptionList::ticked) ||
         (!lists.empty() && std::ranges::any_of(page.cues, [](const Cue& cue) {
           return cue.names_key() || cue.role == Role::votes || cue.is_title();
         }));
}

std::string_view read_document(Document document, bool is_plain, QuestionList& list) {
  return DocumentReader(std::move(document), is_plain, list).read();
}

}  // namespace ogive::data
