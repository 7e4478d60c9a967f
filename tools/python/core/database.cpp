#include "ogive/tools/python/core/database.hpp"

#include <algorithm>
#include <array>

#include "ogive/engine/access/branding.hpp"
#include "ogive/tools/operations/calibration.hpp"
#include "ogive/tools/operations/simulation.hpp"
#include "ogive/tools/operations/sites.hpp"
#include "ogive/tools/operations/table.hpp"
#include "ogive/tools/operations/transfer.hpp"
#include "ogive/tools/python/core/advice.hpp"

namespace ogive::python {
namespace {

engine::InputFiles files_to_import(const Call& call, engine::ImportKind kind) {
  engine::InputFiles files;
  for (const Source& source : call.sources("files")) {
    const std::string* path = std::get_if<std::string>(&source);
    files.push_back(path != nullptr ? std::move(engine::read_input_files({*path}, kind).at(0))
                                    : data::as_csv(*std::get<1>(source)));
  }
  return files;
}

/// What a front end brings beside the fields.
void add_files(std::any& request, Call& call, const std::optional<std::string>& exam) {
  if (auto* import = std::any_cast<tools::ImportFiles>(&request)) {
    import->options.exam = exam;
    import->files = files_to_import(call, import->kind);
  } else if (auto* predict = std::any_cast<tools::Predict>(&request); predict != nullptr && call.has("log")) {
    predict->in_order = call.read_log("log");
  } else if (predict != nullptr) {
    predict->pairs = call.read_with(data::read_pairs, "pairs");
  } else if (auto* logo = std::any_cast<tools::SetLogo>(&request)) {
    logo->file = data::read_input_file(std::get<std::string>(call.sources("file").at(0)));
  } else if (auto* simulate = std::any_cast<tools::Simulate>(&request)) {
    if (call.has("truth")) {
      simulate->truth = {"truth", call.read_with(data::read_parameters, "truth")};
    }
    if (call.has("replay")) {
      simulate->replay = call.read_log("replay");
    }
  }
}

/// An export has no fields, since the command line makes a command of each kind.
tools::Fields fields_for_python(const tools::Operation& operation, std::any& request) {
  auto* const exporting = std::any_cast<tools::ExportData>(&request);
  if (exporting == nullptr) {
    return operation.fields(request);
  }
  return {tools::required({"kind", tools::enum_into<engine::ImportKind>(exporting->kind, tools::kImportKinds)}),
          {"question_format",
           tools::enum_into<engine::QuestionFormat>(exporting->question_format, {"csv", "json", "moodle-xml"})},
          {"parameter_format",
           tools::enum_into<engine::ParameterFormat>(exporting->parameter_format, {"csv", "catr", "mirt"})}};
}

Json describe_field(const tools::Field& field) {
  constexpr std::array<std::string_view, 8> kKinds{"text",    "letters", "word",  "boolean",
                                                   "integer", "number",  "texts", "records"};
  return {{"name", field.name},
          {"kind", kKinds.at(static_cast<std::size_t>(field.binding.kind))},
          {"words", field.binding.words},
          {"help", field.help},
          {"required", field.is_required}};
}

}  // namespace

void Database::open(const std::string& path, bool create) {
  const std::scoped_lock lock(turn_);
  workspace_ = std::make_unique<engine::Workspace>(path, engine::WorkspaceOptions{.create = create});
}

void Database::close() {
  const std::scoped_lock lock(turn_);
  workspace_.reset();
}

Json Database::perform(const std::string& name, const std::optional<std::string>& exam, Call& call) {
  const auto operation = std::ranges::find(tools::all_operations(), name, &tools::Operation::name);
  if (operation == tools::all_operations().end()) {
    throw data::Error::not_found("there is no operation " + data::in_quotes(name));
  }
  std::any request = operation->new_request();
  std::any spare = operation->new_request();
  if (operation->type == typeid(tools::Predict) || operation->type == typeid(tools::Simulate)) {
    call.take_reading_options();
  }
  call.fill(fields_for_python(*operation, request), fields_for_python(*operation, spare));
  add_files(request, call, exam);

  const std::scoped_lock lock(turn_);
  if (!workspace_) {
    throw data::Error::invalid("the workspace is closed");
  }
  tools::Context context{.workspace = *workspace_, .exam_name = exam, .adviser = advice, .progress = call.progress()};
  Json reply = engine::solving_here([&](const std::shared_ptr<const engine::Solved>& solved) {
    context.solved = solved;
    return operation->perform(*operation, context, request);
  });
  if (operation->gives_listing && reply.at("results").empty()) {
    reply["blank_entry"] = operation->blank_entry();
  }
  if (operation->gives_html) {
    reply = engine::branded_page(*workspace_, reply.get<std::string>());
  }
  return reply;
}

Json describe_operations() {
  return tools::json_array(tools::all_operations(), [](const tools::Operation& operation) {
    std::any request = operation.new_request();
    Json described{{"name", operation.name},
                   {"summary", operation.summary},
                   {"gives", operation.gives_listing ? "list"
                             : operation.gives_html  ? "page"
                                                     : "result"},
                   {"is_job", operation.work == tools::Work::job},
                   {"fields", tools::json_array(fields_for_python(operation, request), describe_field)}};
    for (std::size_t kind = 0; operation.type == typeid(tools::ImportFiles) && kind < tools::kImportKinds.size();
         ++kind) {
      described["options"][tools::kImportKinds.at(kind)] =
          tools::options_of_import(static_cast<engine::ImportKind>(kind));
    }
    return described;
  });
}

}  // namespace ogive::python
