#include "ogive/engine/access/names.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/engine/session/session.hpp"
#include "ogive/tools/json/session.hpp"
#include "ogive/tools/server/problem.hpp"
#include "ogive/tools/server/routes/call.hpp"
#include "ogive/tools/server/routes/routes.hpp"

namespace ogive::tools {
namespace {

engine::SessionOptions session_options_in(const Call& call, const Fields& fields) {
  // With these a learner could choose their questions, or wear out the bank's best.
  for (const std::string name : {"select", "max_exposure", "pilots", "seed"}) {
    if (fields.has(name) && !call.token.is_owner()) {
      throw HttpError(403, "\"" + name + "\" needs the owner's token");
    }
  }
  // Assembling a long mock holds up everyone's answers.
  constexpr int kLongestForLearners = 200;
  const int longest = call.token.is_owner() ? engine::kLongestSession : kLongestForLearners;
  return {.mode = data::parse_session_mode(fields.text("mode").value_or("adaptive")),
          .select = data::parse_selection_rule(fields.text("select").value_or("auto")),
          .length = fields.integer("length", 1, longest),
          .min_length = fields.integer("min_length", 1, longest),
          .max_length = fields.integer("max_length", 1, longest),
          .precision = fields.number("precision"),
          .confidence = fields.number("confidence"),
          .minutes = fields.number("minutes"),
          .max_exposure = fields.number("max_exposure"),
          .pilots = fields.integer("pilots", 0, engine::kLongestSession).value_or(0),
          .shuffle_options = fields.boolean("shuffle_options").value_or(false),
          .domain = fields.text("domain").value_or(""),
          .topic = fields.text("topic").value_or(""),
          .seed = fields.integer("seed")};
}

HttpResponse get_preflight(const Call& call) {
  const engine::SessionOptions options = session_options_in(call, call.query({"mode", "length"}));
  return json_response(preflight_json(engine::preflight_session(call.exam(), options)));
}

HttpResponse get_sessions(const Call& call) {
  const Page page(call.query({"limit", "offset"}));
  return json_response(page.of(engine::list_sessions(call.exam(), call.path.at("learner")), session_summary_json));
}

/// Given a key that it has seen, the engine returns the session that the key opened.
HttpResponse post_session(const Call& call) {
  const Fields body = call.body({"mode", "length", "min_length", "max_length", "precision", "confidence", "minutes",
                                 "shuffle_options", "domain", "topic", "select", "max_exposure", "pilots", "seed"});
  const std::string_view key = call.request->header("idempotency-key");
  return json_response(session_json(engine::start_session(
                           call.exam(), engine::checked_name("a learner", call.path.at("learner")),
                           session_options_in(call, body), key.empty() ? "" : call.token.id + ":" + std::string(key))),
                       201);
}

HttpResponse get_session(const Call& call) {
  return json_response(session_json(engine::show_session(call.exam(), call.path.at("session"))));
}

HttpResponse post_answer(const Call& call) {
  const Fields body = call.body({"item", "answer", "correct", "seconds", "advance"});
  const engine::SessionAnswer answer{.item = body.required_text("item"),
                                     .letters = body.letters("answer").value_or(""),
                                     .correct = body.boolean("correct"),
                                     .seconds = body.number("seconds"),
                                     .advance = body.boolean("advance").value_or(true)};
  return json_response(session_json(engine::answer_question(call.exam(), call.path.at("session"), answer)));
}

HttpResponse delete_answer(const Call& call) {
  return json_response(session_json(engine::clear_answer(call.exam(), call.path.at("session"), call.path.at("item"))));
}

HttpResponse put_flag(const Call& call) {
  const bool flagged = *call.body({"flagged"}).with("flagged").boolean("flagged");
  return json_response(
      session_json(engine::flag_question(call.exam(), call.path.at("session"), call.path.at("item"), flagged)));
}

HttpResponse put_position(const Call& call) {
  const auto position = static_cast<std::size_t>(*call.body({"position"}).with("position").integer("position", 1));
  return json_response(session_json(engine::go_to_question(call.exam(), call.path.at("session"), position)));
}

HttpResponse post_submit(const Call& call) {
  call.expect_no_fields();
  return json_response(session_json(engine::submit_session(call.exam(), call.path.at("session"))));
}

HttpResponse get_review(const Call& call) {
  return json_response(session_review_json(engine::review_session(call.exam(), call.path.at("session"))));
}

}  // namespace

// A repeated write gets the session as it now stands, which is of more use than the first reply and costs no space.
std::vector<Route> session_routes() {
  constexpr Access kLearner = Access::learner;
  return {
      {"POST", "/v1/exams/{exam}/sessions/{session}/answers", kLearner, Lane::write, post_answer, get_session},
      {"GET", "/v1/exams/{exam}/learners/{learner}/sessions", kLearner, Lane::read, get_sessions},
      {"POST", "/v1/exams/{exam}/learners/{learner}/sessions", kLearner, Lane::write, post_session, post_session},
      {"GET", "/v1/exams/{exam}/sessions/{session}", kLearner, Lane::read, get_session},
      {"DELETE", "/v1/exams/{exam}/sessions/{session}/answers/{item}", kLearner, Lane::write, delete_answer,
       get_session},
      {"PUT", "/v1/exams/{exam}/sessions/{session}/flags/{item}", kLearner, Lane::write, put_flag, get_session},
      {"PUT", "/v1/exams/{exam}/sessions/{session}/position", kLearner, Lane::write, put_position, get_session},
      {"POST", "/v1/exams/{exam}/sessions/{session}/submit", kLearner, Lane::write, post_submit, get_session},
      {"GET", "/v1/exams/{exam}/sessions/{session}/review", kLearner, Lane::read, get_review},
      {"GET", "/v1/exams/{exam}/preflight", Access::owner, Lane::read, get_preflight},
  };
}

}  // namespace ogive::tools
