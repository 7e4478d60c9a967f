#include "ogive/data/tables/dates.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr Time kSecondsPerDay = 86'400;
constexpr std::size_t kLongestDate = 100;
constexpr Time kLastTime = 253'402'300'799;  // The end of 9999.

constexpr std::array<std::string_view, 12> kMonthNames{
    "january jan januar janner janvier janv enero ene janeiro gennaio gen januari",
    "february feb februar fevrier fevr fev febrero fevereiro febbraio februari",
    "march mar marz mrz mars marzo marco maart mrt",
    "april apr avril avr abril abr aprile",
    "may mai mayo maio maggio mag mei",
    "june jun juni juin junio junho giugno giu",
    "july jul juli juillet juil julio julho luglio lug",
    "august aug aout agosto ago augustus",
    "september sep sept septembre septiembre setembro set settembre",
    "october oct oktober okt octobre octubre outubro out ottobre ott",
    "november nov novembre noviembre novembro",
    "december dec dezember dez decembre diciembre dic dezembro dicembre"};

struct NamedZone {
  std::string_view names;
  int minutes_east;
};
constexpr std::array<NamedZone, 21> kNamedZones{{{"hst", -600},
                                                 {"akst", -540},
                                                 {"pst akdt", -480},
                                                 {"pdt mst", -420},
                                                 {"mdt cst", -360},
                                                 {"cdt est", -300},
                                                 {"edt", -240},
                                                 {"brt art", -180},
                                                 {"utc gmt ut wet", 0},
                                                 {"cet mez bst west wat", 60},
                                                 {"cest mesz eet sast cat", 120},
                                                 {"eest msk eat", 180},
                                                 {"pkt", 300},
                                                 {"wib ict", 420},
                                                 {"sgt hkt awst", 480},
                                                 {"jst kst", 540},
                                                 {"acst", 570},
                                                 {"aest", 600},
                                                 {"aedt", 660},
                                                 {"nzst", 720},
                                                 {"nzdt", 780}}};

/// Of a word after the time of day: "IST", "Asia/Kolkata", "Pacific Time".
bool looks_like_zone(std::string_view word) {
  return (word.size() >= 2 && word.size() <= 5 && word.ends_with('t') && !is_among(word, "at sat")) ||
         is_among(word,
                  "wita africa america asia atlantic australia europe indian pacific eastern central mountain standard "
                  "daylight");
}

bool is_date_digit(char c) { return c >= '0' && c <= '9'; }
bool is_date_letter(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }

std::optional<Time> time_of(int year, int month, int day, Time seconds) {
  if (year < 1900 || year > 9999 || month > 12 || day > 31) {
    return std::nullopt;
  }
  const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month(static_cast<unsigned>(month)),
                                         std::chrono::day(static_cast<unsigned>(day))};
  return date.ok() ? std::optional(std::chrono::sys_days(date).time_since_epoch().count() * kSecondsPerDay + seconds)
                   : std::nullopt;
}

/// The short way for what programs write, "2026-04-18T09:30:00" with or without "Z".
std::optional<Time> parse_iso_utc(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00T00:00:00";
  const auto fits = [](char c, char shape) {
    return shape == '0' ? is_date_digit(c) : c == shape || (shape == 'T' && c == ' ');
  };
  if (!std::ranges::equal(text.substr(0, text.size() - (text.ends_with('Z') ? 1 : 0)), kShape, fits)) {
    return std::nullopt;
  }
  const auto two = [&](std::size_t at) { return 10 * (text[at] - '0') + text[at + 1] - '0'; };
  if (two(11) > 23 || two(14) > 59 || two(17) > 59) {
    return std::nullopt;
  }
  return time_of(100 * two(0) + two(2), two(5), two(8), 3600 * two(11) + 60 * two(14) + two(17));
}

/// Takes folded text apart from left to right. Words that it does not know, such as weekdays, are passed over.
class DateParser {
 public:
  explicit DateParser(std::string_view text) : rest_(text) {
    while (!rest_.empty() && valid_) {
      if (is_date_digit(rest_[0])) {
        read_figure_or_clock();
      } else if (is_date_letter(rest_[0])) {
        read_word();
      } else if (clock_ && figures_.size() >= 2 && (rest_[0] == '+' || rest_[0] == '-')) {
        read_offset();
      } else {
        rest_.remove_prefix(1);
      }
    }
  }

  [[nodiscard]] std::optional<Time> time(DateOrder order) const {
    if (!valid_ || !unknown_zone().empty() || figures_.size() != (month_ == 0 ? 3U : 2U)) {
      return std::nullopt;
    }
    const Time seconds = clock_.value_or(0) - Time{60} * minutes_east_;
    if (figures_.front() > 31) {
      return time_of(figures_.front(), month_ == 0 ? figures_[1] : month_, figures_.back(), seconds);
    }
    const int year = figures_.back() + (figures_.back() < 70 ? 2000 : figures_.back() < 100 ? 1900 : 0);
    if (month_ != 0) {
      return time_of(year, month_, figures_[0], seconds);
    }
    return order == DateOrder::day_first || dotted_ ? time_of(year, figures_[1], figures_[0], seconds)
                                                    : time_of(year, figures_[0], figures_[1], seconds);
  }

  /// A zone that is named, and neither known nor given by its offset too.
  [[nodiscard]] std::string_view unknown_zone() const {
    return has_offset_ || !known_zone_.empty() ? std::string_view() : strange_zone_;
  }
  /// CST is also China's.
  [[nodiscard]] bool assumes_america() const { return !has_offset_ && known_zone_ == "cst"; }

 private:
  int read_digits() {
    int value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    valid_ = valid_ && error == std::errc() && value >= 0 && value <= 9999;
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return valid_ ? value : 0;
  }

  /// Steps over the mark if a digit follows it.
  bool skip(char mark) {
    const bool found = rest_.size() > 1 && rest_[0] == mark && is_date_digit(rest_[1]);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  void read_figure_or_clock() {
    const int figure = read_digits();
    if (!skip(':') && !skip('h')) {
      figures_.push_back(figure);
      dotted_ = dotted_ || (figures_.size() == 1 && rest_.starts_with('.'));
      return;
    }
    const int minute = read_digits();
    const int second = skip(':') ? read_digits() : 0;
    if (skip('.') || skip(',')) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of("0123456789"), rest_.size()));
    }
    valid_ = valid_ && !clock_ && figure <= 24 && minute < 60 && second <= 60;
    clock_ = 3600 * figure + 60 * minute + second;
  }

  void read_offset() {
    const int sign = rest_[0] == '-' ? -1 : 1;
    rest_.remove_prefix(1);
    const std::size_t before = rest_.size();
    const int figure = read_digits();
    const bool compact = before - rest_.size() > 2;
    minutes_east_ =
        sign * (compact ? 60 * (figure / 100) + figure % 100 : 60 * figure + (skip(':') ? read_digits() : 0));
    has_offset_ = true;
    valid_ = valid_ && std::abs(minutes_east_) <= 15 * 60;
  }

  void read_word() {
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_date_letter) - rest_.begin());
    const std::string word = keyword_of(rest_.substr(0, length));
    rest_.remove_prefix(length);
    if (clock_ && is_among(word, "am pm a p") && (word.size() == 2 || trim(rest_).starts_with('.'))) {
      clock_ = *clock_ % (kSecondsPerDay / 2) + (word[0] == 'p' ? kSecondsPerDay / 2 : 0);
    }
    for (std::size_t month = 0; month < kMonthNames.size() && word.size() > 2; ++month) {
      if (is_among(word, kMonthNames.at(month))) {
        month_ = static_cast<int>(month) + 1;
        return;
      }
    }
    for (const NamedZone& zone : kNamedZones) {
      if (!has_offset_ && is_among(word, zone.names)) {
        minutes_east_ = zone.minutes_east;
        known_zone_ = word;
      }
    }
    if (clock_ && looks_like_zone(word)) {
      strange_zone_ = word;
    }
  }

  std::string_view rest_;
  std::vector<int> figures_;
  int month_ = 0;  // If it was named.
  bool dotted_ = false;
  std::optional<Time> clock_;
  int minutes_east_ = 0;
  bool has_offset_ = false;
  std::string known_zone_;
  std::string strange_zone_;
  bool valid_ = true;
};

}  // namespace

std::optional<Time> parse_time(std::string_view text, DateOrder order) {
  if (const std::optional<Time> time = parse_iso_utc(text); time || text.size() > kLongestDate) {
    return time;
  }
  return DateParser(fold(text)).time(order);
}

std::optional<Time> TimeColumn::read(const Row& row) {
  const std::optional<Time> time = try_read(row);
  if (!time && names_unknown_zone_) {
    table_.reject(row, column_,
                  "in a time zone that is known and has one meaning. Write its offset instead, such as +05:30");
  }
  if (!time && !is_missing(row[column_])) {
    table_.reject(row, column_,
                  !order_                           ? "a date such as 2026-04-18 09:30"
                  : *order_ == DateOrder::day_first ? "a date with the day first, like the others"
                                                    : "a date with the month first, like the others");
  }
  return time;
}

std::optional<Time> TimeColumn::try_read(const Row& row) {
  const std::string_view text = row[column_];
  if (text == last_text_) {
    return last_time_;
  }
  last_text_ = text;
  names_unknown_zone_ = false;
  if (last_time_ = parse_iso_utc(text); last_time_) {
    return last_time_;
  }
  if (const std::optional<double> number = parse_number(text)) {
    return last_time_ = from_number(row, *number);
  }
  const std::string folded = text.size() > kLongestDate ? "" : fold(text);
  const DateParser date(folded);
  names_unknown_zone_ = !date.unknown_zone().empty();
  if ((names_unknown_zone_ || date.assumes_america()) && !std::exchange(warned_of_zone_, true)) {
    table_.reading().problems.warn(
        table_.place(row),
        fmt::format("the time zone in {} {}. Write its offset instead, such as +08:00.", in_quotes(text),
                    names_unknown_zone_ ? "is unknown or has several meanings, so such times are not kept"
                                        : "was taken for North America's, -06:00, and not China's"));
  }
  last_time_ = date.time(order_.value_or(DateOrder::day_first));
  if (!order_ && last_time_ != date.time(DateOrder::month_first)) {
    order_ = infer_order(row);
    last_time_ = date.time(*order_);
  }
  return last_time_;
}

std::optional<Time> TimeColumn::from_number(const Row& row, double number) {
  constexpr double kUnixDay = 25'569;  // A spreadsheet's number for 1970-01-01.
  if (!day_numbers_) {
    day_numbers_ = number > kUnixDay && number < 80'000;
    if (!*day_numbers_ && number < 1e7) {
      table_.reading().problems.warn(
          table_.place(row), fmt::format("{} was read as seconds since 1970. If the column holds the time taken to "
                                         "answer, head it \"seconds\".",
                                         in_quotes(row[column_])));
    }
  }
  if (number > 19'700'000 && number < 21'000'000) {
    const int figures = static_cast<int>(number);
    if (const std::optional<Time> time = time_of(figures / 10'000, figures / 100 % 100, figures % 100, 0)) {
      return time;
    }
  }
  double seconds = *day_numbers_ ? std::round((number - kUnixDay) * kSecondsPerDay) : number;
  for (int step = 0; step < 3 && seconds >= 1e11; ++step) {
    seconds /= 1000;  // Milliseconds, microseconds, nanoseconds.
  }
  return seconds >= 0 && seconds <= kLastTime ? std::optional(static_cast<Time>(seconds)) : std::nullopt;
}

DateOrder TimeColumn::infer_order(const Row& unsettled) const {
  RowScanner scanner = table_.scan();
  while (const Row* row = scanner.next()) {
    const bool day_first = parse_time((*row)[column_], DateOrder::day_first).has_value();
    if (day_first != parse_time((*row)[column_], DateOrder::month_first).has_value()) {
      return day_first ? DateOrder::day_first : DateOrder::month_first;
    }
  }
  throw Error::invalid(table_.place(unsettled),
                       fmt::format("the date {} may have the day or the month first, and no other date settles it.",
                                   in_quotes(unsettled[column_])))
      .with(Remedy::name_date_order);
}

}  // namespace ogive::data
