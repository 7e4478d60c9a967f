#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/json/json_parts.hpp"
#include "ogive/data/banks/parts/plain_shapes.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

std::string written_text(const Text& text) {
  return text.format == TextFormat::plain
             ? json_quoted(text.source)
             : fmt::format(R"({{"text": {}, "format": "markdown"}})", json_quoted(text.source));
}

std::string written_list(const std::vector<std::string>& values) { return "[" + join(values, ", ") + "]"; }
std::string written_object(const std::vector<std::string>& members) { return "{" + join(members, ", ") + "}"; }

/// A number goes in quotes unless JSON would give back the same digits.
std::string written_answer(const Part& part, const Accepted& accepted) {
  if (part.kind == PartKind::pick) {
    return json_quoted(part.choices.at(static_cast<std::size_t>(accepted.answer.front() - 'A')).source);
  }
  const std::optional<double> number = part.kind == PartKind::number ? parse_number(accepted.answer) : std::nullopt;
  return number && fmt::to_string(*number) == accepted.answer && accepted.answer != "-0" ? accepted.answer
                                                                                         : json_quoted(accepted.answer);
}

std::string written_accepted(const Part& part, const Accepted& accepted) {
  std::vector<std::string> members{"\"answer\": " + written_answer(part, accepted)};
  if (accepted.tolerance > 0) {
    members.push_back(fmt::format("\"tolerance\": {}", accepted.tolerance));
  }
  if (accepted.wildcard) {
    members.emplace_back("\"wildcard\": true");
  }
  if (std::ranges::count(part.accepted, 1, &Accepted::score) != std::ssize(part.accepted)) {
    members.push_back(fmt::format("\"score\": {}", accepted.score));
  }
  if (accepted.by_owner) {
    members.emplace_back("\"by_owner\": true");
  }
  return members.size() == 1 ? written_answer(part, accepted) : written_object(members);
}

std::vector<std::string> members_of_part(const Part& part) {
  std::vector<std::string> members;
  if (!part.prompt.empty()) {
    members.push_back("\"prompt\": " + written_text(part.prompt));
  }
  if (part.kind == PartKind::pick) {
    members.push_back("\"choices\": " + written_list(vector_of(part.choices, written_text)));
  }
  const Accepted& first = part.accepted.at(0);
  if (part.kind != PartKind::text && part.accepted.size() == 1 && first.score == 1 && !first.by_owner) {
    members.push_back("\"answer\": " + written_answer(part, first));
    if (part.kind == PartKind::number) {
      members.push_back(fmt::format("\"tolerance\": {}", first.tolerance));
    }
  } else {
    members.push_back("\"answer\": " + written_list(vector_of(part.accepted, [&](const Accepted& accepted) {
                        return written_accepted(part, accepted);
                      })));
  }
  if (part.match_case) {
    members.emplace_back("\"match_case\": true");
  }
  return members;
}

/// Whether the choices stand as a reader puts them: the right ones in their order, and then the others.
bool has_choices_in_order(const Item& item, const PlainPicks& picks) {
  std::vector<Text> choices;
  for (const Text& right : picks.right) {
    if (std::ranges::count(choices, right) == 0) {
      choices.push_back(right);
    }
  }
  choices.insert(choices.end(), picks.others.begin(), picks.others.end());
  return choices == item.parts[0].choices;
}

bool are_statements(const Item& item) {
  return item.kind == QuestionKind::blanks && plain_picks(item) &&
         item.parts[0].choices == std::vector<Text>{{"Yes"}, {"No"}} &&
         std::ranges::none_of(item.parts, &Text::empty, &Part::prompt);
}

std::string written_pairs(const Item& item, const std::vector<std::string>& rights) {
  std::vector<std::string> pairs = rights;
  for (std::size_t place = 0; place < pairs.size(); ++place) {
    pairs[place] = written_list({written_text(item.parts[place].prompt), rights[place]});
  }
  return written_list(pairs);
}

}  // namespace

std::string_view written_type(const Item& item) { return are_statements(item) ? "statements" : name_of(item.kind); }

std::vector<std::string> json_members_of_parts(const Item& item) {
  const std::optional<PlainPicks> picks = plain_picks(item);
  const bool has_prompts = !std::ranges::all_of(item.parts, &Text::empty, &Part::prompt);
  if (are_statements(item)) {
    const auto truth = [](const Text& right) { return std::string(right.source == "Yes" ? "true" : "false"); };
    return {"\"statements\": " + written_pairs(item, vector_of(picks->right, truth))};
  }
  if (picks && has_choices_in_order(item, *picks) &&
      item.kind == (has_prompts ? QuestionKind::matching : QuestionKind::ordering)) {
    const std::vector<std::string> rights = vector_of(picks->right, written_text);
    std::vector<std::string> members{has_prompts ? "\"pairs\": " + written_pairs(item, rights)
                                                 : "\"order\": " + written_list(rights)};
    if (!picks->others.empty()) {
      members.push_back("\"distractors\": " + written_list(vector_of(picks->others, written_text)));
    }
    return members;
  }
  if ((item.kind == QuestionKind::number || item.kind == QuestionKind::text) && !has_prompts) {
    return members_of_part(item.parts[0]);
  }
  const std::vector<std::string> parts = vector_of(item.parts, [](const Part& part) {
    std::vector<std::string> members = members_of_part(part);
    if (part.kind == PartKind::number) {
      members.insert(members.begin(), R"("type": "number")");
    }
    return written_object(members);
  });
  return {fmt::format("\"{}\": {}", item.kind == QuestionKind::blanks ? "blanks" : "parts", written_list(parts))};
}

std::string write_json_parts(const Item& item) { return written_object(json_members_of_parts(item)); }

}  // namespace ogive::data
