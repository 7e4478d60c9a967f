#pragma once

#include <string>

#include "ogive/data/output/output_file.hpp"
#include "ogive/tools/cli/operating.hpp"

namespace ogive::tools {

/// A command that writes its operation's page to the file that --output names. `advice` gives a line to print after.
template <typename Request>
[[nodiscard]] Command report_command(std::string example, std::string (*advice)(const Invocation&) = nullptr) {
  const auto run = [advice](Invocation& invocation) {
    const std::string path = invocation.text("output").value_or("");
    data::write_output_file(path, call(invocation, request_of<Request>(invocation)).html);
    invocation.show(
        [&] {
          return Json{{"path", path}};
        },
        [&] { return "Wrote " + path + ". Open it in a browser.\n" + (advice ? advice(invocation) : ""); });
  };
  return command_for<Request>(
      {.flags = {{"output", "FILE", "The HTML file to write", true, 'o'}}, .example = std::move(example), .run = run});
}

}  // namespace ogive::tools
