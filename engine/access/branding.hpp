#pragma once

#include <optional>
#include <string>

#include "ogive/data/records/brand.hpp"
#include "ogive/engine/workspace.hpp"

// The owner's name, logo and colour, which all the exams of a database share.

namespace ogive::engine {

/// What is absent stays as it is, and what is empty is taken away.
struct BrandChange {
  std::optional<std::string> name;
  std::optional<std::string> colour;  // "#1a2b3c" or "#abc", with or without the "#".
  std::optional<std::string> logo;    // From data::read_logo.
};

/// Throws Error::invalid, and stores nothing, if the name is no short line of text or the colour is none.
data::Brand change_brand(Workspace& workspace, const BrandChange& change);

/// A report or a printed form with the owner's brand on it.
[[nodiscard]] std::string branded_page(Workspace& workspace, std::string page);

}  // namespace ogive::engine
