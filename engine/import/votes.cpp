#include "ogive/data/store/bank/votes.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/banks/passages/passages.hpp"
#include "ogive/data/banks/read_bank.hpp"
#include "ogive/data/banks/tables/vote_columns.hpp"
#include "ogive/data/banks/tables/vote_table.hpp"
#include "ogive/data/markup/picture_references.hpp"
#include "ogive/data/records/item_texts.hpp"
#include "ogive/data/store/changes/earlier_orders.hpp"
#include "ogive/data/tables/layouts/answers.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/import/kinds.hpp"
#include "ogive/engine/import/moved_options.hpp"
#include "ogive/engine/import/revision.hpp"

namespace ogive::engine {
namespace {

/// A table of votes, or a bank of which only the votes are wanted.
struct VoteFile {
  std::string name;
  std::vector<data::WrittenTally> tallies;
  std::vector<data::ReadQuestion> questions;
};

VoteFile read_vote_file(data::InputFile file, data::Reading& reading) {
  VoteFile read{.name = file.name};
  if (std::optional<std::vector<data::ReadQuestion>> questions = data::read_bank(file, reading)) {
    read.questions = std::move(*questions);
    // The file's ids for passages may not be the bank's, and a passage's text tells its questions apart as well.
    for (data::ReadQuestion& question : read.questions) {
      data::join_passage_to_stem(question);
      data::for_each_text(question.item, [](data::Text& text) { data::refer_to_pictures(text.source); });
    }
  } else {
    read.tallies = data::read_vote_table(std::move(file), reading);
  }
  return read;
}

bool has_questions_but_no_votes(const VoteFile& file) {
  return !file.questions.empty() &&
         std::ranges::none_of(file.questions, [](const data::ReadQuestion& one) { return one.tally.has_value(); });
}

class VoteImport {
 public:
  VoteImport(const Exam& exam, std::string source, ImportProgress& progress)
      : exam_(exam), source_(std::move(source)), progress_(progress) {}

  void take(const VoteFile& file) {
    take_from_table(file);
    const std::vector<std::optional<data::ItemIndex>> matches = finder_.match(file.questions, false);
    for (std::size_t index = 0; index < matches.size(); ++index) {
      take_from_question(file.questions[index], matches[index]);
    }
  }

  void store() {
    for (const auto& [key, tally] : tallies_) {
      const data::Tally stored = data::load_tally(exam_.database(), *bank_, key.first, key.second);
      ++(stored == tally ? progress_.unchanged : stored.counts.empty() ? progress_.added : progress_.updated);
      if (stored != tally) {
        data::save_tally(exam_.database(), *bank_, key.first, key.second, tally);
      }
    }
  }

 private:
  void keep(data::ItemIndex item, const std::string& source, data::Tally tally) {
    tallies_[{item, source.empty() ? source_ : source}] = std::move(tally);
  }

  void refuse_unknown(const data::Place& place, std::string_view name) {
    problems_.fault(place,
                    fmt::format("there is no question {} in exam \"{}\". Import the questions before their votes.",
                                data::in_quotes(name), exam_.name()));
  }

  /// Returns whether the item has parts, and so takes no votes.
  bool skip_if_in_parts(const data::Place& place, data::ItemIndex item) {
    const data::Item& stored = (*bank_)[item];
    if (!stored.parts.empty()) {
      problems_.skip(place, fmt::format("question {} {}", data::in_quotes(stored.id), data::kVotesForParts));
    }
    return !stored.parts.empty();
  }

  void take_from_question(const data::ReadQuestion& question, std::optional<data::ItemIndex> item) {
    if (!question.tally) {
      problems_.skip(question.place, "the question has no votes.");
    } else if (!item) {
      refuse_unknown(question.place, question.item.id.empty() ? question.item.text.source : question.item.id);
    } else if (!skip_if_in_parts(question.place, *item)) {
      // The site may list the options in another order than the bank.
      const bool comparable = !question.item.is_bare() && !(*bank_)[*item].is_bare();
      const data::OptionMoves moves = revise(question.item, std::nullopt, (*bank_)[*item]).moves;
      keep(*item, question.vote_source, comparable ? moved_tally(*question.tally, moves) : *question.tally);
    }
  }

  void take_from_table(const VoteFile& file) {
    std::vector<std::pair<data::ItemIndex, const data::WrittenTally*>> known;
    data::AnswerColumn answers;
    for (const data::WrittenTally& tally : file.tallies) {
      std::optional<data::ItemIndex> item = finder_.by_id(tally.item);
      if (item = item ? item : finder_.by_text({.text = {tally.item}}); !item) {
        refuse_unknown({file.name, tally.votes.front().line}, tally.item);
        continue;
      }
      if (skip_if_in_parts({file.name, tally.votes.front().line}, *item)) {
        continue;
      }
      known.emplace_back(*item, &tally);
      for (const data::WrittenVote& vote : tally.votes) {
        answers.observe(vote.answer, (*bank_)[*item]);
      }
    }
    for (const auto& [item, tally] : known) {
      const std::vector<data::VoteEntry> entries = interpret(file.name, *tally, (*bank_)[item], answers);
      const data::Place place{file.name, tally->votes.front().line};
      if (const std::optional<data::PrintedVotes> votes = data::count_votes(entries, tally->total)) {
        data::report_doubts(*votes, place, problems_);
        keep(item, tally->source, in_todays_order(item, *tally, votes->tally, place));
      } else if (!entries.empty()) {
        problems_.fault(place, std::string(data::kUncountableVotes));
      }
    }
  }

  /// A table that repeats the stored votes in the letters that they had before the options moved changes nothing.
  data::Tally in_todays_order(data::ItemIndex item, const data::WrittenTally& written, const data::Tally& tally,
                              const data::Place& place) {
    const auto orders = earlier_orders_.find(item);
    if (orders == earlier_orders_.end()) {
      return tally;
    }
    data::Tally stored =
        data::load_tally(exam_.database(), *bank_, item, written.source.empty() ? source_ : written.source);
    const auto gives_stored = [&](const data::OptionMoves& moves) { return moved_tally(tally, moves) == stored; };
    if (tally == stored || std::ranges::any_of(orders->second.to_today, gives_stored)) {
      return stored;
    }
    if (orders->second.by_editor && data::Choice::parse(written.votes.front().answer)) {
      problems_.warn(place, doubt_about_letters((*bank_)[item]));
    }
    return tally;
  }

  std::vector<data::VoteEntry> interpret(const std::string& file, const data::WrittenTally& tally,
                                         const data::Item& item, const data::AnswerColumn& answers) {
    std::vector<data::VoteEntry> entries;
    std::map<data::Choice, std::size_t> lines;
    for (const data::WrittenVote& vote : tally.votes) {
      std::optional<data::Choice> answer =
          item.is_bare() ? data::Choice::parse(vote.answer) : answers.read(vote.answer, item);
      if ((item.is_bare() || !answer) && data::spells(vote.answer, "other others")) {
        answer = data::Choice();
      }
      if (answer && lines.emplace(*answer, vote.line).second) {
        entries.emplace_back(vote.figures).answer = *answer;
      } else if (answer) {
        problems_.fault({file, vote.line},
                        fmt::format("the votes for {} on question {} are already on line {}. Add them up, or tell "
                                    "them apart with a \"source\" column.",
                                    data::in_quotes(vote.answer), data::in_quotes(item.id), lines.at(*answer)));
      } else if (vote.figures.count != 0) {  // Tables pad questions that have fewer options with zeros.
        problems_.fault({file, vote.line}, data::no_such_option("the answer", vote.answer, item));
      }
    }
    return entries;
  }

  const Exam& exam_;
  std::shared_ptr<const data::Bank> bank_ = exam_.bank();
  ItemFinder finder_{exam_.database(), *bank_};
  std::map<data::ItemIndex, data::EarlierOrders> earlier_orders_ = data::load_earlier_orders(exam_.database(), *bank_);
  std::string source_;
  ImportProgress& progress_;
  data::Problems& problems_ = progress_.reading.problems;
  std::map<std::pair<data::ItemIndex, std::string>, data::Tally> tallies_;  // By item and source; the last file wins.
};

}  // namespace

StoreStep prepare_votes(InputFiles files, data::Reading& reading, const ImportOptions& options) {
  auto read = read_each(std::move(files), reading, read_vote_file);
  if (!read->empty() && std::ranges::all_of(*read, has_questions_but_no_votes)) {
    throw data::Error::invalid({read->front().name}, "this holds questions, but no votes. Import it as questions.");
  }
  return [read, vote_source = options.source](const Exam& exam, ImportProgress& progress) {
    VoteImport votes(exam, vote_source, progress);
    for (const VoteFile& file : *read) {
      votes.take(file);
    }
    votes.store();
  };
}

}  // namespace ogive::engine
