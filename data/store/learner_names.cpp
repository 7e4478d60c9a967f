#include "ogive/data/store/learner_names.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include <nlohmann/json.hpp>
#include <sqlite3.h>

#include "ogive/data/store/query.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/unicode.hpp"

namespace ogive::data {
namespace {

/// Unicode's property White_Space.
bool spaces_words(std::int32_t code) {
  constexpr std::array kOthers{0x20, 0x85, 0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000};
  return (code >= '\t' && code <= '\r') || (code >= 0x2000 && code <= 0x200a) || std::ranges::count(kOthers, code) > 0;
}

/// What comes along when a name is copied from a page. Joiners are not among them, as some scripts spell with them.
bool is_invisible_padding(std::int32_t code) {
  constexpr std::array kCodes{0xad, 0x200b, 0x200e, 0x200f, 0x2060, 0xfeff};
  return std::ranges::count(kCodes, code) > 0;
}

std::string words_as_json(std::string_view name) {
  return nlohmann::json(words_of_name(name)).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <std::string (*Function)(std::string_view)>
void call_on_name(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(*arguments));
  const std::string result = Function({text, static_cast<std::size_t>(sqlite3_value_bytes(*arguments))});
  sqlite3_result_text(context, result.data(), static_cast<int>(result.size()), SQLITE_TRANSIENT);
}

}  // namespace

std::string tidy_name(std::string_view name) {
  std::string tidy;
  bool after_space = false;
  while (!name.empty()) {
    const Character character = first_character(name);
    if (spaces_words(character.code)) {
      after_space = !tidy.empty();
    } else if (!is_invisible_padding(character.code)) {
      tidy.append(after_space ? " " : "").append(name.substr(0, character.bytes));
      after_space = false;
    }
    name.remove_prefix(character.bytes);
  }
  return composed(tidy);
}

std::string key_of_name(std::string_view name) { return tidy_name(in_form(tidy_name(name), UnicodeForm::compatible)); }

std::vector<std::string> words_of_name(std::string_view name) {
  std::string plain = in_form(tidy_name(name), UnicodeForm::unaccented);
  for (char& byte : plain) {
    byte = scan::lower(byte);
    if (scan::is_ascii(byte) && !scan::is_digit(byte) && (byte < 'a' || byte > 'z')) {
      byte = ' ';
    }
  }
  std::vector<std::string> words = split(plain, ' ');
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

bool has_line_break(std::string_view name) {
  constexpr std::array<std::string_view, 7> kBreaks{"\n", "\r", "\v", "\f", "\xc2\x85", "\u2028", "\u2029"};
  return std::ranges::any_of(kBreaks, [&](std::string_view one) { return name.find(one) != std::string_view::npos; });
}

void define_name_functions(Database& database) {
  SQLite::Database& sqlite = database.connection().sqlite;
  sqlite.createFunction("key_of_name", 1, true, nullptr, call_on_name<key_of_name>);
  sqlite.createFunction("words_of_name", 1, true, nullptr, call_on_name<words_as_json>);
}

}  // namespace ogive::data
