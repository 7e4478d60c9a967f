#include "ogive/data/banks/notation/option_marks.hpp"

#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {

TEST_CASE("options lose their labels only if each has its own", "[banks][options]") {
  const auto unlabelled = [](const std::string& first, const std::string& second) {
    std::vector<data::Option> options{{.text = {first}}, {.text = {second}}};
    data::drop_option_labels(options);
    return Texts{options[0].text.source, options[1].text.source};
  };
  CHECK(unlabelled("A. Gobi", "B. Nile") == Texts{"Gobi", "Nile"});
  CHECK(unlabelled("(a) Gobi", "- b) Nile") == Texts{"Gobi", "Nile"});
  CHECK(unlabelled("Option A: Gobi", "Б) Nile") == Texts{"Gobi", "Nile"});
  CHECK(unlabelled("A. Lincoln", "G. Washington") == Texts{"A. Lincoln", "G. Washington"});
  CHECK(unlabelled("a.out", "b.out") == Texts{"a.out", "b.out"});
  CHECK(unlabelled("A", "B") == Texts{"A", "B"});
}

TEST_CASE("only the forum's own capitals mark an option as most voted", "[banks][options]") {
  std::vector<data::Option> options{{.text = {"The party most voted"}}, {.text = {"Nile Most Voted"}}};
  CHECK(data::take_most_voted(options).letters() == "B");
  CHECK(Texts{options[0].text.source, options[1].text.source} == Texts{"The party most voted", "Nile"});
}

}  // namespace ogive::tests
