#include "ogive/data/tables/number_format.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ctime>
#include <vector>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "ogive/data/records/time.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kLongestFormatCode = 255;

/// A section of a format, with text that stands for itself told from symbols.
struct Picture {
  std::string text;
  std::string symbols;  // As long as the text and in lower case, with a space for each literal byte.

  void add_literal(std::string_view literal) {
    text += literal;
    symbols.append(literal.size(), ' ');
  }
  void add_symbols(std::string_view some) {
    text += some;
    std::ranges::transform(some, std::back_inserter(symbols), scan::lower);
  }
};

/// For positive numbers, then perhaps for negative ones and for zero.
std::vector<Picture> pictures_of(std::string_view code) {
  std::vector<Picture> pictures(1);
  while (!code.empty()) {
    const char first = code.front();
    code.remove_prefix(1);
    if (first == '"' || first == '[') {
      const std::string_view inside = code.substr(0, code.find(first == '"' ? '"' : ']'));
      code.remove_prefix(std::min(inside.size() + 1, code.size()));
      if (first == '"') {
        pictures.back().add_literal(inside);
      } else if (inside.starts_with('$')) {  // A currency and its country: [$€-407].
        pictures.back().add_literal(inside.substr(1, inside.find('-') - 1));
      } else if (scan::is_any(inside, {"h", "hh", "m", "mm", "s", "ss"})) {
        pictures.back().add_symbols("[" + std::string(inside));
      }
    } else if (first == '\\' || first == '_' || first == '*') {  // The last two only pad.
      const std::string_view next = code.substr(0, 1);
      code.remove_prefix(next.size());
      const std::string_view rest = scan::take_while(code, [](char c) { return (c & 0xC0) == 0x80; });
      pictures.back().add_literal(first == '\\' ? fmt::format("{}{}", next, rest) : "");
    } else if (first == ';') {
      pictures.emplace_back();
    } else {
      pictures.back().add_symbols({&first, 1});
    }
  }
  return pictures;
}

std::string show_general(double number) { return fmt::format("{:.15g}", number); }

/// To the nearest second, with a half rounded up.
std::chrono::seconds seconds_in(double days) {
  return std::chrono::seconds(std::llround(std::chrono::duration<double>(SheetDays(days)).count()));
}

std::string show_date(const Picture& picture, double days, std::chrono::sys_days epoch) {
  using namespace std::chrono_literals;
  const std::chrono::seconds elapsed = seconds_in(days);
  const std::tm parts = fmt::gmtime((epoch + elapsed).time_since_epoch().count());
  const auto named = [&parts](char field) {
    return fmt::format(fmt::runtime(std::string("{:%") + field + '}'), parts);
  };
  const std::string_view symbols = picture.symbols;
  const bool half_days = symbols.find("am/pm") != scan::kNowhere;
  std::string text;
  for (std::size_t at = 0, run = 1; at < symbols.size(); at += run) {
    const char symbol = symbols[at];
    run = std::min(symbols.find_first_not_of(symbol, at), symbols.size()) - at;
    const auto figures = [run](Time value) { return fmt::format("{:0{}}", value, std::min<std::size_t>(run, 2)); };
    const std::size_t before = at == 0 ? scan::kNowhere : symbols.find_last_of("ymdhs", at - 1);
    const std::size_t after = symbols.find_first_of("ymdhs", at + run);
    const bool minutes =
        (before != scan::kNowhere && symbols[before] == 'h') || (after != scan::kNowhere && symbols[after] == 's');
    if (symbols.substr(at).starts_with("am/pm")) {
      text += parts.tm_hour < 12 ? "AM" : "PM";
      run = 5;
    } else if (at > 0 && symbols[at - 1] == '[') {
      text += figures(elapsed / (symbol == 'h' ? 1h : symbol == 'm' ? 1min : 1s));
    } else if (symbol == 'y') {
      text += named(run > 2 ? 'Y' : 'y');
    } else if (symbol == 'm') {
      text += run > 2 ? named(run == 3 ? 'b' : 'B') : figures(minutes ? parts.tm_min : parts.tm_mon + 1);
    } else if (symbol == 'd') {
      text += run > 2 ? named(run == 3 ? 'a' : 'A') : figures(parts.tm_mday);
    } else if (symbol == 'h' || symbol == 's') {
      text += figures(symbol == 's' ? parts.tm_sec : half_days ? (parts.tm_hour + 11) % 12 + 1 : parts.tm_hour);
    } else if (symbol != '[') {
      text += picture.text.substr(at, run);
    }
  }
  return text;
}

std::size_t places_in(std::string_view symbols) {
  return static_cast<std::size_t>(
      std::ranges::count_if(symbols, [](char c) { return c == '0' || c == '#' || c == '?'; }));
}

std::size_t zeros_in(std::string_view symbols) { return static_cast<std::size_t>(std::ranges::count(symbols, '0')); }

/// By symbols such as "#,##0.0#".
std::string show_decimal(std::string_view symbols, double number) {
  const std::string_view whole = symbols.substr(0, symbols.find('.'));
  const std::string_view decimals = symbols.substr(whole.size());
  const std::size_t places = std::min<std::size_t>(places_in(decimals), 30);
  const std::string rounded = fmt::format("{:.{}f}", number * (1 + 4e-16), places);  // Sheets round a half up.
  std::string before = rounded.substr(0, rounded.find('.'));
  std::string after = rounded.substr(before.size());
  while (after.size() > zeros_in(decimals) + 1 && after.back() == '0') {
    after.pop_back();
  }
  before.insert(0, zeros_in(whole) - std::min(zeros_in(whole), before.size()), '0');
  for (std::size_t end = before.size(); whole.find(',') != scan::kNowhere && end > 3;) {
    before.insert(end -= 3, 1, ',');
  }
  return after == "." ? before : before + after;
}

/// By symbols such as "0.00e+00". Several whole places, as in "##0.0e+0", make the exponent a multiple of them.
std::string show_scientific(std::string_view symbols, double number) {
  const std::string_view mantissa = symbols.substr(0, symbols.find('e'));
  const std::string_view power = symbols.substr(mantissa.size());
  const auto step = static_cast<double>(std::max<std::size_t>(places_in(mantissa.substr(0, mantissa.find('.'))), 1));
  double exponent = number == 0.0 ? 0.0 : step * std::floor(std::log10(number) / step);
  const double scaled = number / std::pow(10.0, exponent);
  const bool carries = show_decimal(mantissa, scaled) == show_decimal(mantissa, std::pow(10.0, step));
  exponent += carries ? step : 0.0;
  return fmt::format("{}E{}{:0{}.0f}", show_decimal(mantissa, carries ? 1.0 : scaled),
                     exponent < 0              ? "-"
                     : power.starts_with("e+") ? "+"
                                               : "",
                     std::abs(exponent), std::max<std::size_t>(zeros_in(power), 1));
}

/// By symbols such as "# ??/??" or "?/8".
std::string show_fraction(std::string_view symbols, double number) {
  const std::size_t bar = symbols.find('/');
  const std::string below(symbols.substr(bar + 1, 3));
  int fixed = 0;
  std::from_chars(below.data(), below.data() + below.size(), fixed);
  const int largest = fixed > 0 ? fixed : static_cast<int>(std::lround(std::pow(10.0, places_in(below)))) - 1;
  const auto miss = [number](int parts) { return std::abs(number - std::round(number * parts) / parts); };
  int denominator = std::max(fixed, 1);
  for (int parts = denominator; parts <= largest; ++parts) {
    denominator = miss(parts) < miss(denominator) - 1e-12 ? parts : denominator;
  }
  const double numerator = std::round(number * denominator);
  if (symbols.substr(0, bar).find(' ') == scan::kNowhere) {
    return fmt::format("{:.0f}/{}", numerator, denominator);
  }
  const double whole = std::floor(numerator / denominator);
  const double rest = numerator - whole * denominator;
  return rest == 0.0 ? show_general(whole)
                     : fmt::format("{}{:.0f}/{}", whole == 0.0 ? "" : show_general(whole) + " ", rest, denominator);
}

/// Digits dealt from the right into the places of symbols such as "000-0000".
std::string show_digit_groups(std::string text, std::string_view symbols, double number) {
  std::string digits = fmt::format("{:0{}.0f}", number, std::max<std::size_t>(zeros_in(symbols), 1));
  for (std::size_t at = symbols.size(); at-- > 0;) {
    if (places_in(symbols.substr(at, 1)) == 1) {
      const std::size_t count = std::min<std::size_t>(digits.size(), 1);
      text.replace(at, 1, digits.substr(digits.size() - count));
      digits.resize(digits.size() - count);
    }
  }
  return digits + text;
}

std::string show_figure(const Picture& picture, double number) {
  const std::string_view all = picture.symbols;
  if (const std::size_t general = all.find("general"); general != scan::kNowhere) {
    return std::string(picture.text).replace(general, 7, show_general(number));
  }
  const std::size_t first = all.find_first_of("0#?.");
  if (places_in(all) == 0) {
    return trim(picture.text).empty() || all.find('@') != scan::kNowhere ? show_general(number) : picture.text;
  }
  const std::size_t last = all.find_last_of("0123456789#?") + 1;
  const std::size_t end = std::min(all.find_first_not_of(',', last), all.size());  // Each comma divides by 1,000.
  const std::string_view symbols = all.substr(first, last - first);
  const auto has = [symbols](std::string_view some) { return symbols.find_first_of(some) != scan::kNowhere; };
  number *= (all.find('%') == scan::kNowhere ? 1.0 : 100.0) / std::pow(1000.0, end - last);
  return picture.text.substr(0, first) +
         (has("/")                  ? show_fraction(symbols, number)
          : has("e")                ? show_scientific(symbols, number)
          : has(" -)") && !has(".") ? show_digit_groups(picture.text.substr(first, last - first), symbols, number)
                                    : show_decimal(symbols, number)) +
         picture.text.substr(end);
}

}  // namespace

NumberFormat::NumberFormat(std::string_view code) : code_(code.size() > kLongestFormatCode ? "" : code) {
  const std::string symbols = pictures_of(code_).front().symbols;
  date_ = symbols.find_first_of("dyhs") != scan::kNowhere || symbols.find("mmm") != scan::kNowhere;
  percent_ = symbols.find('%') != scan::kNowhere;
  digits_ = zeros_in(code_) == code_.size() ? std::min<std::size_t>(code_.size(), 20) : 0;
}

NumberFormat NumberFormat::built_in(unsigned id) {
  static constexpr std::array<std::string_view, 23> kFirst{
      "",          "0",      "0.00",       "#,##0",         "#,##0.00", "$#,##0",   "$#,##0",         "$#,##0.00",
      "$#,##0.00", "0%",     "0.00%",      "0.00E+00",      "# ?/?",    "# ?\?/??", "yyyy-mm-dd",     "d-mmm-yy",
      "d-mmm",     "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM", "h:mm",     "h:mm:ss",  "yyyy-mm-dd h:mm"};
  static constexpr std::array<std::string_view, 12> kFrom37{"#,##0;(#,##0)",
                                                            "#,##0;(#,##0)",
                                                            "#,##0.00;(#,##0.00)",
                                                            "#,##0.00;(#,##0.00)",
                                                            "#,##0",
                                                            "#,##0",
                                                            "#,##0.00",
                                                            "#,##0.00",
                                                            "mm:ss",
                                                            "[h]:mm:ss",
                                                            "mm:ss",
                                                            "##0.0E+0"};
  const bool asian_date = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return NumberFormat(id < kFirst.size()     ? kFirst.at(id)
                      : asian_date           ? "yyyy-mm-dd"
                      : id >= 37 && id <= 48 ? kFrom37.at(id - 37)
                                             : "");
}

std::string NumberFormat::value(double number, std::chrono::sys_days epoch) const {
  if (is_date(number)) {
    const std::chrono::hh_mm_ss clock(seconds_in(number));
    return number < 1.0
               ? fmt::format("{}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(), clock.seconds().count())
               : format_time((epoch + clock.to_duration()).time_since_epoch().count());
  }
  if (percent_) {
    return fmt::format("{:.12g}%", 100 * number);
  }
  return fmt::format("{:0>{}}", fmt::format("{}", number), number >= 0 ? digits_ : 0);
}

std::string NumberFormat::shown(double number, std::chrono::sys_days epoch) const {
  const std::vector<Picture> pictures = pictures_of(code_);
  if (is_date(number)) {
    return std::string(trim(show_date(pictures.front(), number, epoch)));
  }
  const bool has_conditions = scan::contains(code_, "[<") || scan::contains(code_, "[>") || scan::contains(code_, "[=");
  if (date_ || has_conditions) {
    return show_general(number);
  }
  const bool signs_itself = number < 0 && pictures.size() > 1 && places_in(pictures[1].symbols) > 0;
  const std::string text(trim(show_figure(pictures[signs_itself ? 1 : 0], std::abs(number))));
  // A section that differs only in being red would lose the sign.
  const bool has_sign = signs_itself && pictures[1].text != pictures[0].text;
  return number < 0 && !has_sign ? "-" + text : text;
}

}  // namespace ogive::data
