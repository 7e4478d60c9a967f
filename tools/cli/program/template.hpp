#pragma once

#include <map>
#include <string>

#include "ogive/tools/embedded/files.hpp"

namespace ogive::tools {

/// A template of this folder with each @NAME@, which it holds once, replaced by the value of NAME. A value that ends
/// with a line end takes the place of the template's too.
[[nodiscard]] inline std::string filled_template(const std::string& file,
                                                 const std::map<std::string, std::string>& values) {
  std::string text(embedded_file("cli/program/" + file));
  for (const auto& [name, value] : values) {
    const std::string placeholder = "@" + name + (value.ends_with('\n') ? "@\n" : "@");
    text.replace(text.find(placeholder), placeholder.size(), value);
  }
  return text;
}

}  // namespace ogive::tools
