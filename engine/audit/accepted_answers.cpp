#include "ogive/engine/audit/accepted_answers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"

namespace ogive::engine {
namespace {

data::Part& typed_part(data::Item& item, std::optional<int> number) {
  std::vector<int> typed;
  for (int place = 0; const data::Part& part : item.parts) {
    ++place;
    if (part.kind != data::PartKind::pick) {
      typed.push_back(place);
    }
  }
  if (typed.empty()) {
    throw data::Error::conflict(fmt::format(
        "nothing is typed in question \"{}\"; {}", item.id,
        item.options.empty() ? "to change what is right, import it from a corrected file" : "set its key instead"));
  }
  if (number ? std::ranges::count(typed, *number) == 0 : typed.size() > 1) {
    throw data::Error::invalid(
        fmt::format("say which typed part of question \"{}\" is meant: {}", item.id, fmt::join(typed, " or ")));
  }
  return item.parts[static_cast<std::size_t>(number.value_or(typed.front()) - 1)];
}

/// A point is a decimal point. Where a comma leaves two readings, as in "1,500", it is the one nearer in size to the
/// part's own answer.
std::string number_to_accept(const data::Part& part, std::string_view text) {
  const std::vector<double> numbers = data::numbers_meant(text);
  if (numbers.empty()) {
    throw data::Error::invalid(fmt::format("\"{}\" is not a number, and the question asks for one", text));
  }
  const std::vector<double> own = data::numbers_meant(part.accepted.empty() ? "" : part.accepted.front().answer);
  if (numbers.size() == 1 || own.empty() || text.find(',') == std::string_view::npos) {
    return fmt::to_string(numbers.front());
  }
  return fmt::to_string(std::ranges::min(numbers, {}, [&](double number) {
    return std::abs(std::log(std::abs(number / (own.front() == 0.0 ? 1.0 : own.front()))));
  }));
}

/// As it would be stored.
std::string answer_to_accept(const data::Part& part, std::string_view answer) {
  std::string tidy = data::comparable_answer(answer, true);
  if (tidy.empty() || tidy.size() > data::kLongestTypedAnswer) {
    throw data::Error::invalid(fmt::format("an answer must have 1 to {} bytes", data::kLongestTypedAnswer));
  }
  return part.kind == data::PartKind::number ? number_to_accept(part, tidy) : tidy;
}

auto accepted_by_owner(data::Part& part, const std::string& answer) {
  return std::ranges::find_if(part.accepted, [&](const data::Accepted& accepted) {
    return accepted.by_owner && data::comparable_answer(accepted.answer, part.match_case) ==
                                    data::comparable_answer(answer, part.match_case);
  });
}

}  // namespace

void add_accepted(data::Item& item, std::optional<int> part, std::string_view answer, double tolerance) {
  data::Part& edited = typed_part(item, part);
  if (tolerance > 0.0 && edited.kind != data::PartKind::number) {
    throw data::Error::invalid("only a number can have a tolerance");
  }
  const data::Accepted accepted{.answer = answer_to_accept(edited, answer),
                                .tolerance = tolerance,
                                .score = data::max_score(edited),
                                .by_owner = true};
  if (const auto earlier = accepted_by_owner(edited, accepted.answer); earlier != edited.accepted.end()) {
    earlier->tolerance = tolerance > 0.0 ? tolerance : earlier->tolerance;
    return;
  }
  if (tolerance > 0.0 || data::mark_part(edited, accepted.answer) < accepted.score) {
    edited.accepted.push_back(accepted);
  }
}

void remove_accepted(data::Item& item, std::optional<int> part, std::string_view answer) {
  data::Part& edited = typed_part(item, part);
  const std::string wanted = answer_to_accept(edited, answer);
  if (const auto found = accepted_by_owner(edited, wanted); found != edited.accepted.end()) {
    edited.accepted.erase(found);
    return;
  }
  for (const data::Accepted& accepted : edited.accepted) {
    if (accepted.score == data::max_score(edited) && data::matches(edited, accepted, wanted)) {
      throw data::Error::conflict(
          fmt::format("\"{}\" falls under the accepted answer \"{}\", {}", wanted, data::describe(accepted),
                      accepted.by_owner ? "so take that one back"
                                        : "which came with the question; correct your file and import it again"));
    }
  }
}

}  // namespace ogive::engine
