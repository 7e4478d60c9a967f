#include "ogive/data/tables/dates.hpp"

#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <ctime>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/number_format.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

namespace chrono = std::chrono;
using namespace std::chrono_literals;

constexpr std::size_t kLongestDate = 100;
constexpr chrono::sys_seconds kLastTime = chrono::sys_days(10'000y / 1 / 1) - 1s;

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
  chrono::minutes east;
};
/// The tz database cannot stand in for this: it gives CST, BST and others several meanings, and lacks SGT, BRT and MEZ.
constexpr std::array<NamedZone, 21> kNamedZones{{
    {"hst", -10h},
    {"akst", -9h},
    {"pst akdt", -8h},
    {"pdt mst", -7h},
    {"mdt cst", -6h},
    {"cdt est", -5h},
    {"edt", -4h},
    {"brt art", -3h},
    {"utc gmt ut wet", 0h},
    {"cet mez bst west wat", 1h},
    {"cest mesz eet sast cat", 2h},
    {"eest msk eat", 3h},
    {"pkt", 5h},
    {"wib ict", 7h},
    {"sgt hkt awst", 8h},
    {"jst kst", 9h},
    {"acst", 9h + 30min},
    {"aest", 10h},
    {"aedt", 11h},
    {"nzst", 12h},
    {"nzdt", 13h},
}};

/// Of a word after the time of day: "IST", "Asia/Kolkata", "Pacific Time".
bool looks_like_zone(std::string_view word) {
  return (word.size() >= 2 && word.size() <= 5 && word.ends_with('t') && !is_among(word, "at sat")) ||
         is_among(word,
                  "wita africa america asia atlantic australia europe indian pacific eastern central mountain standard "
                  "daylight");
}

bool is_date_letter(char c) { return scan::is_lower(c) || !scan::is_ascii(c); }

std::optional<Time> time_of(int year, int month, int day, chrono::seconds since_midnight) {
  if (year < 1900 || year > 9999 || month > 12 || day > 31) {  // The calendar's types would wrap around.
    return std::nullopt;
  }
  const chrono::year_month_day date = chrono::year(year) / month / day;
  return date.ok() ? std::optional((chrono::sys_days(date) + since_midnight).time_since_epoch().count()) : std::nullopt;
}

/// The short way for what programs write, "2026-04-18T09:30:00" with or without "Z".
std::optional<Time> parse_iso_utc(const std::string& text) {
  std::tm parts{};
  const char* rest = strptime(text.c_str(), text.find('T') == scan::kNowhere ? "%F %T" : "%FT%T", &parts);
  if (rest == nullptr || !scan::is_any(rest, {"", "Z"}) || parts.tm_sec > 59) {
    return std::nullopt;
  }
  return time_of(1900 + parts.tm_year, 1 + parts.tm_mon, parts.tm_mday,
                 parts.tm_hour * 1h + parts.tm_min * 1min + parts.tm_sec * 1s);
}

/// Takes folded text apart from left to right. Words that it does not know, such as weekdays, are passed over.
class DateParser {
 public:
  explicit DateParser(std::string_view text) : rest_(text) {
    while (!rest_.empty() && valid_) {
      if (scan::is_digit(rest_[0])) {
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
    const chrono::seconds seconds = clock_.value_or(0s) - east_;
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
    const bool found = rest_.size() > 1 && rest_[0] == mark && scan::is_digit(rest_[1]);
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
      scan::take_while(rest_, scan::is_digit);
    }
    valid_ = valid_ && !clock_ && figure <= 24 && minute < 60 && second <= 60;
    clock_ = figure * 1h + minute * 1min + second * 1s;
  }

  void read_offset() {
    const int sign = rest_[0] == '-' ? -1 : 1;
    rest_.remove_prefix(1);
    const std::size_t before = rest_.size();
    const int figure = read_digits();
    const bool compact = before - rest_.size() > 2;
    east_ = sign *
            (compact ? figure / 100 * 1h + figure % 100 * 1min : figure * 1h + (skip(':') ? read_digits() : 0) * 1min);
    has_offset_ = true;
    valid_ = valid_ && chrono::abs(east_) <= 15h;
  }

  void read_word() {
    const std::string word = keyword_of(scan::take_while(rest_, is_date_letter));
    if (clock_ && is_among(word, "am pm a p") && (word.size() == 2 || trim(rest_).starts_with('.'))) {
      clock_ = *clock_ % 12h + (word[0] == 'p' ? 12h : 0h);
    }
    for (std::size_t month = 0; month < kMonthNames.size() && word.size() > 2; ++month) {
      if (is_among(word, kMonthNames.at(month))) {
        month_ = static_cast<int>(month) + 1;
        return;
      }
    }
    for (const NamedZone& zone : kNamedZones) {
      if (!has_offset_ && is_among(word, zone.names)) {
        east_ = zone.east;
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
  std::optional<chrono::seconds> clock_;
  chrono::minutes east_{};
  bool has_offset_ = false;
  std::string known_zone_;
  std::string strange_zone_;
  bool valid_ = true;
};

}  // namespace

std::optional<Time> parse_time(std::string_view text, DateOrder order) {
  if (const std::optional<Time> time = parse_iso_utc(std::string(text)); time || text.size() > kLongestDate) {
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
  if (last_time_ = parse_iso_utc(last_text_); last_time_) {
    return last_time_;
  }
  if (const std::optional<double> number = parse_number(text)) {
    return last_time_ = from_number(row, *number);
  }
  const std::string folded = text.size() > kLongestDate ? "" : fold(text);
  const DateParser date(folded);
  names_unknown_zone_ = !date.unknown_zone().empty();
  if ((names_unknown_zone_ || date.assumes_america()) && !std::exchange(warned_of_zone_, true)) {
    table_.warn(row, fmt::format("the time zone in {} {}. Write its offset instead, such as +08:00.", in_quotes(text),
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
  const chrono::duration<double> as_day_number = kSheetEpoch.time_since_epoch() + SheetDays(number);
  // A large number is never a day, so a column that was joined from two exports may hold both kinds.
  const bool is_small = number < 1e7;
  if (is_small && !day_numbers_) {
    day_numbers_ = as_day_number > 0s && number < 80'000;
    if (!*day_numbers_) {
      table_.warn(row, fmt::format("{} was read as seconds since 1970. If the column holds the time taken to "
                                   "answer, head it \"seconds\".",
                                   in_quotes(row[column_])));
    }
  }
  if (number > 19'700'000 && number < 21'000'000) {
    const int figures = static_cast<int>(number);
    if (const std::optional<Time> time = time_of(figures / 10'000, figures / 100 % 100, figures % 100, 0s)) {
      return time;
    }
  }
  double seconds = is_small && day_numbers_.value_or(false) ? std::round(as_day_number.count()) : number;
  for (int step = 0; step < 3 && !is_small && seconds >= 1e11; ++step) {
    seconds /= 1000;  // Milliseconds, microseconds, nanoseconds.
  }
  return seconds >= 0 && seconds <= kLastTime.time_since_epoch().count() ? std::optional(static_cast<Time>(seconds))
                                                                         : std::nullopt;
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
