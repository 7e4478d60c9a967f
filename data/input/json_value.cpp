#include "ogive/data/input/json_value.hpp"

#include <algorithm>
#include <istream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "ogive/data/limits.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// A stream over text that knows which line it has reached.
class LineCountingBuffer : public std::streambuf {
 public:
  LineCountingBuffer(std::string_view text, std::uint32_t first_line) : counted_(text.data()), line_(first_line) {
    char* start = const_cast<char*>(text.data());  // A get area is never written to.
    setg(start, start, start + text.size());
  }

  std::uint32_t line() {
    line_ += static_cast<std::uint32_t>(std::count<const char*>(counted_, gptr(), '\n'));
    counted_ = gptr();
    return line_;
  }

  /// Skips to the next value, if there is one.
  bool has_more() {
    while (gptr() != egptr() && (scan::is_space(*gptr()) || *gptr() == ',')) {
      gbump(1);
    }
    return gptr() != egptr();
  }

 private:
  const char* counted_;
  std::uint32_t line_;
};

/// Receives the parser's events.
class JsonBuilder {
 public:
  using Kind = JsonValue::Kind;

  JsonBuilder(LineCountingBuffer& buffer, const std::string& file) : buffer_(buffer), file_(file), open_(1) {}

  bool null() { return add(Kind::null, {}); }
  bool boolean(bool value) { return add(Kind::boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(Kind::number, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(Kind::number, std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& written) { return add(Kind::number, written); }
  bool string(std::string& value) { return add(Kind::string, std::move(value)); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(std::string& name) {
    name_ = std::move(name);
    return true;
  }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const std::exception& error) {
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    cause.remove_prefix(cause.find(" - ") == scan::kNowhere ? cause.find(']') + 2 : cause.find(" - ") + 3);
    fault =
        Problem{{file_, buffer_.line()}, fmt::format("the JSON is broken or cut short ({}).", cause.substr(0, 120))};
    return false;
  }

  std::vector<JsonValue>& values() { return open_.front().children; }
  std::optional<Problem> fault;

 private:
  JsonValue make(Kind kind, std::string text) {
    return {.kind = kind, .line = buffer_.line(), .name = std::exchange(name_, {}), .text = std::move(text)};
  }
  bool add(Kind kind, std::string text) {
    open_.back().children.push_back(make(kind, std::move(text)));
    return true;
  }
  bool open(Kind kind) {
    if (open_.size() > limits::kNesting) {
      throw Error::invalid({file_, buffer_.line()},
                           fmt::format("the JSON is nested past the limit of {} levels.", limits::kNesting));
    }
    open_.push_back(make(kind, {}));
    return true;
  }
  bool close() {
    JsonValue value = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(value));
    return true;
  }

  LineCountingBuffer& buffer_;
  const std::string& file_;
  std::vector<JsonValue> open_;
  std::string name_;
};

/// Adds the values in `text`, or none of them if it is broken.
std::optional<Problem> append_json(std::string_view text, const Place& start, std::vector<JsonValue>& values) {
  LineCountingBuffer buffer(text, static_cast<std::uint32_t>(start.line));
  std::istream stream(&buffer);
  JsonBuilder builder(buffer, start.file);
  while (buffer.has_more()) {
    if (!nlohmann::json::sax_parse(stream, &builder, nlohmann::json::input_format_t::json, /*strict=*/false,
                                   /*ignore_comments=*/true)) {
      return builder.fault;
    }
  }
  std::ranges::move(builder.values(), std::back_inserter(values));
  return std::nullopt;
}

/// Counts before anything is built, so that a refusal needs no memory.
void check_json_size(std::string_view text, const std::string& file) {
  std::size_t values = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    at += quoted && c == '\\' ? 1 : 0;
    quoted = c != '\n' && quoted != (c == '"');
    if (!quoted && (c == ',' || c == '[' || c == '{') && ++values > limits::kDocumentParts) {
      throw Error::invalid({file},
                           fmt::format("the JSON is past the limit of {}.", count_of(limits::kDocumentParts, "value")));
    }
  }
}

bool is_json_lines(std::string_view text) {
  text = trim(text);
  const std::size_t end = text.find('\n');
  return end != scan::kNowhere && text.starts_with('{') && trim(text.substr(0, end)).ends_with('}') &&
         trim(text.substr(end)).starts_with('{');
}

/// Whether scan::squeeze(written) == name, without the copy.
bool is_member_name(std::string_view written, std::string_view name) {
  std::size_t matched = 0;
  for (const char c : written) {
    if (c != '_' && c != '-' && c != ' ' && (matched == name.size() || name[matched++] != scan::lower(c))) {
      return false;
    }
  }
  return matched == name.size();
}

}  // namespace

std::string JsonValue::joined(std::string_view separator) const {
  std::string all = text;
  for (const JsonValue& child : children) {
    all.append(all.empty() ? "" : separator) += child.text;
  }
  return all;
}

const JsonValue& JsonValue::member(scan::Words names) const {
  static const JsonValue kNull;
  for (const std::string_view wanted : names) {
    for (std::size_t index = 0; is_object() && index < children.size(); ++index) {
      if (children[index] && is_member_name(children[index].name, wanted)) {
        return children[index];
      }
    }
  }
  return kNull;
}

std::vector<JsonValue> parse_json_values(std::string_view text, const std::string& file, Problems& problems,
                                         std::size_t first_line) {
  check_json_size(text, file);
  std::vector<JsonValue> values;
  if (is_json_lines(text)) {
    for (const scan::Line& line : scan::split_lines(text, file)) {
      if (const std::optional<Problem> fault = append_json(line.text, {file, line.number}, values)) {
        problems.fault(fault->place, fault->reason);
      }
    }
  } else if (const std::optional<Problem> fault = append_json(text, {file, first_line}, values)) {
    throw Error::invalid(fault->place, fault->reason);
  }
  return values;
}

std::string json_quoted(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace ogive::data
