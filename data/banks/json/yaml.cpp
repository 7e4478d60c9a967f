#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <yaml.h>

#include "ogive/data/banks/json/json_bank.hpp"
#include "ogive/data/banks/notation/vocabulary.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

std::string_view view_of(const yaml_char_t* text) { return text == nullptr ? "" : reinterpret_cast<const char*>(text); }

/// Only the kinds of YAML 1.2's core schema, so that the option "No" stays a word.
JsonValue::Kind kind_of_plain(std::string_view text) {
  using Kind = JsonValue::Kind;
  return scan::is_any(text, {"", "~"})               ? Kind::null
         : scan::is_any(text, {"true", "false"})     ? Kind::boolean
         : std::ranges::all_of(text, scan::is_digit) ? Kind::number
                                                     : Kind::string;
}

class YamlBuilder {
 public:
  explicit YamlBuilder(const std::string& file) : file_(file), open_(1) {}

  void take(const yaml_event_t& event) {
    using Kind = JsonValue::Kind;
    const auto line = static_cast<std::uint32_t>(event.start_mark.line + 1);
    if (event.type == YAML_SCALAR_EVENT) {
      const auto& scalar = event.data.scalar;
      const std::string text(reinterpret_cast<const char*>(scalar.value), scalar.length);
      const bool is_null = text == "null" && open_.back().value.is_object();
      const Kind kind = scalar.style != YAML_PLAIN_SCALAR_STYLE ? Kind::string
                        : is_null                               ? Kind::null
                                                                : kind_of_plain(text);
      add({.value = {.kind = kind, .line = line, .text = kind == Kind::null ? "" : text},
           .anchor = std::string(view_of(scalar.anchor)),
           .size = 1 + text.size() / 16});
    } else if (event.type == YAML_ALIAS_EVENT) {
      const auto anchored = anchors_.find(view_of(event.data.alias.anchor));
      if (anchored == anchors_.end()) {
        throw Error::invalid(
            {file_, line},
            "the YAML refers to an anchor that is not above it. Put a text that starts with * in quotes.");
      }
      count(anchored->second.size, line);
      add(anchored->second);
    } else if (event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT) {
      const bool list = event.type == YAML_SEQUENCE_START_EVENT;
      open_.push_back(
          {.value = {.kind = list ? Kind::array : Kind::object, .line = line},
           .anchor = std::string(view_of(list ? event.data.sequence_start.anchor : event.data.mapping_start.anchor))});
    } else if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT) {
      Node node = std::move(open_.back());
      open_.pop_back();
      add(std::move(node));
    }
    count(1, line);
  }

  std::vector<JsonValue>& values() { return open_.front().value.children; }

 private:
  struct Node {
    JsonValue value;
    std::string anchor;
    std::size_t size = 1;  // What a copy of it costs, in values.
    std::size_t depth = 0;
    std::optional<std::string> name;  // Of the member whose value comes next.
  };

  void count(std::size_t values, std::uint32_t line) {
    values_ += values;
    if (values_ > limits::kDocumentParts || open_.size() + open_.back().depth > limits::kNesting) {
      throw Error::invalid({file_, line}, fmt::format("the YAML is past the limit of {} or {} levels.",
                                                      count_of(limits::kDocumentParts, "value"), limits::kNesting));
    }
  }

  void add(Node node) {
    if (const std::string anchor = std::exchange(node.anchor, {}); !anchor.empty()) {
      count(node.size, node.value.line);
      anchors_.insert_or_assign(anchor, node);
    }
    Node& parent = open_.back();
    parent.size += node.size;
    parent.depth = std::max(parent.depth, node.depth + 1);
    if (parent.value.is_object() && !parent.name) {
      parent.name = std::move(node.value.text);
    } else if (parent.name == "<<") {
      std::ranges::move(node.value.children, std::back_inserter(parent.value.children));
      parent.name.reset();
    } else {
      node.value.name = std::exchange(parent.name, std::nullopt).value_or("");
      parent.value.children.push_back(std::move(node.value));
    }
  }

  const std::string& file_;
  std::vector<Node> open_;
  StringMap<Node> anchors_;
  std::size_t values_ = 0;
};

}  // namespace

bool looks_like_yaml(scan::Lines lines) {
  bool stem = false;
  bool nested = false;
  for (const scan::Line& line : lines.first(std::min<std::size_t>(lines.size(), 200))) {
    std::string_view text = line.text;
    const bool listed = scan::take(text, {"- "});
    const std::string_view name = text.substr(0, text.find(':'));
    const bool is_member = name.size() < text.size() && !name.empty() && !holds(name, ' ');
    if (!is_member && !listed && line.indent == 0 && !text.empty() && !scan::starts(text, {"#", "---", "%"})) {
      return false;
    }
    const Role role = is_member && scan::is_lower(name.front()) ? member_named(name).role : Role::none;
    stem = stem || (role == Role::stem && name != "title");
    nested = nested || role == Role::options || role == Role::distractors || (role == Role::key && line.indent > 0);
  }
  return stem && nested;
}

std::vector<JsonValue> parse_yaml_values(std::string_view text, const std::string& file) {
  yaml_parser_t parser;
  if (yaml_parser_initialize(&parser) == 0) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> release(&parser, yaml_parser_delete);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data()),
                               text.size());
  YamlBuilder builder(file);
  for (yaml_event_t event{}; event.type != YAML_STREAM_END_EVENT;) {
    if (yaml_parser_parse(&parser, &event) == 0) {
      const std::size_t line =
          parser.error == YAML_READER_ERROR
              ? static_cast<std::size_t>(std::ranges::count(text.substr(0, parser.problem_offset), '\n'))
              : parser.problem_mark.line;
      throw Error::invalid({file, line + 1},
                           fmt::format("the YAML is broken ({}). A text that holds \": \" or \" #\" needs quotes.",
                                       parser.problem == nullptr ? "cause unknown" : parser.problem));
    }
    yaml_event_t owned = event;
    const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> release_event(&owned, yaml_event_delete);
    builder.take(event);
  }
  return std::move(builder.values());
}

}  // namespace ogive::data
