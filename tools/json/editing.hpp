#pragma once

#include <array>
#include <string_view>

#include "ogive/engine/editor/editor.hpp"
#include "ogive/engine/editor/version_list.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

/// By engine::PartMarks.
inline constexpr std::array<std::string_view, 3> kPartMarksWords{"usual", "yes", "no"};

[[nodiscard]] Json change_json(const data::StoredChange& change);
[[nodiscard]] Json edit_json(const engine::EditResult& result);
[[nodiscard]] Json edit_preview_json(const engine::EditResult& result);
/// Its members are the fields of an edit, so it can be changed and sent back.
[[nodiscard]] Json question_source_json(const engine::QuestionSource& source);
[[nodiscard]] Json item_version_json(const engine::ListedVersion& version);
[[nodiscard]] Json version_comparison_json(const engine::VersionComparison& comparison);

}  // namespace ogive::tools
