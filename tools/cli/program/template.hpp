#pragma once

#include <map>
#include <string>

#include "ogive/tools/embedded/files.hpp"

namespace ogive::tools {

/// A template of this folder with each @NAME@, which it holds once, replaced by the value of NAME.
[[nodiscard]] inline std::string filled_template(const std::string& file,
                                                 const std::map<std::string, std::string>& values) {
  std::string text(embedded_file("cli/program/" + file));
  for (const auto& [name, value] : values) {
    const std::string placeholder = "@" + name + "@";
    text.replace(text.find(placeholder), placeholder.size(), value);
  }
  return text;
}

}  // namespace ogive::tools
