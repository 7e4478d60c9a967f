#include "ogive/data/results/plain_rows.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "ogive/data/limits.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kWordBytes = sizeof(std::uint64_t);

std::uint64_t word_at(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, kWordBytes);
  return word;
}

/// Counts the leading bytes from '-' to DEL, eight at a time. Separators, quotes, blanks and line ends lie below.
std::size_t plain_length(const char* start) {
  constexpr std::uint64_t kEachByte = 0x0101010101010101U;
  std::size_t length = 0;
  for (; length < limits::kIdBytes; length += kWordBytes) {
    const std::uint64_t word = word_at(start + length);
    if (const std::uint64_t stops = ((word - '-' * kEachByte) | word) & (0x80U * kEachByte); stops != 0) {
      return length + static_cast<std::size_t>(std::countr_zero(stops)) / 8;
    }
  }
  return length;
}

/// Remembers the numbers of ids that fit in one word, so that most rows hash and compare no string.
class ShortIds {
 public:
  template <typename LookUp>
  std::uint32_t number_of(std::string_view id, const LookUp& look_up) {
    if (id.size() > kWordBytes) {
      return look_up(id);
    }
    const std::uint64_t word = word_at(id.data()) << (8 * (kWordBytes - id.size()));
    Entry& entry = entries_[((word ^ (word >> 32U)) * 0x9e3779b97f4a7c15U) >> (64U - kBits)];
    if (entry.word != word) {
      entry = {.word = word, .number = look_up(id)};
    }
    return entry.number;
  }

 private:
  static constexpr unsigned kBits = 14;
  struct Entry {
    std::uint64_t word = 0;
    std::uint32_t number = 0;
  };
  std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << kBits);
};

/// Returns where the next row starts, or null if this one is not three plain cells.
const char* split_plain_row(const char* at, char separator, std::array<std::string_view, 3>& cells) {
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::size_t length = plain_length(at);
    if (length == 0 || length > limits::kIdBytes || *at == '=') {
      return nullptr;
    }
    cells[column] = {at, length};
    at += length;
    const bool last = column + 1 == cells.size();
    at += last && *at == '\r' ? 1 : 0;
    if (*at++ != (last ? '\n' : separator)) {
      return nullptr;
    }
  }
  return at;
}

}  // namespace

RowScanner read_plain_rows(const Table& table, const PlainColumns& columns, LogBuilder& builder) {
  // The last rows are left to the scanner, so that no word is read past the text's end.
  constexpr auto kLongestLook = static_cast<std::ptrdiff_t>(3 * (limits::kIdBytes + 2 * kWordBytes));
  RowScanner whole = table.scan();
  const char separator = table.separator();
  if (std::endian::native != std::endian::little || table.header().size() != 3 ||
      (separator != ',' && separator != '\t')) {
    return whole;
  }
  const char* at = whole.rest().data();
  const char* const end = at + whole.rest().size();
  std::size_t line = whole.line();
  ShortIds learners;
  ShortIds items;
  std::array<std::string_view, 3> cells;
  while (end - at > kLongestLook) {
    const char* const next = split_plain_row(at, separator, cells);
    const std::string_view mark = cells[columns.mark];
    if (next == nullptr || mark.size() != 1 || (mark[0] | 1) != '1') {
      break;
    }
    builder.log.rows.add_marked(
        learners.number_of(cells[columns.learner], [&](std::string_view name) { return builder.learner(name); }),
        items.number_of(cells[columns.item], [&](std::string_view id) { return builder.item(id); }),
        mark_for(mark[0] == '1'), line++);
    at = next;
  }
  return {table.file(), {at, end}, separator, line};
}

}  // namespace ogive::data
