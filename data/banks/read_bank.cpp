#include "ogive/data/banks/read_bank.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/pages/pages.hpp"
#include "ogive/data/input/limits.hpp"
#include "ogive/data/tables/header.hpp"
#include "ogive/data/tables/layouts/question_table.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

struct BankFormat {
  std::string_view name;
  std::string_view title;
  bool (*looks_like)(scan::Lines);
  void (*read)(const InputFile&, QuestionList&);
};

/// Text that was copied from a browser has no-break spaces in any place, headings included.
std::string with_plain_spaces(std::string text) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool no_break = text[at] == '\xc2' && text[at + 1] == '\xa0';
    text[kept++] = no_break ? ' ' : text[at];
    at += no_break ? 1 : 0;
  }
  text.resize(kept);
  return text;
}

template <void (*ReadLines)(scan::Lines, QuestionList&)>
void read_as_lines(const InputFile& file, QuestionList& list) {
  const std::string text = with_plain_spaces(decode_text(file));
  ReadLines(scan::split_lines(text, file.name), list);
}

/// In the order in which they are tried.
constexpr std::array kBankFormats{
    BankFormat{"moodle-xml", "Moodle XML", looks_like_moodle_xml, read_moodle_xml},
    BankFormat{"qti", "QTI", looks_like_qti, read_qti},
    BankFormat{"json", "JSON", looks_like_json, read_json_bank},
    BankFormat{"markdown", "Markdown task lists", looks_like_task_lists, read_as_lines<read_task_lists>},
    BankFormat{"pages", "question pages saved as text", looks_like_pages, read_as_lines<read_pages>},
    BankFormat{"aiken", "Aiken", looks_like_aiken, read_as_lines<read_aiken>},
    BankFormat{"gift", "GIFT", looks_like_gift, read_as_lines<read_gift>},
};

/// A table's cells may hold anything, even a whole question in another format, so its header decides.
bool has_table_header(scan::Lines lines) {
  constexpr std::size_t kTitleRows = 10;
  return std::ranges::any_of(lines.first(std::min(lines.size(), kTitleRows)), [](const scan::Line& line) {
    return std::ranges::any_of(std::string_view(",;\t|"), [&](char separator) {
      const std::vector<std::string> cells = split(line.text.substr(0, 2000), separator);
      const std::vector<std::string_view> titles(cells.begin(), cells.end());
      return cells.size() >= 3 && heads_questions(Header(titles));
    });
  });
}

const BankFormat* find_bank_format(const InputFile& file, std::string_view named) {
  const auto found = [](auto format) { return format == kBankFormats.end() ? nullptr : &*format; };
  if (!named.empty()) {
    return found(std::ranges::find(kBankFormats, named, &BankFormat::name));
  }
  if (is_zip(file)) {
    return looks_like_package(file) ? find_bank_format(file, "qti") : nullptr;
  }
  const std::string opening = with_plain_spaces(opening_text(file));
  const std::vector<scan::Line> lines = scan::split_lines(opening, file.name);
  if (xml_root_name(lines).empty() && !looks_like_json(lines) && has_table_header(lines)) {
    return nullptr;
  }
  return found(std::ranges::find_if(kBankFormats, [&](const BankFormat& format) { return format.looks_like(lines); }));
}

}  // namespace

std::vector<std::string> bank_formats() {
  std::vector<std::string> names;
  names.reserve(kBankFormats.size());
  for (const BankFormat& format : kBankFormats) {
    names.emplace_back(format.name);
  }
  return names;
}

std::string describe_bank_formats() {
  std::array<std::string_view, kBankFormats.size()> titles;
  std::ranges::transform(kBankFormats, titles.begin(), &BankFormat::title);
  return fmt::format("these: {}", fmt::join(titles, ", "));
}

std::optional<std::vector<ReadQuestion>> read_bank(const InputFile& file, Reading& reading) {
  const BankFormat* format = find_bank_format(file, reading.format);
  if (format == nullptr) {
    return std::nullopt;
  }
  if (!is_zip(file) && file.bytes.size() > limits::kDocumentBytes) {
    throw Error::invalid({file.name}, fmt::format("it is past the limit of {} MiB; split it into several files.",
                                                  limits::kDocumentBytes / limits::kMebibyte));
  }
  reading.layouts.push_back({.file = file.name, .format = std::string(format->name)});
  QuestionList list(file.name, reading.problems);
  format->read(file, list);
  return std::move(list.questions);
}

}  // namespace ogive::data
