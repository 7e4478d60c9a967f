#include "ogive/analytics/paper/paper.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/analytics/embedded.hpp"
#include "ogive/analytics/html/page.hpp"

namespace ogive::analytics {
namespace {

using html::escape;

std::string amount_of(double amount, std::string_view noun) {
  const double rounded = std::round(100.0 * amount) / 100.0;
  return fmt::format("{:g} {}{}", rounded, noun, rounded == 1.0 ? "" : "s");
}

bool has_one_list_of_choices(const PaperQuestion& question) {
  return std::ranges::all_of(question.parts, [&](const PaperPart& part) {
    return !part.choices.empty() && part.choices == question.parts.front().choices;
  });
}

std::string how_to_answer(const PaperQuestion& question) {
  switch (question.item->kind) {
    case data::QuestionKind::choice:
      return question.item->key.size() > 1 ? fmt::format("Choose {}.", question.item->key.size()) : "";
    case data::QuestionKind::number:
      return "Give a number, without a unit.";
    case data::QuestionKind::text:
      return "Give a word or phrase.";
    case data::QuestionKind::ordering:
      return fmt::format("Choose a letter for each place, from (1), the first, to ({}), the last.",
                         question.parts.size());
    case data::QuestionKind::matching:
    case data::QuestionKind::blanks:
      break;
  }
  return "Answer each numbered part.";
}

/// A circle for each choice, or without any a line to write on.
std::string answer_space(std::size_t choices) {
  std::string circles;
  for (std::size_t choice = 0; choice < choices; ++choice) {
    circles += fmt::format(R"(<span class="circle">{}</span>)", data::option_label(choice));
  }
  return choices == 0 ? R"(<span class="rule"></span>)" : R"(<span class="circles">)" + circles + "</span>";
}

std::string key_of(const PaperQuestion& question) {
  if (question.parts.empty()) {
    const std::string letters = fmt::format("{}", fmt::join(question.item->key.labels(), ", "));
    return letters.empty()          ? "No key is known."
           : question.max_score > 1 ? "<b>" + letters + "</b>: a mark each, less one for each option too many"
                                    : "<b>" + letters + "</b>";
  }
  std::vector<std::string> keys;
  for (std::size_t place = 0; place < question.parts.size(); ++place) {
    const PaperPart& part = question.parts[place];
    std::string key = question.parts.size() > 1 ? fmt::format("({})&nbsp;", place + 1) : "";
    for (const std::string& answer : part.accepted) {
      key += fmt::format("{}<b>{}</b>", &answer == &part.accepted.front() ? "" : " or ", escape(answer));
    }
    key += question.item->parts[place].match_case ? ", in that case" : "";
    keys.push_back(key +
                   (part.max_score > 1 && question.max_score > 1 ? ", " + amount_of(part.max_score, "mark") : ""));
  }
  if (keys.size() > 1 && question.max_score == 1) {
    keys.emplace_back("all must be right");
  }
  return fmt::format("{}", fmt::join(keys, "; "));
}

class PaperWriter {
 public:
  explicit PaperWriter(const Paper& paper) : paper_(paper) {
    for (const PaperQuestion& question : paper.questions) {
      total_ += question.points;
      shows_points_ = shows_points_ || question.points != 1.0;
    }
  }

  [[nodiscard]] std::string write() const {
    std::string facts = amount_of(static_cast<double>(paper_.questions.size()), "question");
    facts += shows_points_ ? " · " + amount_of(total_, "point") + ", one each unless stated" : "";
    facts += paper_.minutes ? " · " + amount_of(std::ceil(*paper_.minutes - 1e-9), "minute") : "";
    constexpr std::string_view kToOwner =
        R"(<p class="note on-screen">The key is at the end, on a page of its own. Keep it back when you hand out the )"
        R"(rest. <button id="print" type="button">Print</button></p>)";
    return html::render({.kind = paper_.exam == "default" ? "Exam paper" : paper_.exam,
                         .title = paper_.form,
                         .subtitle = facts + ". Give your answers on the answer sheet.",
                         .html = std::string(kToOwner) + questions() + answer_sheet() + key(),
                         .style = embedded_file("paper/paper.css"),
                         .script = R"(document.getElementById("print").addEventListener("click", () => print());)"});
  }

 private:
  [[nodiscard]] std::string shown(const data::Text& text) const { return html::shown(paper_.read_text(text)); }

  static std::string labelled(std::string_view label, std::string_view markup) {
    return fmt::format(R"(<div class="labelled"><b>{}</b><div>{}</div></div>)", label, markup);
  }

  [[nodiscard]] std::string choice_list(const std::vector<data::Text>& choices) const {
    std::string markup;
    for (std::size_t choice = 0; choice < choices.size(); ++choice) {
      markup += labelled(data::option_label(choice), shown(choices[choice]));
    }
    return markup;
  }

  [[nodiscard]] std::string body_of(const PaperQuestion& question) const {
    const data::Item& item = *question.item;
    std::string markup =
        item.text.empty() ? fmt::format("<p>Question {} has no text here.</p>", escape(item.id)) : shown(item.text);
    // As text alone, since a gap's mark may stand in a picture's description.
    for (std::size_t gap = 1; item.kind == data::QuestionKind::blanks && gap <= item.parts.size(); ++gap) {
      boost::replace_all(markup, fmt::format("[[{}]]", gap), fmt::format("____({})____", gap));
    }
    const std::string worth = question.points != 1.0 ? "[" + amount_of(question.points, "point") + "]" : "";
    if (const std::string how = how_to_answer(question); !how.empty() || !worth.empty()) {
      markup += fmt::format(R"(<p class="how">{} {}</p>)", how, worth);
    }
    for (std::size_t option = 0; option < item.options.size(); ++option) {
      markup += labelled(data::option_label(option), shown(item.options[option].text));
    }
    const bool one_list = !question.parts.empty() && has_one_list_of_choices(question);
    for (std::size_t place = 0; place < question.parts.size(); ++place) {
      const PaperPart& part = question.parts[place];
      if (const std::string own = shown(part.prompt) + (one_list ? "" : choice_list(part.choices)); !own.empty()) {
        markup += labelled(fmt::format("({})", place + 1), own);
      }
    }
    return one_list ? markup + R"(<div class="choices">)" + choice_list(question.parts.front().choices) + "</div>"
                    : markup;
  }

  /// For the run of questions that starts at `first`. A passage that was printed before is only pointed to.
  [[nodiscard]] std::string passage_before(std::size_t first, std::size_t printed_before) const {
    const data::Passage& passage = paper_.questions[first].passage.value();
    std::size_t end = first + 1;
    while (end < paper_.questions.size() && paper_.questions[end].item->passage == passage.id) {
      ++end;
    }
    const std::string which =
        end == first + 1 ? fmt::format("Question {} is", end)
                         : fmt::format("Questions {} {} {} are", first + 1, end == first + 2 ? "and" : "to", end);
    if (printed_before < first || passage.text.empty()) {
      return fmt::format(R"(<p class="how">{} about {}.</p>)", which,
                         passage.text.empty() ? escape(passage.title.empty() ? passage.id : passage.title)
                                              : fmt::format("the text before question {}", printed_before + 1));
    }
    return fmt::format(R"(<div class="passage"><p class="how">{} about this text.</p>{}{}</div>)", which,
                       passage.title.empty() ? "" : "<h2>" + escape(passage.title) + "</h2>", shown(passage.text));
  }

  [[nodiscard]] std::string questions() const {
    std::string markup;
    std::map<std::string, std::size_t> first_on_passage;
    for (std::size_t at = 0; at < paper_.questions.size(); ++at) {
      const PaperQuestion& question = paper_.questions[at];
      if (question.passage && (at == 0 || paper_.questions[at - 1].item->passage != question.item->passage)) {
        markup += passage_before(at, first_on_passage.try_emplace(question.item->passage, at).first->second);
      }
      markup += labelled(fmt::format("{}.", at + 1), body_of(question)) + "\n";
    }
    return R"(<section class="card questions">)" + markup + "</section>\n";
  }

  [[nodiscard]] std::string new_page(std::string_view title, std::string_view markup) const {
    return fmt::format("<section class=\"card new-page\"><h2>{}: {}</h2>\n{}</section>\n", title, escape(paper_.form),
                       markup);
  }

  [[nodiscard]] std::string answer_sheet() const {
    std::string rows;
    for (std::size_t at = 0; at < paper_.questions.size(); ++at) {
      const PaperQuestion& question = paper_.questions[at];
      std::string spaces = question.parts.empty() ? answer_space(question.item->options.size()) : "";
      for (std::size_t place = 0; place < question.parts.size(); ++place) {
        const std::string space = answer_space(question.parts[place].choices.size());
        spaces += question.parts.size() > 1 ? labelled(fmt::format("({})", place + 1), space) : space;
      }
      rows += labelled(fmt::format("{}.", at + 1), spaces) + "\n";
    }
    return new_page("Answer sheet",
                    fmt::format(R"(<p class="who">Name {0} Date {0}</p><p class="how">Fill in the circles of your )"
                                R"(choices, or write on the line.</p><div class="sheet">{1}</div>)",
                                answer_space(0), rows));
  }

  [[nodiscard]] std::string key() const {
    std::string markup = fmt::format(
        "<p>A pass takes {:g} of {}. That is the {}pass mark of {:.3g}%, allowing for how hard this form is.</p>",
        paper_.points_to_pass, amount_of(total_, "point"), paper_.pass_mark_assumed ? "assumed " : "",
        100.0 * paper_.pass_mark);
    for (const std::string& note : paper_.notes) {
      markup += "<p>" + escape(note) + "</p>";
    }
    markup += R"(<div class="sheet key">)";
    for (std::size_t at = 0; at < paper_.questions.size(); ++at) {
      const PaperQuestion& question = paper_.questions[at];
      std::string facts = escape(question.item->id);
      facts += question.points != 1.0 ? ", " + amount_of(question.points, "point") : "";
      facts += question.max_score > 1 && question.points != question.max_score
                   ? " for " + amount_of(question.max_score, "mark")
                   : "";
      markup += labelled(fmt::format("{}.", at + 1),
                         fmt::format(R"({} <span class="muted small">{}</span>)", key_of(question), facts));
    }
    return new_page("Key", markup + "</div>");
  }

  const Paper& paper_;
  double total_ = 0.0;
  bool shows_points_ = false;
};

}  // namespace

std::string paper_html(const Paper& paper) { return PaperWriter(paper).write(); }

}  // namespace ogive::analytics
