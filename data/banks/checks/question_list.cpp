#include "ogive/data/banks/checks/question_list.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/banks/checks/part_rules.hpp"
#include "ogive/data/banks/checks/repairs.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/code_points.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {
namespace {

std::string about_question(const Item& item, std::string_view reason) {
  const std::string_view name = trim(item.text.source).empty() ? item.id : trim(item.text.source);
  return fmt::format("{} {}", name.empty() ? "the question" : "question " + in_quotes(name), reason);
}

std::vector<std::string*> texts_of(Item& item) {
  std::vector<std::string*> texts{&item.text.source, &item.domain,     &item.explanation.source,
                                  &item.trap.source, &item.source_url, &item.variant_group};
  for (Option& option : item.options) {
    texts.insert(texts.end(), {&option.text.source, &option.explanation.source});
  }
  for (Part& part : item.parts) {
    texts.push_back(&part.prompt.source);
    for (Text& choice : part.choices) {
      texts.push_back(&choice.source);
    }
    for (Accepted& accepted : part.accepted) {
      texts.push_back(&accepted.answer);
    }
  }
  for (std::string& topic : item.topics) {
    texts.push_back(&topic);
  }
  return texts;
}

/// Escapes such as "&#xD800;" and "\u0000" can name what is no character. Those become U+FFFD.
std::string valid_text(std::string_view text) {
  std::string valid;
  valid.reserve(text.size());
  while (!text.empty()) {
    valid += scan::take_while(text, [](char c) { return c != 0 && scan::is_ascii(c); });
    if (!text.empty()) {
      const char32_t code = take_code_point(text);
      append_code_point(valid, code == 0 ? kReplacementCharacter : code);
    }
  }
  return valid;
}

/// The number of answers that a stem such as "(Choose two.)" asks for, or 0.
std::size_t answers_asked_for(std::string_view stem) {
  for (const std::string_view lead : {"(choose ", "(select ", "Choose ", "Select "}) {
    // Outside brackets only a sentence's first word is an instruction: "Why choose two disks?" is none.
    if (const std::size_t at = lead.starts_with('(') ? scan::find(stem, lead) : stem.rfind(lead);
        at != scan::kNowhere) {
      std::string_view rest = stem.substr(at + lead.size());
      const std::size_t count = scan::take(rest, {"two", "2"}) ? 2 : scan::take(rest, {"three", "3"}) ? 3 : 0;
      if (count > 0 && (rest.empty() || !scan::is_letter(rest[0]) || scan::starts(rest, {"answers", "options"}))) {
        return count;
      }
    }
  }
  return 0;
}

}  // namespace

bool QuestionList::add(std::size_t line, Item item, std::optional<PrintedVotes> votes, std::string vote_source) {
  take_printed_votes(item, votes);
  drop_forum_title(item.text.source);
  if (drop_options_from_stem(item)) {
    warn(line, "the stem ends with a copy of the options, which was left out.");
  }
  Choice blank = options_where(item.options.size(),
                               [&](std::size_t option) { return trim(item.options[option].text.source).empty(); });
  if (blank.size() == 1 && item.options.size() > 2 && trim(item.options.back().text.source).empty() &&
      item.key.fits(item.options.size() - 1)) {
    warn(line, item, fmt::format("has no text in option {}, which was left out.", std::exchange(blank, {}).letters()));
    item.options.pop_back();
  }
  const std::size_t options = item.options.size();
  // A few voters mistype a letter; many for one that is not there show that an option is missing.
  const auto stray = [&](const VoteCount& count) {
    return count.votes >= 3 && 10 * count.votes >= votes->tally.total() && !count.answer.fits(options);
  };
  const bool provisional = item.key.empty() && votes;
  item.key = provisional ? community_pick(*votes) : item.key;
  const auto skip_unread = [&](std::string_view reason) {
    skip(line, item, reason);
    if (guesses_layout) {
      ++unread_;
      note_failure(line, about_question(item, reason));
    }
  };
  if (options > kMostOptions) {
    fault(line, item, fmt::format("is past the limit of {} options.", kMostOptions));
  } else if (options < 2) {
    skip_unread(options == 0 ? "has no options to choose from." : "has only one option.");
  } else if (blank.size() > 1) {
    skip_unread("has options without text; they may have been pictures.");
  } else if (item.key.empty()) {
    skip_unread("has no key: no option is marked as right.");
  } else if (trim(item.text.source).empty()) {
    fault(line, item, "has options but no text.");
  } else if (!item.key.fits(options)) {
    fault(line, item,
          fmt::format("has the key {}, but its options end at {}.", item.key.letters(), option_label(options - 1)));
  } else if (!blank.empty() && joined(item.key, blank) == item.key) {
    fault(line, item, fmt::format("has the key {}, but option {} has no text.", item.key.letters(), blank.letters()));
  } else if (votes && votes->past_limit) {
    fault(line, item, kPastVoteLimit);
  } else if (votes && std::ranges::any_of(votes->tally.counts, stray)) {
    fault(line, item,
          fmt::format("has votes for {}, but its options end at {}.",
                      std::ranges::find_if(votes->tally.counts, stray)->answer.letters(), option_label(options - 1)));
  } else {
    if (const std::size_t asked = answers_asked_for(item.text.source); asked != 0 && asked != item.key.size()) {
      warn(line, item, fmt::format("asks for {} answers, but its key is {}.", asked, item.key.letters()));
    }
    if (!blank.empty()) {
      warn(line, item, fmt::format("has no text in option {}.", blank.letters()));
    }
    if (provisional) {
      warn(line, kProvisionalKey);
    }
    keep(line, std::move(item), votes, std::move(vote_source));
    return true;
  }
  return false;
}

bool QuestionList::add_parts(std::size_t line, Item item, const std::function<PartsDraft(Item&)>& read) {
  std::vector<std::string> warnings;
  try {
    warnings = finish_parts(read(item), item);
    for (std::string* text : texts_of(item)) {
      *text = valid_text(trim(*text));
    }
    check_parts(item);
  } catch (const BadParts& bad) {
    (this->*(bad.is_flaw() ? &QuestionList::fault : &QuestionList::skip))(line, item, bad.what());
    return false;
  }
  if (std::ranges::any_of(item.parts, accepts_only_sentences)) {
    warnings.emplace_back("accepts only a whole sentence, which a learner must type word for word.");
  }
  for (const std::string& warning : warnings) {
    warn(line, item, warning);
  }
  keep(line, std::move(item), {}, {});
  return true;
}

void QuestionList::add_bare(std::size_t line, Item item, const std::optional<PrintedVotes>& votes,
                            std::string vote_source) {
  if (trim(item.id).empty() || item.id.size() > limits::kIdBytes) {
    fault(line, item, fmt::format("has no text, and no id of up to {} bytes.", limits::kIdBytes));
  } else if (item.bare_max_score < 1 || item.bare_max_score > kHighestScore) {
    fault(line, item, fmt::format("has a bare_max_score that is no whole number from 1 to {}.", kHighestScore));
  } else {
    keep(line, std::move(item), votes, std::move(vote_source));
  }
}

void QuestionList::tidy(std::size_t line, std::string& text) {
  text = valid_text(trim(text));
  bytes_ += text.size();
  if (text.size() > limits::kFieldBytes || bytes_ > limits::kUnpackedBytes) {
    throw Error::invalid(
        {file, line}, fmt::format("the text is past the limit of {} MiB a field or {} MiB a file.",
                                  limits::kFieldBytes / limits::kMebibyte, limits::kUnpackedBytes / limits::kMebibyte));
  }
}

SharedPassage QuestionList::share(std::size_t line, Passage passage) {
  if (trim(passage.id).empty() && trim(passage.text.source).empty()) {
    return nullptr;
  }
  SharedPassage& shared = passages_[fmt::format("{}\n{}\n{}", passage.id, passage.title, passage.text.source)];
  if (!shared) {
    if (passage.id.size() > limits::kIdBytes || passage.title.size() > limits::kHeadingBytes) {
      throw Error::invalid({file, line}, fmt::format("a passage's id may have {} bytes, and its title {}.",
                                                     limits::kIdBytes, limits::kHeadingBytes));
    }
    for (std::string* text : {&passage.id, &passage.title, &passage.text.source}) {
      tidy(line, *text);
    }
    passage.id = composed(passage.id);
    shared = std::make_shared<const Passage>(std::move(passage));
  }
  return shared;
}

void QuestionList::put_on(const SharedPassage& passage, std::size_t first) {
  for (ReadQuestion& question : std::span(questions).subspan(first)) {
    put_on_passage(question, passage);
  }
}

void QuestionList::keep(std::size_t line, Item item, const std::optional<PrintedVotes>& votes,
                        std::string vote_source) {
  for (std::string* text : texts_of(item)) {
    tidy(line, *text);
  }
  for (auto& [name, value] : item.attributes) {
    tidy(line, name);
    tidy(line, value);
  }
  std::erase(item.topics, "");
  item.id = trim(item.id).size() > limits::kIdBytes ? "" : valid_text(trim(item.id));
  std::optional<Tally> tally;
  if (votes && votes->tally.counts.empty() && !votes->pick.empty() && votes->pick.fits(item.options.size())) {
    tally.emplace().add(votes->pick, 1);  // The least that the mark can stand for.
  } else if (votes && !votes->tally.counts.empty()) {
    tally.emplace();
    for (const auto& [answer, count] : votes->tally.counts) {
      if (item.is_bare() || answer.fits(item.options.size())) {
        tally->add(answer, count);
      } else if (count > 0) {
        tally->add({}, count);
        warn(line, "votes for an option that the question lacks were counted as \"other\".");
      }
    }
    for (const std::string& warning : votes->warnings) {
      warn(line, warning);
    }
    if (votes->total_assumed && !std::exchange(said_assumed_total_, true)) {
      warn(line, fmt::format("percentages with no total count as {} votes, here and below.", kAssumedVotes));
    }
  }
  questions.push_back({.item = std::move(item),
                       .place = {file, line},
                       .tally = std::move(tally),
                       .vote_source = std::move(vote_source)});
}

void QuestionList::skip_kind(std::size_t line, const Item& item, std::string_view kind) {
  skip(line, item, fmt::format("is of the kind {}, which ogive cannot ask or mark.", in_quotes(kind)));
}

void QuestionList::skip(std::size_t line, const Item& item, std::string_view reason) {
  ++refused_;
  problems.skip({file, line}, about_question(item, reason));
}

void QuestionList::fault(std::size_t line, const Item& item, std::string_view reason) {
  ++refused_;
  if (guesses_layout) {
    note_failure(line, about_question(item, reason));
  }
  if (forgives_flaws) {
    flaws_.push_back({{file, line}, about_question(item, reason)});
  } else {
    problems.fault({file, line}, about_question(item, reason));
  }
}

void QuestionList::left_over(std::size_t line, std::string_view text, std::string_view warning) {
  warn(line, fmt::format(fmt::runtime(warning), in_quotes(text.substr(0, 1000))));
}

void QuestionList::note_failure(std::size_t line, std::string reason) {
  if (!first_failure_) {
    first_failure_ = {{file, line}, std::move(reason)};
  }
}

void QuestionList::finish() {
  settle_passages(questions);
  const bool forgiven = questions.empty() || (questions.size() >= 9 && 2 * flaws_.size() <= questions.size());
  for (Problem& flaw : std::exchange(flaws_, {})) {
    (problems.*(forgiven ? &Problems::skip : &Problems::fault))(std::move(flaw.place), std::move(flaw.reason));
  }
  if (!questions.empty() && unread_ >= 5 && unread_ > 2 * questions.size()) {
    problems.warn(
        first_failure_->place,
        fmt::format("only {} of {} were understood, so the layout may have been misread. Check those that came in.",
                    questions.size(), count_of(accounted(), "question")));
  }
  if (questions.empty() && first_failure_) {
    problems.throw_if_faulty();
    throw Error::invalid(first_failure_->place, first_failure_->reason +
                                                    "\nNo question was understood. Each needs a stem, options such as "
                                                    "\"A. ...\" or \"- [ ] ...\", and a key such as \"Answer: B\".");
  }
}

void QuestionList::warn(std::size_t line, const Item& item, std::string_view reason) {
  warn(line, about_question(item, reason));
}

std::string_view QuestionList::checked_heading(std::size_t line, std::string_view heading) const {
  if (heading.size() > limits::kHeadingBytes) {
    throw Error::invalid({file, line}, fmt::format("the heading or category is past the limit of {}.",
                                                   count_of(limits::kHeadingBytes, "byte")));
  }
  return heading;
}

void add_option(Item& item, Option option, bool right) {
  if (right && item.options.size() < kMostOptions) {
    item.key = item.key.with(item.options.size());
  }
  if (item.options.size() <= kMostOptions) {
    item.options.push_back(std::move(option));
  }
}

std::optional<double> points_named(std::string_view number) {
  constexpr double kMostPoints = 1e6;
  const std::optional<double> points = parse_number(number);
  return points && *points > 0 && *points <= kMostPoints ? points : std::nullopt;
}

ItemStatus status_named(std::string_view word) {
  return word == "held" ? ItemStatus::held : word == "retired" ? ItemStatus::retired : ItemStatus::active;
}

std::string difficulty_label_of(std::string_view word) {
  word = trim(word);
  return scan::is_any(word, {"easy", "beginner"})                     ? "easy"
         : scan::is_any(word, {"medium", "moderate", "intermediate"}) ? "medium"
         : scan::is_any(word, {"hard", "difficult", "advanced"})      ? "hard"
                                                                      : "";
}

}  // namespace ogive::data
