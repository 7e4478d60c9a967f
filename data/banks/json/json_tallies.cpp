#include "ogive/data/banks/json/json_bank.hpp"
#include "ogive/data/banks/json/record.hpp"
#include "ogive/data/input/input_file.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

struct JsonTally {
  std::string item;
  std::string source;
  std::optional<std::int64_t> total;
  JsonValue votes;
};

/// {"voted_answers": "A", "vote_count": 3} or {"answer": "A", "votes": 3}
bool is_vote_row(const JsonValue& value) {
  return value.member({"votedanswers", "votedanswer", "answer", "option"}) &&
         value.member({"votecount", "votes", "count", "percent", "percentage"}).is_scalar();
}

/// {"A": 3, "B": 1}
bool is_votes_by_letter(const JsonValue& value) {
  return value.is_object() && !value.children.empty() && value.children[0].name == "A" && value.children[0].is_scalar();
}

class JsonTallyFinder {
 public:
  /// `name` is the item that the votes are for, unless they name their own.
  void find(const JsonValue& value, std::string_view name) {
    const JsonValue& id = value.member({"item", "questionid", "itemid", "id", "question"});
    name = id.is_scalar() ? std::string_view(id.text) : value.name.empty() ? name : value.name;
    if (is_vote_row(value)) {
      JsonValue& row = tally_for(name, value).votes.children.emplace_back(value);
      row.name.clear();
    } else if (is_votes_by_letter(value)) {
      tally_for(name, value).votes = value;
    } else if (id.is_scalar() && member_for(value, Role::votes)) {
      tally_for(name, value).votes = member_for(value, Role::votes);
    } else {
      for (const JsonValue& child : value.children) {
        find(child, name);
      }
    }
  }

  std::vector<JsonTally> tallies;

 private:
  JsonTally& tally_for(std::string_view item, const JsonValue& record) {
    const std::string& source = record.member({"source", "votesource", "site"}).text;
    item = item.substr(0, 1000);
    const auto [position, is_new] = positions_.try_emplace(std::string(item) + '\n' + source, tallies.size());
    if (is_new) {
      tallies.push_back({std::string(item),
                         source,
                         parse_vote_total(member_for(record, Role::vote_total).text),
                         {.kind = JsonValue::Kind::array, .line = record.line}});
    }
    return tallies[position->second];
  }

  StringMap<std::size_t> positions_;
};

}  // namespace

bool read_json_tallies(const JsonValue& all, QuestionList& list) {
  JsonTallyFinder finder;
  finder.find(all, stem_of(list.file));
  for (JsonTally& tally : finder.tallies) {
    if (const std::optional<PrintedVotes> votes = parse_json_votes(tally.votes, tally.total)) {
      list.add_bare(tally.votes.line, {.id = tally.item}, votes, std::move(tally.source));
    } else {
      list.fault(tally.votes.line, {.id = tally.item}, "has votes that cannot be read.");
    }
  }
  return !finder.tallies.empty();
}

}  // namespace ogive::data
