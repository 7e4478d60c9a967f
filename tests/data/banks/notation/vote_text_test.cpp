#include <random>

#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {

TEST_CASE("votes are read as sites print them", "[banks][votes]") {
  for (const auto& [printed, expected] : std::vector<std::pair<std::string_view, std::string_view>>{
           {"A: 32, B: 1", "A: 32, B: 1"},
           {"a=1,234; b=5", "A: 1234, B: 5"},
           {"A (12 votes) B (3 votes)", "A: 12, B: 3"},
           {"32/1/4/2", "A: 32, B: 1, C: 4, D: 2"},
           {"(31 responses) A 3% (1) B 97% (30)", "A: 1, B: 30"},
           {"A 82%, B 18% (39 votes)", "A: 32, B: 7"},
           {"Total: 200. A 82,5 %; B 17,5 %", "A: 165, B: 35"},
           {"82% chose A, 18% chose B, n=39", "A: 32, B: 7"},
           {"A 33% B 33% C 33% of 300", "A: 100, B: 100, C: 100"},
           {"A 51% B 50% of 101", "A: 51, B: 50"},
           {"A (94%) 6%", "Other: 1, A: 9"},
           {"A (80%) Other", "Other: 2, A: 8"},
           {"A (100%)", "A: 10"},
           {"ABE (92%)BCE (5%)CDE (3%) 100 votes", "A+B+E: 92, B+C+E: 5, C+D+E: 3"},
           {"A, C: 7\nB and C: 2", "A+C: 7, B+C: 2"},
           {"A 80% (8)", "Other: 2, A: 8"},
           {R"([{"vote_count": 3, "voted_answers": "BD"}, {"voted_answers": "U", "vote_count": 1}])",
            "Other: 1, B+D: 3"},
           {"[{'voted_answers': 'A', 'vote_count': 3, 'is_most_voted': True}]", "A: 3"},
           {R"({"A": "75%", "B": "25%", "total": 8})", "A: 6, B: 2"},
           {"[3, 1]", "A: 3, B: 1"}}) {
    INFO(printed);
    const std::optional<data::PrintedVotes> votes = data::parse_votes(printed);
    REQUIRE(votes);
    CHECK(data::print_votes(votes->tally) == expected);
    CHECK(votes->warnings.empty());
  }
  CHECK(data::parse_votes("A (94%) 6%")->total_assumed);
  CHECK(data::parse_votes("A (94%) 6%", 50)->tally.total() == 50);
}

TEST_CASE("text that is not votes is not taken for them", "[banks][votes]") {
  for (const std::string_view text :
       {"", "A", "12", "A: -3", "A: 2.5", "A 140%", "Apr 18, 2026", "A: 3, B: 20%", R"([{"voted_answers": "A"}])"}) {
    INFO(text);
    CHECK_FALSE(data::parse_votes(text));
  }
}

TEST_CASE("a count past the limit is told from text that is not votes", "[banks][votes]") {
  CHECK(data::parse_votes("A: 99999999999999999999").value().past_limit);
  CHECK(data::parse_votes("A 60% B 40%", 1'000'000'001).value().past_limit);
  CHECK_FALSE(data::parse_votes("A: 1000000000").value().past_limit);
}

TEST_CASE("a count that contradicts its percentage or the total is kept and reported", "[banks][votes]") {
  for (const std::string_view text : {"A 50% (30) B 50% (10)", "(45 responses) A 75% (30) B 25% (10)"}) {
    const data::PrintedVotes votes = data::parse_votes(text).value();
    CHECK(data::print_votes(votes.tally) == "A: 30, B: 10");
    CHECK(votes.warnings.size() == 1);
  }
}

TEST_CASE("whole percentages of up to 99 votes give back the counts", "[banks][votes]") {
  std::mt19937 random(7);
  for (int round = 0; round < 500; ++round) {
    data::Tally tally;
    for (std::size_t option = 0; option < 4; ++option) {
      tally.add(data::Choice::of(option), static_cast<std::int64_t>(1 + random() % 24));
    }
    std::string printed;
    for (const auto& [answer, votes] : tally.counts) {
      printed += answer.letters() + " (" + std::to_string((200 * votes + tally.total()) / (2 * tally.total())) + "%)";
    }
    INFO(printed);
    REQUIRE(data::print_votes(data::parse_votes(printed, tally.total()).value().tally) == data::print_votes(tally));
    REQUIRE(data::parse_votes(data::print_votes(tally)).value().tally == tally);
  }
}

TEST_CASE("the community's pick is the one that is named, or else the only leader", "[banks][votes]") {
  const auto pick = [](std::string_view printed) {
    return data::community_pick(data::parse_votes(printed).value()).letters();
  };
  CHECK(pick("A: 2, B+C: 5, Other: 9") == "BC");
  CHECK(pick("A: 5, B: 5, C: 1").empty());
  CHECK(pick("A: 0, B: 0").empty());
  data::PrintedVotes named = data::parse_votes("A: 9, B: 2").value();
  named.pick = data::Choice::of(1);
  CHECK(data::community_pick(named).letters() == "B");
}

TEST_CASE("a share or a count is taken off the end of an option", "[banks][votes]") {
  std::string_view text = "Nile (82,5%) [12 votes]";
  CHECK_FALSE(data::take_closing_share(text));
  CHECK(data::take_closing_votes(text) == 12);
  CHECK(data::take_closing_share(text) == 82.5);
  CHECK(text == "Nile");
  for (std::string_view own : {"Grow (by 5%)", "Grow (-5%)", "Grow (%)", "Grow (1.2.3%)", "Win (2.5 votes)"}) {
    INFO(own);
    CHECK_FALSE(data::take_closing_share(own));
    CHECK_FALSE(data::take_closing_votes(own));
  }
}

TEST_CASE("the heading of a tally is found in either of the sites' spellings", "[banks][votes]") {
  CHECK(data::find_tally_heading("Nile Community vote distribution B (90%)") == 5);
  CHECK(data::find_tally_heading("Community Edition Community Vote Distribution") == 18);
  CHECK(data::find_tally_heading("The Community voted; see the community vote distribution.") == std::string::npos);
}

}  // namespace ogive::tests
