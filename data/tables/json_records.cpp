#include "ogive/data/tables/json_records.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/input/json_value.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/tables/delimited.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool is_fence_or_comment(std::string_view line) { return scan::starts(line, {"```", "//", "#"}); }

/// With the same line numbers.
std::string without_fences_and_comments(std::string json) {
  for (std::size_t start = 0, end = 0; start < json.size(); start = end + 1) {
    end = std::min(json.find('\n', start), json.size());
    if (is_fence_or_comment(std::string_view(json).substr(start))) {
      json.replace(start, end - start, end - start, ' ');
    }
  }
  return json;
}

void append_field(std::string& sheet, std::string_view text) {
  std::ranges::copy_if(text, std::back_inserter(sheet),
                       [](unsigned char c) { return c >= ' ' || c == '\n' || c == '\t'; });
}

void append_member(std::string& sheet, const JsonValue& member) {
  append_field(sheet, member.text);
  for (const JsonValue& element : member.children) {
    if (member.is_array() && element.is_scalar()) {
      append_field(sheet, &element == member.children.data() ? element.text : "|" + element.text);
    }
  }
}

const std::vector<JsonValue>& records_among(const std::vector<JsonValue>& values) {
  if (values.size() != 1) {
    return values;
  }
  const std::vector<JsonValue>& inside = values.front().children;
  const auto lists_records = [](const JsonValue& value) {
    return value.is_array() && !value.children.empty() && value.children.front().is_object();
  };
  return values.front().is_array()                           ? inside
         : std::ranges::count_if(inside, lists_records) == 1 ? std::ranges::find_if(inside, lists_records)->children
                                                             : values;
}

}  // namespace

bool opens_as_json(std::string_view text) {
  while (is_fence_or_comment(text)) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const std::size_t second = text.find_first_not_of(" \t\r\n", first + 1);
  return second != std::string_view::npos && (text[first] == '{' || text[first] == '[') &&
         std::string_view("{[\"]}").find(text[second]) != std::string_view::npos;
}

std::string sheet_of_records(std::string json, const std::string& file, Problems& problems) {
  const auto check_size = [&](std::size_t size) {
    if (size > limits::kDocumentBytes) {
      throw Error::invalid({file}, fmt::format("the JSON's records are past the limit of {} MiB. Split the file.",
                                               limits::kDocumentBytes / limits::kMebibyte));
    }
  };
  check_size(json.size());
  const std::vector<JsonValue> values = parse_json_values(without_fences_and_comments(std::move(json)), file, problems);
  const std::vector<JsonValue>& records = records_among(values);
  StringMap<Column> columns;
  std::string header;
  std::string body;
  std::size_t line = 1;
  std::vector<const JsonValue*> cells;
  for (const JsonValue& record : records) {
    if (!record.is_object()) {
      problems.fault({file, record.line}, "this JSON value is not a record with named fields.");
      continue;
    }
    cells.assign(columns.size(), nullptr);
    for (const JsonValue& member : record.children) {
      const auto [column, is_new] = columns.try_emplace(member.name, columns.size());
      if (is_new) {
        append_field(header.append(cells.empty() ? 0 : 1, kSheetCellEnd), member.name);
        cells.emplace_back();
      }
      cells[column->second] = &member;
    }
    body += kRecordEnd;
    for (; line < record.line; ++line) {
      body += kSheetRowEnd;
    }
    for (const JsonValue* cell : cells) {
      if (cell != nullptr) {
        append_member(body, *cell);
      }
      body += kSheetCellEnd;
    }
    body.resize(body.size() - (cells.empty() ? 0 : 1));
    check_size(body.size());
  }
  return header + body;
}

}  // namespace ogive::data
