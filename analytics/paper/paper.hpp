#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/analytics/html/text.hpp"
#include "ogive/data/records/item.hpp"
#include "ogive/data/records/passage.hpp"

namespace ogive::analytics {

struct PaperPart {
  data::PartKind kind = data::PartKind::text;
  data::Text prompt;
  std::vector<data::Text> choices;    // In the order of printing.
  std::vector<std::string> accepted;  // For full marks: texts, numbers, or letters in that order.
  int max_score = 1;
};

struct PaperQuestion {
  const data::Item* item = nullptr;
  std::optional<data::Passage> passage;
  int max_score = 1;
  double points = 1.0;
  std::vector<PaperPart> parts;  // In place of the item's, whose order may give the key away.
};

struct Paper {
  std::string exam;
  std::string form;
  std::optional<double> minutes;
  double points_to_pass = 0.0;
  double pass_mark = 0.0;
  bool pass_mark_assumed = false;
  std::vector<std::string> notes;  // For whoever marks it.
  html::TextReader read_text = nullptr;
  std::vector<PaperQuestion> questions;
};

/// The questions, an answer sheet and the key, each of which starts a new page.
[[nodiscard]] std::string paper_html(const Paper& paper);

}  // namespace ogive::analytics
