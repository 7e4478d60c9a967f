#pragma once

#include <array>
#include <string_view>

#include "ogive/engine/import/import.hpp"
#include "ogive/engine/import/past_imports.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

/// In the order of engine::Rewording.
inline constexpr std::array<std::string_view, 4> kRewordings{"keep", "afresh", "separate", "suggested"};

[[nodiscard]] Json import_json(const engine::ImportResult& result);
[[nodiscard]] Json past_import_json(const data::PastImport& import);
[[nodiscard]] Json import_with_notes_json(const engine::ImportWithNotes& shown);
[[nodiscard]] Json vote_source_json(const data::VoteSource& source);

}  // namespace ogive::tools
