#pragma once

#include <string>

#include "ogive/data/output/output_file.hpp"
#include "ogive/engine/access/branding.hpp"
#include "ogive/tools/cli/operating.hpp"

namespace ogive::tools {

/// A command that writes its operation's page to the file that --output names. It then suggests the command `next`,
/// if any, and says what that `does`.
template <typename Request>
[[nodiscard]] Command report_command(const std::string& example, const std::string& next = {},
                                     const std::string& does = {}, const std::vector<std::string>& arguments = {}) {
  const auto run = [next, does](Invocation& invocation) {
    const std::string path = invocation.text("output").value_or("");
    HtmlPage page = call(invocation, request_of<Request>(invocation));
    data::write_output_file(path, engine::branded_page(invocation.workspace(), std::move(page.html)));
    const std::string advice = next.empty() ? "" : fmt::format("`{}` {}.\n", invocation.command_line(next), does);
    invocation.show(Json{{"path", path}}, "Wrote " + path + ". Open it in a browser.\n" + advice);
  };
  return command_for<Request>({.arguments = arguments,
                               .flags = {{"output", "FILE", "The HTML file to write", true, 'o'}},
                               .example = example,
                               .run = run});
}

}  // namespace ogive::tools
