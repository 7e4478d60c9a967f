#pragma once

#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// Visits the texts of an Item that are shown when it is asked.
void for_each_asked_text(auto& item, const auto& visit) {
  visit(item.text);
  for (auto& option : item.options) {
    visit(option.text);
  }
  for (auto& part : item.parts) {
    visit(part.prompt);
    for (auto& choice : part.choices) {
      visit(choice);
    }
  }
}

/// Those, and then its explanations.
void for_each_text(auto& item, const auto& visit) {
  for_each_asked_text(item, visit);
  visit(item.explanation);
  visit(item.trap);
  for (auto& option : item.options) {
    visit(option.explanation);
  }
}

}  // namespace ogive::data
