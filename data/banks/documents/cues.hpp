#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ogive/data/banks/notation/question_title.hpp"
#include "ogive/data/banks/notation/vocabulary.hpp"
#include "ogive/data/markup/model/document.hpp"

namespace ogive::data {

/// What a line could be, judged by itself. Its neighbours decide what it is.
struct Cue {
  enum class Lead : std::uint8_t {
    none,
    title,   // "Question 12", "Q12." and their like, which open nothing but questions.
    number,  // "12." may as well be a step, a statement or an option.
    letter,
    box,
    verdict,  // A tick or a cross.
    bullet,
  };

  Lead lead = Lead::none;
  Role role = Role::none;
  bool right = false;        // It is ticked or starred.
  std::uint16_t shape = 0;   // Equal for leads that are written alike.
  std::int32_t number = -1;  // Of a title or number; a letter's position.
  std::uint32_t start = 0;   // Of the text after the lead.
  std::uint32_t value = 0;   // Of the text after the label too.

  [[nodiscard]] bool is_title() const { return lead == Lead::title; }
  [[nodiscard]] bool is_letter() const { return lead == Lead::letter; }
  [[nodiscard]] bool is_plain() const { return lead == Lead::none && role == Role::none; }
  [[nodiscard]] bool is_comment() const { return role == Role::comments || role == Role::vote; }
  [[nodiscard]] bool is_numbered() const { return (lead == Lead::title || lead == Lead::number) && number >= 0; }
  [[nodiscard]] bool is_option() const { return lead == Lead::letter || lead == Lead::box || lead == Lead::verdict; }
  [[nodiscard]] bool names_key() const { return data::names_key(role); }
};

[[nodiscard]] Cue cue_of(const Line& line);

/// A document with the cue of each line.
struct Page {
  Document lines;
  std::vector<Cue> cues;
  Document running_headers;  // One of each that was taken out.

  [[nodiscard]] std::size_t size() const { return lines.size(); }
  [[nodiscard]] std::string_view after_lead(std::size_t at) const {
    return std::string_view(lines[at].text).substr(cues[at].start);
  }
  [[nodiscard]] std::string_view value(std::size_t at) const {
    return std::string_view(lines[at].text).substr(cues[at].value);
  }
  /// What stands before the value.
  [[nodiscard]] std::string_view label(std::size_t at) const { return {lines[at].text.data(), cues[at].value}; }
  /// Whether the line is a label with this role and nothing more.
  [[nodiscard]] bool is_tag(std::size_t at, Role role) const { return cues[at].role == role && value(at).empty(); }
  /// A blank cue for no line, and for one beyond either end of the page.
  [[nodiscard]] Cue cue(std::optional<std::size_t> at) const { return at && *at < size() ? cues[*at] : Cue(); }
  /// Of a heading; 0 for any other line, and for none.
  [[nodiscard]] std::uint8_t level(std::optional<std::size_t> at) const { return at ? lines[*at].level : 0; }
  /// A copy of a line from that byte on, as ordinary text.
  [[nodiscard]] Line cut(std::size_t at, std::size_t start) const;
};

/// Whether the text ends as a question or a lead-in does.
[[nodiscard]] bool asks(std::string_view text);
[[nodiscard]] bool is_sentence(std::string_view text);

}  // namespace ogive::data
