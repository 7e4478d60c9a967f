#include "ogive/data/store/exams.hpp"
#include "ogive/engine/access/names.hpp"
#include "ogive/tools/json/calibration.hpp"
#include "ogive/tools/json/status.hpp"
#include "ogive/tools/server/advice.hpp"
#include "ogive/tools/server/routes/call.hpp"
#include "ogive/tools/server/routes/routes.hpp"

namespace ogive::tools {
namespace {

HttpResponse get_exams(const Call& call) {
  const Page page(call.query({"limit", "offset"}));
  return json_response(page.of(call.workspace->exam_names(), [&](const std::string& name) {
    return status_json(engine::exam_status(call.workspace->exam(name)));
  }));
}

/// A job, because the status of an exam that does exist takes a pass over its log.
HttpResponse post_exam(const Call& call) {
  const std::string name = engine::checked_name("an exam", call.body({"exam"}).required_text("exam"));
  return json_response(status_json(engine::exam_status(call.workspace->ensure_exam(name))));
}

HttpResponse get_exam(const Call& call) { return json_response(status_json(engine::exam_status(call.exam()))); }

HttpResponse get_outline(const Call& call) {
  return json_response(outline_json(call.path.at("exam"), engine::exam_outline(call.exam())));
}

HttpResponse get_items(const Call& call) {
  const Page page(call.query({"limit", "offset"}));
  return json_response(page.of(engine::list_items(call.exam()), item_json));
}

HttpResponse get_item(const Call& call) {
  const engine::Exam exam = call.exam();
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::ItemIndex item = exam.bank()->require(call.path.at("item"));
  return json_response(item_json(engine::list_items(exam)[item]));
}

HttpResponse get_calibrations(const Call& call) {
  const Page page(call.query({"limit", "offset"}));
  return json_response(page.of(calibration_history_json(engine::calibration_history(call.exam())), std::identity()));
}

HttpResponse post_calibration(const Call& call) {
  const std::string model = call.body({"model"}).word("model", {"auto", "rasch", "1pl", "2pl", "3pl"}).value_or("auto");
  return json_response(
      calibrate_result_json(advised(engine::calibrate(call.exam(), {.model = irt::parse_model(model)}), http_advice)),
      201);
}

HttpResponse put_active_calibration(const Call& call) {
  const std::optional<int> number = call.body({"calibration"}).with("calibration").integer("calibration", 1);
  return json_response(calibration_json(engine::activate_calibration(call.exam(), number)));
}

}  // namespace

std::vector<Route> bank_routes() {
  return {
      {"GET", "/v1/exams", Access::owner, Lane::analysis, get_exams},
      {"POST", "/v1/exams", Access::owner, Lane::job, post_exam},
      {"GET", "/v1/exams/{exam}", Access::owner, Lane::analysis, get_exam},
      {"GET", "/v1/exams/{exam}/outline", Access::learner, Lane::read, get_outline},
      {"GET", "/v1/exams/{exam}/items", Access::owner, Lane::analysis, get_items},
      {"GET", "/v1/exams/{exam}/items/{item}", Access::owner, Lane::analysis, get_item},
      {"GET", "/v1/exams/{exam}/calibrations", Access::owner, Lane::read, get_calibrations},
      {"POST", "/v1/exams/{exam}/calibrations", Access::owner, Lane::job, post_calibration},
      {"PUT", "/v1/exams/{exam}/calibrations/active", Access::owner, Lane::write, put_active_calibration},
  };
}

}  // namespace ogive::tools
