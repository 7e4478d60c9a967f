#include "ogive/data/results/name_table.hpp"

#include <iterator>

#include "ogive/data/text/strings.hpp"

namespace ogive::data {
std::uint32_t NameTable::number_of_long(std::string_view name) {
  const auto found = long_names_.find(name);
  return found == long_names_.end() ? add(name) : found->second;
}

std::uint32_t NameTable::add(std::string_view name) {
  std::string text = composed(name);
  if (text != name) {
    return number_of(text);
  }
  const auto number = static_cast<std::uint32_t>(names_.size());
  const std::string& kept = names_.emplace_back(std::move(text));
  if (const std::uint64_t word = as_word(kept); word != 0) {
    short_names_.emplace(word, number);
  } else {
    long_names_.emplace(kept, number);
  }
  return number;
}

std::vector<std::string> NameTable::release() {
  return {std::make_move_iterator(names_.begin()), std::make_move_iterator(names_.end())};
}

}  // namespace ogive::data
