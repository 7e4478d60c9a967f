#include <fmt/core.h>

#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {
namespace {

/// The text without what runs from `first` up to `next`.
std::string without_section(std::string text, std::string_view first, std::string_view next) {
  const std::size_t start = text.find(first);
  return text.erase(start, text.find(next, start) - start);
}

}  // namespace

TEST_CASE("a community page gives its question, reasons and votes", "[banks][pages]") {
  const BankRead read = read_text(bank_fixture("community-page.txt"));
  REQUIRE(read.questions.size() == 1);
  const data::Item& item = read.item(0);
  CHECK(item.id == "net-200-41");
  CHECK(item.text.source ==
        "A branch office loses its link several times a day.\n\n"
        "You want traffic to move to the second link by itself. What should you do?");
  CHECK(read.options(0) == Texts{"A longer DHCP lease", "Add a floating static route", "Compress the traffic"});
  CHECK(read.key(0) == "B");
  CHECK(item.domain == "Routing and switching");
  CHECK(item.topics == Texts{"Static routes", "C#", "Failover"});
  CHECK(item.options[0].explanation.source == "A longer DHCP lease only keeps addresses for longer.");
  CHECK(item.options[1].explanation.source == "BGP is not needed for this.");
  CHECK(item.explanation.source ==
        "A backup route has a worse distance than the main one.\n\nConcept tested: Failover");
  CHECK(item.source_url == "https://example.org/failover");
  CHECK(read.votes(0) == "A: 2, B: 34, C: 4");
  CHECK(read.questions[0].vote_source == "quizhall");
  CHECK(read.reading.problems.warnings().empty());
}

TEST_CASE("a community page without its title is known by its sections", "[banks][pages]") {
  const std::string page = bank_fixture("community-page.txt");
  data::Item expected = read_text(page).item(0);
  expected.id.clear();
  for (const std::string& text :
       {replaced(page, "NET-200 · Question #41", ""), replaced(page, "NET-200 · Question #41", "Question #41"),
        page.substr(page.find("The correct answer"))}) {
    const BankRead read = read_text(text);
    CHECK(read.items() == std::vector{expected});
    CHECK(read.votes(0) == "A: 2, B: 34, C: 4");
    CHECK_FALSE(read.questions[0].id_is_global);
  }
}

TEST_CASE("pages with and without titles stay apart in one file", "[banks][pages]") {
  const std::string page = bank_fixture("community-page.txt");
  const std::string untitled = replaced(replaced(page, "NET-200 · Question #41", ""), "branch office", "shop");
  const std::string no_footer = page.substr(0, page.find("Sign up"));
  const Texts texts{page + "\n" + untitled, no_footer + untitled, untitled + "\n" + page,
                    no_footer + untitled.substr(untitled.find("Question\n"))};
  for (const std::string& text : texts) {
    const BankRead read = read_text(text);
    REQUIRE(read.questions.size() == 2);
    CHECK(read.item(0).id + read.item(1).id == "net-200-41");
    CHECK(read.key(0) + read.key(1) == "BB");  // Not the C that a comment on the page before claims.
  }
}

TEST_CASE("an answer line may repeat its option in lower case", "[banks][pages]") {
  CHECK(read_text("Which is a river?\na) Gobi\nb) Nile\nAnswer: b) Nile\n").key(0) == "B");
}

TEST_CASE("a community page may lack any section but its options", "[banks][pages]") {
  const std::string page = bank_fixture("community-page.txt");
  const BankRead whole = read_text(page);
  for (const auto& [first, next] :
       std::vector<std::pair<std::string_view, std::string_view>>{{"quizhall", "NET-200"},
                                                                  {"The correct answer", "Submitted"},
                                                                  {"Submitted", "Question\n"},
                                                                  {"Question\n", "A branch"},
                                                                  {"How the community", "Why each"},
                                                                  {"Why each", "Topics"},
                                                                  {"How the community", "Sign up"},
                                                                  {"How the community", "the end"}}) {
    INFO(first << " to " << next);
    const BankRead read = read_text(without_section(page, first, next));
    CHECK(read.item(0).id == whole.item(0).id);
    CHECK(read.item(0).text.source == whole.item(0).text.source);
    CHECK(read.options(0) == whole.options(0));
    CHECK(read.key(0) == "B");
  }
}

TEST_CASE("a multi-select key is read however the page words it", "[banks][pages]") {
  const std::string page = without_section(bank_fixture("community-page.txt"), "Why each", "Topics");
  for (const std::string_view verdict :
       {"answer is BC. Both.", "answers are B. Add a float… C. Compress the traffic.", "answer is B, C. Both.",
        "answers are B and C. Both.", "answers are B & C: both.",
        "answer is B. Add a floating static route; C. Compress the traffic. Both.",
        "answers are B. Add a floating static route and C. Compress the tr"}) {
    INFO(verdict);
    CHECK(read_text(replaced(page, "answer is B. Add a floating static route.", verdict)).key(0) == "BC");
  }
  CHECK(read_text(replaced(page, "• B\n", "• B and C\n")).votes(0) == "A: 2, C: 4, B+C: 34");
  CHECK(read_text(replaced(page, "It takes over", "Option C. Compress the traffic is wrong. It")).key(0) == "B");
  CHECK(read_text(
            replaced(bank_fixture("community-page.txt"), "\nCCompress the traffic", "\nCCompress the trafficCorrect"))
            .key(0) == "BC");
}

TEST_CASE("a page that contradicts itself is refused or reported", "[banks][pages]") {
  const std::string page = bank_fixture("community-page.txt");
  CHECK(refusal_says(replaced(page, "answer is B.", "answer is A."), "both as A and as B"));
  CHECK(refusal_says(replaced(page, "  • C\n", "  • E\n"), "votes for E"));
  CHECK(refusal_says(replaced(page, "  • BAdd a floating static route\n", ""), "lacks option B"));
  const BankRead read = read_text(replaced(page, "10% (4)", "30% (4)"));
  CHECK(read.votes(0) == "A: 2, B: 34, C: 4");
  CHECK(read.reading.problems.warnings().size() == 1);
}

TEST_CASE("a study page keeps the answer out of the stem and groups its variations", "[banks][pages]") {
  const BankRead read = read_text(bank_fixture("study-page.txt"));
  REQUIRE(read.questions.size() == 3);
  CHECK(read.item(0).text.source == "Which TWO structures can answer a range query without a full scan?");
  CHECK(read.options(0) == Texts{"B-tree index", "Hash index", "Sorted file"});
  CHECK(read.item(0).options[1].explanation.source == "Hashing scatters neighbours.");
  CHECK(read.item(0).explanation.source == "Both keep their keys in order.");
  CHECK(read.item(0).trap.source == "A hash index looks fastest, but it has no order.");
  CHECK(Texts{read.key(0), read.key(1), read.key(2)} == Texts{"AC", "A", "AC"});
  CHECK(read.item(2).text.source == "A plan shows:\nSeq Scan on orders\nWhich two changes may avoid it?");
  CHECK(read.item(2).explanation.source == "The planner needs an index and a reason to use it.");
  CHECK(read.item(2).difficulty_label == "hard");
  CHECK(read.item(2).domain == "Indexes and Plans");
  CHECK_FALSE(read.item(0).variant_group.empty());
  CHECK(read.item(2).variant_group == read.item(0).variant_group);
}

TEST_CASE("a study page may lack its trap, its answer and its headings", "[banks][pages]") {
  const std::string page = bank_fixture("study-page.txt");
  const BankRead whole = read_text(page);
  for (const std::string_view next : {"Answer choices", "Correct answer &", "Answer analysis", "- ✓"}) {
    INFO(next);
    const BankRead read = read_text(without_section(page, "⚠", next));
    CHECK(read.item(0).text.source == whole.item(0).text.source);
    CHECK(read.item(0).options == whole.item(0).options);
    CHECK(read.key(0) == "AC");
  }
  CHECK(read_text(without_section(page, "DB 101", "Which TWO")).item(0).text.source == whole.item(0).text.source);
  CHECK(read_text(without_section(page, "⚠", "✓")).item(0).text.source == whole.item(0).text.source);
  CHECK(read_text(replaced(page, "⚠", "The correct answer is a B-tree.\n⚠")).item(0).text.source ==
        whole.item(0).text.source);
  CHECK(read_text(replaced(page, " ", "\u00a0")).items() == whole.items());
  CHECK(read_text(replaced(page, "easy- ✓ A.", "- A.")).key(1) == "A");
}

TEST_CASE("a forum paste gives votes in each of its forms, and comments change no key", "[banks][pages]") {
  const BankRead read = read_text(bank_fixture("forum-paste.txt"));
  REQUIRE(read.questions.size() == 3);
  CHECK(Texts{read.item(0).id, read.item(1).id} == Texts{"topic-2-question-7", "net-200-topic-1-question-9"});
  CHECK(read.options(0) == Texts{"21", "22", "23"});
  CHECK(read.options(1) == Texts{"TCP", "ARP, which runs\nbelow the network layer", "UDP"});
  CHECK(Texts{read.key(0), read.key(1), read.key(2)} == Texts{"B", "AC", "B"});
  CHECK(Texts{read.votes(0), read.votes(1), read.votes(2)} == Texts{"Other: 1, B: 9", "A+B: 2, A+C: 11", "B: 2"});
  CHECK(read.item(0).explanation.empty());
  CHECK(read.item(1).source_url == "https://example.org/transport");
  CHECK(read.item(2).explanation.source == "It belongs to the network layer.");
  REQUIRE(read.reading.problems.skipped().size() == 1);
  CHECK(read.reading.problems.skipped()[0].place.line == 16);
}

TEST_CASE("pages read the same when joined in any order, with CRLF or without final line ends", "[banks][pages]") {
  const Texts pages{bank_fixture("community-page.txt"), bank_fixture("study-page.txt")};
  for (const std::string& first : pages) {
    for (const std::string& original : pages) {
      const std::string second =
          replaced(original == pages[0] ? replaced(original, "#41", "#42") : original, "?", ", again?");
      std::vector<data::Item> expected = read_text(first).items();
      std::ranges::copy(read_text(second).items(), std::back_inserter(expected));
      CHECK(read_text(replaced(first + second, "\n", "\r\n")).items() == expected);
      CHECK(read_text(first.substr(0, first.size() - 1) + second).items() == expected);
      CHECK(read_text(fmt::format("{}\ufeff{}", first, second)).items() == expected);
    }
    CHECK(read_text(first + bank_fixture("forum-paste.txt")).questions.size() == read_text(first).questions.size() + 3);
  }
}

TEST_CASE("a question that stands twice in a file of pages is read once", "[banks][pages]") {
  const std::string page = bank_fixture("community-page.txt");
  const BankRead saved_again = read_text(page + replaced(replaced(page, "(34)", "(35)"), "branch", "remote"));
  REQUIRE(saved_again.questions.size() == 1);
  CHECK(saved_again.votes(0) == "A: 2, B: 35, C: 4");
  const BankRead variation_page =
      read_text(bank_fixture("study-page.txt") +
                "DB 101 Indexes Practice Question\nWhich index suits equality tests alone?\n"
                "- ✗\nR-tree\nWhy it's wrong here\nIt is for shapes.\n- ✓\nHash\n");
  REQUIRE(variation_page.questions.size() == 3);
  CHECK(variation_page.item(1).options[0] == data::Option{{"R-tree"}, {"It is for shapes."}});
  CHECK(variation_page.item(1).variant_group == variation_page.item(0).variant_group);
}

TEST_CASE("an earlier copy's votes follow their options, and are dropped if one is gone", "[banks][pages]") {
  const std::string page = bank_fixture("community-page.txt");
  const auto saved_again = [&](std::string_view options) {
    return read_text(page + page.substr(0, page.find("  • AA longer")) + std::string(options));
  };
  CHECK(
      saved_again("  • ACompress the traffic\n  • BAdd a floating static route\n  • CA longer DHCP lease\n").votes(0) ==
      "A: 4, B: 34, C: 2");
  CHECK_FALSE(saved_again("  • AA longer DHCP lease\n  • BAdd a floating static route\n").questions.at(0).tally);
}

TEST_CASE("Aiken text is taken literally, and a missing answer is a fault at its line", "[banks][aiken]") {
  const std::string text = bank_fixture("bank.aiken.txt");
  const BankRead read = read_text(text);
  CHECK(read.item(0).text.source == "Which tag starts a <p>aragraph & nothing else?");
  CHECK(read.item(1).text.source == "A. Lovelace wrote notes on which machine?");
  CHECK(Texts{read.key(0), read.key(1)} == Texts{"A", "B"});
  CHECK(refusal_says(replaced(text, "ANSWER: A\n", ""), "line 1"));
  CHECK(refusal_says(replaced(text, "ANSWER: B", "ANSWER: E"), "line 5"));
  const BankRead paste = read_text(
      "One?\nA. x Most Voted\nB. y\nCorrect Answer: A\nCommunity vote distribution\nA (80%) Other\n"
      "Two?\nA. x\nB. y Most Voted\nCorrect Answer: A\n");
  CHECK(Texts{paste.votes(0), paste.item(1).text.source, paste.votes(1)} == Texts{"Other: 2, A: 8", "Two?", "B: 1"});
}

}  // namespace ogive::tests
