#include "ogive/engine/editor/draft.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/catalogue/attributes.hpp"
#include "ogive/data/error.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/editor/typed_texts.hpp"
#include "ogive/engine/import/revision.hpp"

namespace ogive::engine {
namespace {

PartDraft draft_of_part(const data::Part& part) {
  PartDraft draft{
      .kind = part.kind,
      .prompt = typed_form(part.prompt),
      .answers = data::vector_of(
          part.choices, [](const data::Text& choice) { return AnswerDraft{.text = typed_form(choice), .score = 0}; }),
      .match_case = part.match_case};
  for (const data::Accepted& accepted : part.accepted) {
    if (part.kind == data::PartKind::pick) {
      AnswerDraft& choice = draft.answers.at(static_cast<std::size_t>(accepted.answer.front() - 'A'));
      choice.score = accepted.score;
      choice.by_owner = accepted.by_owner;
    } else {
      draft.answers.push_back(
          {accepted.answer, accepted.score, accepted.tolerance, accepted.wildcard, accepted.by_owner});
    }
  }
  return draft;
}

/// The two sides of "name=value".
std::pair<std::string, std::string> sides_of(std::string_view entry, std::string_view example) {
  const std::size_t sign = entry.find('=');
  if (sign == std::string_view::npos || data::trim(entry.substr(0, sign)).empty()) {
    throw data::Error::invalid(fmt::format("{} must be written like \"{}\"", data::in_quotes(entry), example));
  }
  return {std::string(data::trim(entry.substr(0, sign))), std::string(data::trim(entry.substr(sign + 1)))};
}

template <typename Value>
void take_if_given(Value& value, const std::optional<Value>& given) {
  if (given) {
    value = *given;
  }
}

class DraftReader {
 public:
  DraftReader(const QuestionDraft& draft, const data::Item& stored) : draft_(draft), stored_(stored) {
    for (const data::Text* text : {&stored.text, &stored.explanation, &stored.trap}) {
      know(*text);
    }
    for (const data::Option& option : stored.options) {
      know(option.text);
      know(option.explanation);
    }
    for (const data::Part& part : stored.parts) {
      know(part.prompt);
      std::ranges::for_each(part.choices, [this](const data::Text& choice) { know(choice); });
    }
  }

  DraftedQuestion read(const std::optional<data::Passage>& passage) {
    DraftedQuestion result{.item = stored_};
    read_details(result.item);
    result.passage = read_passage(result.item, passage);
    data::Item& item = result.item;
    item.kind = draft_.kind.value_or(item.kind);
    if (item.kind == data::QuestionKind::choice) {
      read_choice_question(item);
    } else {
      read_question_in_parts(item);
    }
    if (!list_.questions.empty()) {
      item = std::move(list_.questions.front().item);
      item.id = stored_.id;
    }
    for (const data::Problem& problem : reading_.problems.skipped()) {
      result.problem = problem.reason;
    }
    result.warnings = data::vector_of(reading_.problems.warnings(), &data::Problem::reason);
    return result;
  }

 private:
  void know(const data::Text& text) {
    if (known_.insert({text.source, text.format}).second) {
      stored_texts_.try_emplace(typed_form(text), text);
    }
  }

  /// A text that was not touched stays exactly as it is stored.
  data::Text text_of(const std::string& typed) {
    if (typed.size() > data::limits::kFieldBytes) {
      throw data::Error::invalid(fmt::format("a text may have up to {} MiB, with its pictures",
                                             data::limits::kFieldBytes / data::limits::kMebibyte));
    }
    auto found = stored_texts_.find(typed);
    if (found == stored_texts_.end()) {
      found = stored_texts_.emplace(typed, text_typed_as(std::string(data::trim(typed)), list_.writer(0))).first;
    }
    return found->second;
  }

  void take_text(data::Text& text, const std::optional<std::string>& typed) {
    if (typed) {
      text = text_of(*typed);
    }
  }

  void read_details(data::Item& item) {
    take_text(item.text, draft_.text);
    take_text(item.explanation, draft_.explanation);
    take_text(item.trap, draft_.trap);
    take_if_given(item.domain, draft_.domain);
    take_if_given(item.topics, draft_.topics);
    take_if_given(item.source_url, draft_.source_url);
    take_if_given(item.difficulty_label, draft_.difficulty_label);
    take_if_given(item.keeps_order, draft_.keeps_order);
    if (item.domain != stored_.domain && item.domain.size() > data::limits::kHeadingBytes) {
      throw data::Error::invalid(fmt::format("a domain's name may have up to {} bytes", data::limits::kHeadingBytes));
    }
    if (const PartMarks marks = draft_.part_marks.value_or(PartMarks::usual); draft_.part_marks) {
      item.part_marks = marks == PartMarks::usual ? std::nullopt : std::optional(marks == PartMarks::yes);
    }
    if (draft_.points) {
      item.points = *draft_.points > 0 ? draft_.points : std::nullopt;
    }
    if (draft_.attributes) {
      item.attributes.clear();
      for (const std::string& entry : *draft_.attributes) {
        const auto [name, value] = sides_of(entry, "level=2");
        if (data::attribute_name(name).empty()) {
          throw data::Error::invalid(fmt::format("{} is no name for an attribute", data::in_quotes(name)));
        }
        data::set_attribute(item, data::attribute_name(name), value);
      }
    }
  }

  std::optional<data::Passage> read_passage(data::Item& item, const std::optional<data::Passage>& stored) {
    take_if_given(item.passage, draft_.passage);
    if (item.passage.empty()) {
      if (!draft_.passage_text.value_or("").empty() || !draft_.passage_title.value_or("").empty()) {
        throw data::Error::invalid("a case study needs a name, by which its other questions can refer to it");
      }
      return std::nullopt;
    }
    data::Passage passage = stored.value_or(data::Passage{.id = item.passage});
    know(passage.text);
    take_if_given(passage.title, draft_.passage_title);
    take_text(passage.text, draft_.passage_text);
    if (passage.text.empty() && (!passage.title.empty() || (stored && !stored->text.empty()))) {
      throw data::Error::invalid("the case study has no text; to take the question off it, clear its name");
    }
    return *list_.share(0, std::move(passage));
  }

  void read_options(data::Item& item) {
    if (!draft_.options.empty()) {
      item.options = data::vector_of(draft_.options, [this](const OptionDraft& option) {
        return data::Option{text_of(option.text), text_of(option.explanation)};
      });
    }
    for (const std::string& entry : draft_.option_texts) {
      const auto [label, text] = sides_of(entry, "B=Amazon S3");
      const data::Choice named = data::Choice::parse(label).value_or(data::Choice());
      if (named.size() != 1 || !named.fits(std::min(item.options.size() + 1, data::kMostOptions))) {
        throw data::Error::invalid(
            fmt::format("{} is no option of this question, nor the next one", data::in_quotes(label)));
      }
      const auto place = static_cast<std::size_t>(named.letters().front() - 'A');
      item.options.resize(std::max(item.options.size(), place + 1));
      item.options[place].text = text_of(text);
    }
  }

  void read_choice_question(data::Item& item) {
    if (!draft_.parts.empty()) {
      throw data::Error::invalid("a choice question has options and a key, not parts; say which kind it is");
    }
    item.parts.clear();
    read_options(item);
    if (const std::optional<data::Choice> key = data::Choice::parse(draft_.key); !draft_.key.empty()) {
      item.key = key ? *key
                     : throw data::Error::invalid(
                           fmt::format("{} is no key: give letters, such as C or AC", data::in_quotes(draft_.key)));
    } else {
      item.key = revise(stored_, std::nullopt, item).moves.apply(stored_.key);
    }
    if (item.is_bare() && stored_.is_bare() && item.text.empty() && !stored_.id.empty()) {
      list_.add_bare(0, item, std::nullopt);
    } else {
      list_.add(0, item);
    }
  }

  data::DraftPart read_part(const PartDraft& part) {
    const bool is_pick = part.kind == data::PartKind::pick;
    data::DraftPart read{.kind = part.kind, .prompt = text_of(part.prompt), .match_case = part.match_case};
    read.answers = data::vector_of(part.answers, [&](const AnswerDraft& answer) {
      return data::DraftAnswer{
          .text = is_pick ? text_of(answer.text) : data::Text{std::string(data::trim(answer.text))},
          .weight = static_cast<double>(answer.score.value_or(is_pick ? 0 : 1)),
          .tolerance = part.kind == data::PartKind::number ? answer.tolerance : 0.0,
          .wildcard = part.kind == data::PartKind::text && answer.wildcard,
          .by_owner = answer.by_owner};
    });
    return read;
  }

  void read_question_in_parts(data::Item& item) {
    if (!draft_.options.empty() || !draft_.option_texts.empty() || !draft_.key.empty()) {
      throw data::Error::invalid(
          fmt::format("a question of the kind \"{}\" has parts, not options or a key", name_of(item.kind)));
    }
    item.options.clear();
    item.key = {};
    item.bare_max_score = 1;
    data::PartsDraft parts{.kind = item.kind, .weights_are_scores = true, .keeps_kind = true};
    parts.parts = data::vector_of(draft_.parts.empty() ? data::vector_of(stored_.parts, draft_of_part) : draft_.parts,
                                  [this](const PartDraft& part) { return read_part(part); });
    const bool is_sound = list_.add_parts(0, item, [&](data::Item&) { return parts; });
    // The order in which a part lists its accepted answers means nothing.
    for (std::size_t place = 0; is_sound && place < std::min(parts.parts.size(), stored_.parts.size()); ++place) {
      std::vector<data::Accepted>& accepted = list_.questions.front().item.parts[place].accepted;
      if (std::ranges::is_permutation(accepted, stored_.parts[place].accepted)) {
        accepted = stored_.parts[place].accepted;
      }
    }
    if (!is_sound) {
      item.parts.clear();
    }
  }

  const QuestionDraft& draft_;
  const data::Item& stored_;
  data::Reading reading_{.problems = data::Problems(true)};
  data::QuestionList list_{"the question", reading_};
  std::set<std::pair<std::string, data::TextFormat>> known_;
  std::map<std::string, data::Text> stored_texts_;  // By what is typed for them.
};

}  // namespace

QuestionDraft draft_of(const data::Item& item, const std::optional<data::Passage>& passage) {
  return {.kind = item.kind,
          .text = typed_form(item.text),
          .options = data::vector_of(item.options,
                                     [](const data::Option& option) {
                                       return OptionDraft{typed_form(option.text), typed_form(option.explanation)};
                                     }),
          .key = item.key.letters(),
          .parts = data::vector_of(item.parts, draft_of_part),
          .explanation = typed_form(item.explanation),
          .trap = typed_form(item.trap),
          .domain = item.domain,
          .topics = item.topics,
          .source_url = item.source_url,
          .difficulty_label = item.difficulty_label,
          .keeps_order = item.keeps_order,
          .part_marks = !item.part_marks   ? PartMarks::usual
                        : *item.part_marks ? PartMarks::yes
                                           : PartMarks::no,
          .points = item.points.value_or(0.0),
          .attributes =
              data::vector_of(item.attributes, [](const auto& entry) { return entry.first + "=" + entry.second; }),
          .passage = item.passage,
          .passage_title = passage ? passage->title : "",
          .passage_text = passage ? typed_form(passage->text) : ""};
}

DraftedQuestion apply_draft(const QuestionDraft& draft, const data::Item& stored,
                            const std::optional<data::Passage>& passage) {
  return DraftReader(draft, stored).read(passage);
}

}  // namespace ogive::engine
