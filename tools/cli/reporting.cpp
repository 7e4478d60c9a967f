#include "ogive/tools/cli/reporting.hpp"

#include "ogive/data/output_file.hpp"

namespace ogive::tools {

Flag report_output_flag() {
  return {.name = "output", .value = "FILE", .help = "The HTML file to write", .required = true, .letter = 'o'};
}

void save_report(const Invocation& invocation, std::string_view html, const std::string& advice) {
  const std::string path = invocation.text("output").value_or("");
  data::write_output_file(path, html);
  invocation.show(
      [&] {
        return Json{{"path", path}};
      },
      [&] { return "Wrote " + path + ". Open it in a browser.\n" + advice; });
}

}  // namespace ogive::tools
