#include "ogive/data/results/plain_rows.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "ogive/data/limits.hpp"
#include "ogive/data/tables/plain_bytes.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {
namespace {

/// Two ids in quotes, a number, a line end, and room to read a word at any of them.
constexpr std::size_t kLongestPlainRow = 2 * (limits::kIdBytes + 3) + 24;

/// The bits of a word's first 1 to 8 bytes.
std::uint64_t mask_of_bytes(std::size_t count) { return ~std::uint64_t{0} >> (64 - 8 * count); }

/// 0 if there is none.
std::size_t line_end_size(const char* at) { return at[0] == '\n' ? 1 : at[0] == '\r' && at[1] == '\n' ? 2 : 0; }

}  // namespace

PlainRows::PlainRows(LogCollector& collector, char separator, bool are_scores)
    : collector_(collector), separator_(separator), are_scores_(are_scores) {}

void PlainRows::take(RowScanner& scanner) {
  for (bool more = true; more && scanner.rest().size() > kLongestPlainRow;) {
    const char* const first = scanner.rest().data();
    const char* const last = first + (scanner.rest().size() - kLongestPlainRow);
    const char* at = first;
    count_ = 0;
    while (more && at < last && count_ < kBlockRows) {
      const char* const next = take_row(at);
      more = next != at;
      at = more ? take_familiar_rows(next, last) : at;
    }
    if (count_ > 0) {
      collector_.log.rows.add_marked(std::span(learners_).first(count_), std::span(items_).first(count_),
                                     std::span(marks_).first(count_),
                                     std::span(scores_).first(are_scores_ ? count_ : 0), scanner.line());
      scanner.pass(static_cast<std::size_t>(at - first), count_);
    }
  }
}

/// Those of the last learner, with a short item that has been met and one digit.
const char* PlainRows::take_familiar_rows(const char* at, const char* last) {
  // Copies stay in registers, and members do not.
  const std::size_t learner_size = learner_cell_.size();
  const std::uint64_t learner_mask = mask_of_bytes(std::min<std::size_t>(learner_size, 8));
  const std::uint64_t learner_start = word_at(learner_cell_.data()) & learner_mask;
  const std::uint64_t separators = static_cast<unsigned char>(separator_) * kEachByte;
  const unsigned highest = are_scores_ ? 9 : 1;
  const Slot* const slots = slots_.data();
  const std::uint32_t learner = learner_;
  std::size_t count = count_;
  for (; count < kBlockRows && at < last && (word_at(at) & learner_mask) == learner_start; ++count) {
    if (learner_size > 8 && std::memcmp(at, learner_cell_.data(), learner_size) != 0) {
      break;
    }
    const std::uint64_t word = word_at(at + learner_size);
    // The lowest bit of this is the top one of the first separator, or of a byte that no slot holds.
    const std::uint64_t ends = ((word ^ separators) - kEachByte) & (0x80U * kEachByte);
    const std::uint64_t bytes = word & (ends ^ (ends - 1));
    const Slot& slot = slots[slot_of(bytes)];
    if (ends == 0 || slot.bytes != bytes) {
      break;
    }
    const char* const number = at + learner_size + 1 + static_cast<unsigned>(std::countr_zero(ends)) / 8;
    const auto digit = static_cast<unsigned>(*number - '0');
    if (digit > highest || (number[1] != '\n' && line_end_size(number + 1) == 0)) {
      break;
    }
    learners_[count] = learner;
    items_[count] = slot.item;
    marks_[count] = mark_for(digit > 0);
    scores_[count] = static_cast<std::uint8_t>(digit);
    at = number + 2;
    if (number[1] != '\n') [[unlikely]] {
      ++at;
    }
  }
  count_ = count;
  return at;
}

std::string_view PlainRows::take_id(const char*& at) const {
  const bool quoted = *at == '"';
  const char* const start = at + (quoted ? 1 : 0);
  const char* const end = skip_plain_bytes(start, start + limits::kIdBytes, separator_);
  if (*start == '=' || (quoted && *end != '"') || end[quoted ? 1 : 0] != separator_) {
    return {};
  }
  at = end + (quoted ? 2 : 1);
  return {start, end};
}

const char* PlainRows::take_row(const char* at) {
  const char* next = at;
  const std::string_view learner = take_id(next);
  const char* const item_cell = next;
  const std::string_view item = learner.empty() ? learner : take_id(next);
  if (item.empty() || !scan::is_digit(*next)) {
    return at;
  }
  const auto item_size = static_cast<std::size_t>(next - item_cell);
  int number = *next++ - '0';
  if (are_scores_ && scan::is_digit(*next)) {
    number = 10 * number + (*next++ - '0');
  }
  if ((number > 1 && !are_scores_) || line_end_size(next) == 0) {
    return at;
  }
  learner_cell_ = {at, item_cell};
  learners_[count_] = learner_ = collector_.learner(learner);
  items_[count_] = collector_.item(item);
  if (item_size <= 8) {
    const std::uint64_t bytes = word_at(item_cell) & mask_of_bytes(item_size);
    slots_[slot_of(bytes)] = {bytes, items_[count_]};
  }
  marks_[count_] = mark_for(number > 0);
  scores_[count_++] = static_cast<std::uint8_t>(number);
  return next + line_end_size(next);
}

}  // namespace ogive::data
