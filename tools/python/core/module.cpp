#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "ogive/data/output/output_file.hpp"
#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/learner_columns.hpp"
#include "ogive/tools/python/core/database.hpp"
#include "ogive/tools/python/core/frames.hpp"
#include "ogive/tools/python/core/logs.hpp"

// ogive._core, which ogive/_core.pyi describes. Only the package uses it.

namespace ogive::python {
namespace {

namespace py = pybind11;

data::Header header_of(const std::vector<std::string>& titles) {
  return data::Header(std::vector<std::string_view>(titles.begin(), titles.end()));
}

bool names_learners(const std::vector<std::string>& titles) {
  data::Header header = header_of(titles);
  return !data::LearnerColumns(header).empty();
}

std::vector<std::vector<std::string>> csv_rows(const std::string& csv) {
  std::vector<std::vector<std::string>> rows;
  data::RowScanner scanner("the export", csv, ',');
  while (const data::Row* row = scanner.next()) {
    rows.emplace_back(row->cells.begin(), row->cells.end());
  }
  return rows;
}

/// Defines a method of Call that runs `work(call, arguments...)` without the GIL and gives its outcome.
template <typename... Arguments>
void define_work(py::class_<Call>& calls, const char* name, Json (*work)(Call&, Arguments...)) {
  const auto run = [work](Call& call, Arguments... arguments) {
    return call.outcome_of([&] { return work(call, arguments...); });
  };
  calls.def(name, run, py::call_guard<py::gil_scoped_release>());
}

Json open_database(Call& /*call*/, Database& database, const std::string& path, bool create) {
  database.open(path, create);
  return {};
}

Json close_database(Call& /*call*/, Database& database) {
  database.close();
  return {};
}

Json perform_operation(Call& call, Database& database, const std::string& operation,
                       const std::optional<std::string>& exam) {
  return database.perform(operation, exam, call);
}

Json write_file(Call& /*call*/, const std::string& path, const std::string& content) {
  data::write_output_file(path, content);
  return {};
}

void define_module(py::module_& core) {
  core.attr("version") = OGIVE_VERSION;
  core.def("operations", [] { return tools::to_text(describe_operations()); });
  core.def("is_wide", [](const std::vector<std::string>& titles) { return data::is_wide_table(header_of(titles)); });
  core.def("is_long", [](const std::vector<std::string>& titles) { return data::is_long_table(header_of(titles)); });
  core.def("names_learners", names_learners);
  core.def("csv_rows", csv_rows);

  py::class_<data::Frame, std::shared_ptr<data::Frame>>(core, "Frame")
      .def(py::init(&frame_of))
      .def("row_on_line", data::row_on_line);
  py::class_<Database>(core, "Database").def(py::init());

  py::class_<Call> calls(core, "Call");
  calls.def(py::init<const std::string&, Sources>()).def("interrupt", &Call::interrupt);
  define_work(calls, "fit", fit);
  define_work(calls, "score", score);
  define_work(calls, "next_item", next_item);
  define_work(calls, "curves", curves);
  define_work(calls, "open", open_database);
  define_work(calls, "close", close_database);
  define_work(calls, "perform", perform_operation);
  define_work(calls, "write", write_file);
}

}  // namespace
}  // namespace ogive::python

PYBIND11_MODULE(_core, core) { ogive::python::define_module(core); }
