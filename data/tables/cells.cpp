#include "ogive/data/tables/cells.hpp"

#include <charconv>
#include <cmath>

#include "ogive/data/tables/header.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kLongestNumber = 64;
constexpr std::string_view kListMarks = ";|\\";

std::optional<double> parse_plain_number(std::string_view text) {
  double value = 0.0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc() && end == text.data() + text.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// "1,234,567" without its marks; empty unless they all stand before three digits.
std::string without_thousands_marks(std::string_view whole_part) {
  std::string digits;
  for (std::size_t at = 0; at < whole_part.size(); ++at) {
    if (std::string_view(".,' ").find(whole_part[at]) == std::string_view::npos) {
      digits += whole_part[at];
    } else if (at == 0 || (whole_part.size() - at) % 4 != 0) {
      return {};
    }
  }
  return digits;
}

/// With a leading "-" for each way to write a negative number, and no "+".
std::string with_plain_sign(const std::string& text) {
  for (const std::string_view dash : {"−", "–"}) {
    if (text.starts_with(dash)) {
      return "-" + text.substr(dash.size());
    }
  }
  if (text.starts_with('(') && text.ends_with(')')) {
    return "-" + text.substr(1, text.size() - 2);
  }
  if (text.ends_with('-')) {
    return "-" + text.substr(0, text.size() - 1);
  }
  return text.starts_with('+') ? text.substr(1) : text;
}

}  // namespace

bool is_missing(std::string_view cell) {
  if (cell.empty() || (cell[0] >= '0' && cell[0] <= 'M') || cell.size() > 4) {  // Most cells: digits and early letters.
    return cell.empty();
  }
  return is_among(fold(cell), "- -- – — . na n/a nan null #n/a #nv \\n");
}

std::optional<double> parse_number(std::string_view cell) {
  if (const std::optional<double> value = parse_plain_number(cell); value || cell.size() > kLongestNumber) {
    return value;
  }
  const std::string text = with_plain_sign(fold(cell));
  const std::size_t mark = text.find_last_of(".,");
  if (mark == std::string::npos || text.find(text[mark]) != mark) {
    return parse_plain_number(without_thousands_marks(text));
  }
  const std::string whole = without_thousands_marks(std::string_view(text).substr(0, mark));
  return whole.empty() && mark > 0 ? std::nullopt : parse_plain_number(whole + "." + text.substr(mark + 1));
}

std::optional<std::int64_t> parse_count(std::string_view cell, char decimal_mark) {
  const std::size_t mark = cell.find_first_of(".,");
  const bool thousands = mark >= 1 && mark <= 3 && cell.size() == mark + 4 && cell[0] != '0' &&
                         !(cell[mark] == decimal_mark && cell.ends_with("000"));
  const std::optional<double> value = thousands ? parse_number(without_thousands_marks(cell)) : parse_number(cell);
  if (!value || *value < 0.0 || *value > 1e9 || *value != std::floor(*value)) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*value);
}

std::optional<bool> parse_yes_no(std::string_view cell) {
  if (cell.size() == 1 && (cell[0] == '0' || cell[0] == '1')) {
    return cell[0] == '1';
  }
  if (const std::optional<double> number = parse_number(cell)) {
    return *number == 0.0 || *number == 1.0 ? std::optional(*number == 1.0) : std::nullopt;
  }
  const std::string word = keyword_of(cell);
  if (is_among(word,
               "true yes t y correct right pass passed ✓ ✔ ✅ wahr ja richtig bestanden vrai oui juste reussi "
               "verdadero si correcto correcta aprobado verdadeiro sim correto correta certo aprovado vero corretto "
               "waar goed geslaagd 对 正确 да верно")) {
    return true;
  }
  if (is_among(word,
               "false no f n incorrect wrong fail failed notpassed ✗ ✘ ❌ falsch nein nichtbestanden faux non echoue "
               "falso incorrecto incorrecta suspenso nao incorreto incorreta errado reprovado errato onwaar nee fout "
               "gezakt 错 错误 нет неверно")) {
    return false;
  }
  return std::nullopt;
}

std::optional<double> parse_duration(std::string_view cell) {
  if (const std::optional<double> seconds = parse_number(cell); seconds || cell.size() > kLongestNumber) {
    return seconds;
  }
  if (cell.find(':') != std::string_view::npos) {
    double seconds = 0.0;
    for (const std::string& part : split(cell, ':')) {
      seconds = 60.0 * seconds + parse_number(part).value_or(NAN);
    }
    return std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
  }
  const std::size_t unit_start = cell.find_last_of("0123456789") + 1;
  const std::string unit = keyword_of(cell.substr(unit_start));
  const double factor = is_among(unit, "s sec secs second seconds") ? 1.0
                        : is_among(unit, "min mins minute minutes") ? 60.0
                        : unit == "ms"                              ? 0.001
                                                                    : 0.0;
  const std::optional<double> number = parse_number(cell.substr(0, unit_start));
  return number && factor > 0.0 ? std::optional(*number * factor) : std::nullopt;
}

std::vector<std::string> split_list(std::string_view cell) {
  std::string marked;  // With a zero byte, which no text holds, between the parts.
  for (std::size_t at = 0; at < cell.size(); ++at) {
    const bool escape = cell[at] == '\\' && cell.substr(at + 1, 1).find_first_of(kListMarks) == 0;
    marked += escape ? cell[++at] : cell[at] == ';' || cell[at] == '|' ? '\0' : cell[at];
  }
  return split(marked, '\0');
}

std::string join_list(const std::vector<std::string>& parts) {
  std::string cell;
  for (const std::string& part : parts) {
    cell += cell.empty() ? "" : ";";
    for (const char c : part) {
      cell.append(kListMarks.find(c) == std::string_view::npos ? "" : "\\").push_back(c);
    }
  }
  return cell;
}

const std::string& FirstSpellings::of(std::string_view label) {
  return by_folded_.try_emplace(fold(label), composed(label)).first->second;
}

}  // namespace ogive::data
