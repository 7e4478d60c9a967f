#include "ogive/tools/python/core/frames.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <deque>
#include <limits>
#include <span>
#include <stdexcept>

#include <boost/endian/conversion.hpp>
#include <fmt/core.h>
#include <tsl/robin_map.h>

#include "ogive/data/input/huge_pages.hpp"
#include "ogive/irt/parallel.hpp"

// The columns are coded on all cores while the calling thread keeps the GIL, so that no object changes or goes
// meanwhile. The other threads only read.

namespace ogive::python {
namespace {

using data::FrameColumn;
using FewCodes = FrameColumn::FewCodes;
using ManyCodes = FrameColumn::ManyCodes;

constexpr std::size_t kFewTexts = 256;
constexpr std::uint64_t kNoBits = ~std::uint64_t{0};         // For a value that 64 bits cannot tell from all others.
constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15U;  // For Fibonacci hashing.

/// A one-dimensional array, which need be neither contiguous nor aligned.
template <typename Type>
struct Cells {
  using Value = Type;
  const char* first = nullptr;
  std::ptrdiff_t stride = 0;
  std::size_t size = 0;

  [[nodiscard]] Value operator[](std::size_t row) const {
    std::array<char, sizeof(Value)> bytes{};  // NOLINT(bugprone-sizeof-expression): objects are held by pointer.
    std::memcpy(bytes.data(), first + static_cast<std::ptrdiff_t>(row) * stride, bytes.size());
    return std::bit_cast<Value>(bytes);
  }
};

using Objects = Cells<PyObject*>;
using AnyCells = std::variant<Objects, Cells<double>, Cells<float>, Cells<std::int8_t>, Cells<std::int16_t>,
                              Cells<std::int32_t>, Cells<std::int64_t>, Cells<std::uint64_t>>;

AnyCells cells_of(const pybind11::buffer_info& array) {
  const char kind = array.format.empty() ? '\0' : array.format.back();
  const auto as = [&]<typename Value>(Value) -> AnyCells {
    return Cells<Value>{static_cast<const char*>(array.ptr), array.strides.front(),
                        static_cast<std::size_t>(array.size)};
  };
  const bool is_native = array.ndim == 1 && array.format.find_first_of("<>!") == std::string::npos;
  if (is_native && kind == 'O') {
    return as(static_cast<PyObject*>(nullptr));
  }
  if (is_native && (kind == 'd' || kind == 'f')) {
    return kind == 'd' ? as(0.0) : as(0.0F);
  }
  if (is_native && (kind == 'L' || kind == 'Q') && array.itemsize == 8) {
    return as(std::uint64_t{});
  }
  if (is_native && std::string_view("bhilq").find(kind) != std::string_view::npos) {
    return array.itemsize == 1   ? as(std::int8_t{})
           : array.itemsize == 2 ? as(std::int16_t{})
           : array.itemsize == 4 ? as(std::int32_t{})
                                 : as(std::int64_t{});
  }
  throw std::invalid_argument(fmt::format(R"(an array of the format "{}" is not read)", array.format));
}

/// The code of a whole number below 255 is one more, and that of NaN is 0. Gives the highest, or kFewTexts and more if
/// there is another value. Marks and gaps come at random, so it has no branches.
template <typename Number>
std::uint64_t code_small_numbers(Cells<Number> cells, std::size_t first, std::size_t last, std::uint8_t* codes) {
  std::uint64_t highest = 0;
  bool all_fit = true;
  for (std::size_t row = first; row < last; ++row) {
    std::uint64_t code = 0;
    if constexpr (std::is_floating_point_v<Number>) {
      const double value = cells[row];
      const double rounded = value + 0x1p52;  // Its lowest bits are the nearest whole number.
      const std::uint64_t whole = std::bit_cast<std::uint64_t>(rounded) - std::bit_cast<std::uint64_t>(0x1p52);
      code = (std::min<std::uint64_t>(whole, kFewTexts) + 1) & (0 - std::uint64_t{!std::isnan(value)});
      all_fit &= !std::islessgreater(rounded - 0x1p52, value);
    } else {
      code = std::min<std::uint64_t>(static_cast<std::uint64_t>(std::int64_t(cells[row])), kFewTexts) + 1;
    }
    codes[row] = static_cast<std::uint8_t>(code);
    highest = std::max(highest, code);
  }
  return all_fit ? highest : kFewTexts;
}

/// A whole number has no ".0", since one gap turns a column of ids into floats. One that is too large to be exact has
/// an exponent, by which the readers know that it was rounded.
template <typename Number>
std::string text_of_number(Number value) {
  if constexpr (std::is_floating_point_v<Number>) {
    if (std::abs(value) > 2 / std::numeric_limits<Number>::epsilon()) {
      std::array<char, 32> text{};
      return {text.begin(), std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific).ptr};
    }
    return fmt::format("{}", value);
  } else {
    return std::to_string(value);
  }
}

/// Numbers a column's texts, which must outlive it.
class Dictionary {
 public:
  explicit Dictionary(std::vector<std::string>& texts) : texts_(texts) { texts_.assign(1, ""); }

  [[nodiscard]] std::uint32_t code_of(std::string_view text) {
    if (text != last_text_) {  // A learner's rows usually follow each other.
      const auto [entry, is_new] = codes_.try_emplace(text, static_cast<std::uint32_t>(texts_.size()));
      if (is_new) {
        texts_.emplace_back(text);
      }
      last_text_ = text;
      last_code_ = entry->second;
    }
    return last_code_;
  }
  /// For a text that would not.
  [[nodiscard]] std::uint32_t code_of_copy(std::string text) { return code_of(kept_.emplace_back(std::move(text))); }

 private:
  std::vector<std::string>& texts_;
  // With each hash kept, so that growing need not read the texts again.
  tsl::robin_map<std::string_view, std::uint32_t, std::hash<std::string_view>, std::equal_to<>,
                 std::allocator<std::pair<std::string_view, std::uint32_t>>, true>
      codes_{{"", 0}};
  std::deque<std::string> kept_;
  std::string_view last_text_;
  std::uint32_t last_code_ = 0;
};

/// They take a byte each for as long as the column's texts allow.
void append_codes(FrameColumn& column, std::span<const std::uint32_t> codes, std::size_t rows_in_all) {
  if (const auto* few = std::get_if<FewCodes>(&column.codes); few != nullptr && column.texts.size() > kFewTexts) {
    ManyCodes many;
    data::reserve_in_huge_pages(many, rows_in_all);
    many.assign(few->begin(), few->end());
    column.codes = std::move(many);
  }
  std::visit([&](auto& all) { all.insert(all.end(), codes.begin(), codes.end()); }, column.codes);
}

template <typename Value>
std::uint64_t bits_of(Value value) {
  if constexpr (std::is_integral_v<Value>) {
    return static_cast<std::uint64_t>(std::int64_t(value));
  } else {
    return std::bit_cast<std::conditional_t<std::is_same_v<Value, float>, std::uint32_t, std::uint64_t>>(value);
  }
}

/// Arrow's layout: all the texts in one run of bytes, with the offset of each and of the end.
struct PackedTexts {
  struct Value {
    std::string_view text;
    std::uint64_t bits = 0;
  };
  Cells<std::int64_t> offsets;
  std::string_view bytes;
  std::size_t size = offsets.size - 1;

  [[nodiscard]] Value operator[](std::size_t row) const {
    const std::string_view rest = bytes.substr(static_cast<std::size_t>(offsets[row]));
    const std::string_view text = rest.substr(0, static_cast<std::size_t>(offsets[row + 1] - offsets[row]));
    if (text.size() > 7 || rest.size() < 8) {
      return {text, kNoBits};
    }
    const std::uint64_t word = boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(rest.data()));
    return {text, (word & ((std::uint64_t{1} << (8 * text.size())) - 1)) | std::uint64_t{text.size()} << 56U};
  }
};

std::uint64_t bits_of(PackedTexts::Value value) { return value.bits; }

struct RecentValue {
  std::uint64_t bits = kNoBits;
  std::uint32_t code = 0;
};

/// Asks `code_of` only about values that were not among the recent ones. False if that gives no code for one.
template <typename Values, typename CodeOf>
bool code_cells(Values cells, FrameColumn& column, const CodeOf& code_of) {
  constexpr unsigned kSlotBits = 13;
  std::vector<RecentValue> recent(std::size_t{1} << kSlotBits);
  column.codes.emplace<FewCodes>().reserve(cells.size);
  std::array<std::uint32_t, 2048> block{};
  for (std::size_t first = 0; first < cells.size; first += block.size()) {
    const std::size_t count = std::min(block.size(), cells.size - first);
    for (std::size_t place = 0; place < count; ++place) {
      const auto value = cells[first + place];
      const std::uint64_t bits = bits_of(value);
      RecentValue& slot = recent[(bits * kGoldenRatio) >> (64U - kSlotBits)];
      if (slot.bits != bits || bits == kNoBits) [[unlikely]] {
        const std::optional<std::uint32_t> code = code_of(value);
        if (!code) {
          return false;
        }
        slot = {bits, *code};
      }
      block[place] = slot.code;
    }
    append_codes(column, std::span(block).first(count), cells.size);
  }
  return true;
}

struct BitsHash {
  std::size_t operator()(std::uint64_t bits) const { return ((bits ^ (bits >> 32U)) * kGoldenRatio) >> 32U; }
};

template <typename Number>
bool code_column(Cells<Number> cells, FrameColumn& column, const pybind11::function* /*text_of*/) {
  tsl::robin_map<std::uint64_t, std::uint32_t, BitsHash> known;
  return code_cells(cells, column, [&](Number value) -> std::uint32_t {
    if (std::isnan(value)) {
      return 0;
    }
    const Number number = value == 0 ? Number{} : value;  // Without the sign of -0.
    const auto [entry, is_new] = known.try_emplace(bits_of(number), static_cast<std::uint32_t>(column.texts.size()));
    if (is_new) {
      column.texts.push_back(text_of_number(number));
    }
    return entry->second;
  });
}

/// Without `text_of`, which only the thread with the GIL may call, it gives up at an object that needs it.
bool code_column(Objects cells, FrameColumn& column, const pybind11::function* text_of) {
  Dictionary dictionary(column.texts);
  return code_cells(cells, column, [&](PyObject* object) -> std::optional<std::uint32_t> {
    if (object == nullptr || object == Py_None ||
        (PyFloat_CheckExact(object) && std::isnan(PyFloat_AS_DOUBLE(object)))) {
      return 0;
    }
    if (PyUnicode_CheckExact(object) && PyUnicode_IS_COMPACT_ASCII(object)) {
      return dictionary.code_of(
          {static_cast<const char*>(PyUnicode_DATA(object)), static_cast<std::size_t>(PyUnicode_GET_LENGTH(object))});
    }
    if (text_of == nullptr) {
      return std::nullopt;
    }
    return dictionary.code_of_copy(pybind11::str((*text_of)(pybind11::handle(object))));
  });
}

/// Tells most columns of ids at a glance.
bool ends_small(const AnyCells& any) {
  const auto test = []<typename Value>(Cells<Value> cells) {
    if constexpr (std::is_arithmetic_v<Value>) {
      return cells.size == 0 || !(static_cast<double>(cells[cells.size - 1]) >= kFewTexts);
    } else {
      return false;
    }
  };
  return std::visit(test, any);
}

/// One column on its way.
struct Coding {
  Coding(const pybind11::buffer& given_values, const std::optional<pybind11::buffer>& given_labels)
      : values(given_values.request()), labels(given_labels ? std::optional(given_labels->request()) : std::nullopt) {}

  pybind11::buffer_info values;
  std::optional<pybind11::buffer_info> labels;
  bool is_packed = labels && labels->format == "B";
  std::size_t rows = static_cast<std::size_t>(values.size) - (is_packed ? 1 : 0);
  AnyCells cells = cells_of(values);
  bool may_be_small = !labels && ends_small(cells);
  std::atomic<std::uint64_t> highest_small_code = may_be_small ? 0 : kFewTexts;
  bool is_done = false;
};

/// Goes through all the columns a few rows at a time, which suits an array that is stored by rows as well.
void code_small_columns(std::deque<Coding>& codings, data::Frame& frame) {
  constexpr std::size_t kRowsAtOnce = 512;
  const auto code_rows = [&](std::size_t place, std::size_t first, std::size_t last, std::uint8_t* codes) {
    std::atomic<std::uint64_t>& highest = codings[place].highest_small_code;
    const auto code = [&]<typename Value>(Cells<Value> cells) {
      if constexpr (std::is_arithmetic_v<Value>) {
        const std::uint64_t found = code_small_numbers(cells, first, last, codes);
        for (std::uint64_t known = highest; known < found && !highest.compare_exchange_weak(known, found);) {
        }
      }
    };
    std::visit(code, codings[place].cells);
  };
  std::vector<std::uint8_t*> codes(codings.size());
  for (std::size_t place = 0; place < codings.size(); ++place) {
    if (codings[place].highest_small_code < kFewTexts) {
      codes[place] = frame.columns[place].codes.emplace<FewCodes>(frame.rows).data();
    }
  }
  irt::parallel_for((frame.rows + kRowsAtOnce - 1) / kRowsAtOnce, [&](std::size_t block) {
    for (std::size_t place = 0; place < codings.size(); ++place) {
      if (codings[place].highest_small_code < kFewTexts) {
        code_rows(place, block * kRowsAtOnce, std::min(frame.rows, (block + 1) * kRowsAtOnce), codes[place]);
      }
    }
  });
  for (std::size_t place = 0; place < codings.size(); ++place) {
    const std::uint64_t highest = codings[place].highest_small_code;
    if (highest < kFewTexts) {
      codings[place].is_done = true;
      for (std::uint64_t number = 0; number < highest; ++number) {
        frame.columns[place].texts.push_back(std::to_string(number));
      }
    }
  }
}

/// Turns a column that holds the labels into one that holds the cells.
template <typename Value>
void look_up_labels(Cells<Value> positions, std::size_t label_count, FrameColumn& column) {
  if constexpr (std::is_integral_v<Value>) {
    ManyCodes by_position{0};
    for (std::size_t label = 0; label < label_count; ++label) {
      by_position.push_back(column.code(label));
    }
    const auto fill = [&]<typename Codes>(Codes& codes) {
      for (std::size_t row = 0; row < positions.size; ++row) {
        codes[row] = static_cast<typename Codes::value_type>(
            by_position.at(static_cast<std::size_t>(std::int64_t(positions[row]) + 1)));
      }
    };
    column.texts.size() <= kFewTexts ? fill(column.codes.emplace<FewCodes>(positions.size))
                                     : fill(column.codes.emplace<ManyCodes>(positions.size));
  } else {
    throw std::invalid_argument("the positions of labels must be whole numbers");
  }
}

bool code_packed_texts(const Coding& coding, FrameColumn& column) {
  const PackedTexts texts{
      std::get<Cells<std::int64_t>>(coding.cells),
      {static_cast<const char*>(coding.labels->ptr), static_cast<std::size_t>(coding.labels->size)}};
  Dictionary dictionary(column.texts);
  return code_cells(texts, column, [&](PackedTexts::Value value) { return dictionary.code_of(value.text); });
}

void try_coding(Coding& coding, FrameColumn& column, const pybind11::function* text_of) {
  coding.is_done = coding.is_done || (coding.is_packed && code_packed_texts(coding, column));
  if (coding.is_done) {
    return;
  }
  coding.is_done = std::visit([&](auto cells) { return code_column(cells, column, text_of); },
                              coding.labels ? cells_of(*coding.labels) : coding.cells);
  if (coding.is_done && coding.labels) {
    const auto label_count = static_cast<std::size_t>(coding.labels->size);
    std::visit([&](auto positions) { look_up_labels(positions, label_count, column); }, coding.cells);
  }
}

}  // namespace

data::Frame frame_of(std::string name, const std::vector<GivenColumn>& columns, const pybind11::function& text_of) {
  data::Frame frame{.name = std::move(name)};
  std::deque<Coding> codings;
  for (const auto& [title, values, labels] : columns) {
    codings.emplace_back(values, labels);
    frame.columns.push_back({.title = title});
    frame.rows = codings.front().rows;
    if (codings.back().rows != frame.rows) {
      throw std::invalid_argument("the columns differ in length");
    }
  }
  irt::parallel_for(codings.size() + 1, [&](std::size_t place) {
    if (place == codings.size()) {
      code_small_columns(codings, frame);
    } else if (!codings[place].may_be_small) {
      try_coding(codings[place], frame.columns[place], nullptr);
    }
  });
  for (std::size_t place = 0; place < codings.size(); ++place) {
    try_coding(codings[place], frame.columns[place], &text_of);
  }
  return frame;
}

}  // namespace ogive::python
