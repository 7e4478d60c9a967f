#include <algorithm>
#include <random>

#include "ogive/data/text/scan.hpp"
#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {

TEST_CASE("the lines of banks in any order are read soundly or refused", "[banks][property]") {
  const std::string all = data::read_input_file("tests/fuzz/seeds/bank-lines.txt").bytes;
  const std::vector<data::scan::Line> lines = data::scan::split_lines(all, "lines");
  std::mt19937 random(7);
  std::size_t taken = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bank;
    std::size_t line = 0;
    for (std::size_t count = 1 + random() % 16; count > 0; --count) {
      line = (random() % 3 == 0 ? line + 1 : random()) % lines.size();  // Neighbours in the list belong together.
      bank.append(random() % 8 == 0 ? "A. x\nB. y" : lines[line].indented()).append(random() % 4 == 0 ? "\n\n" : "\n");
    }
    INFO(bank);
    data::Reading reading{.format = round % 2 == 0 ? "text" : "markdown", .problems = data::Problems(true)};
    try {
      const std::vector<data::ReadQuestion> questions = data::read_bank({"bank", bank}, reading).value();
      taken += questions.size();
      REQUIRE(std::ranges::all_of(questions, [](const data::ReadQuestion& question) {
        const data::Item& item = question.item;
        const bool has_key = item.options.size() >= 2 && !item.key.empty() && item.key.fits(item.options.size());
        return !item.text.empty() && has_key == item.parts.empty();
      }));
    } catch (const data::Error& refusal) {
      REQUIRE(std::string_view(refusal.what()).starts_with("bank"));
    }
  }
  CHECK(taken > 100);
}

}  // namespace ogive::tests
