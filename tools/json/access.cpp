#include "ogive/tools/json/access.hpp"

namespace ogive::tools {

Json token_json(const data::Token& token) {
  const auto seat_json = [](const data::Seat& seat) {
    return Json{{"exam", seat.exam}, {"learner", seat.learner}, {"name", seat.shown_name}};
  };
  return {{"id", token.id},
          {"role", token.is_owner() ? "owner" : "learner"},
          {"exam", or_null(token.exam)},
          {"learner", or_null(token.learner)},
          {"name", token.seats.empty() ? Json(nullptr) : Json(token.seats.front().shown_name)},
          {"guest", token.guest},
          {"exams", json_array(token.seats, seat_json)},
          {"label", or_null(token.label)},
          {"created_at", data::format_time(token.created_at)},
          {"expires_at", time_or_null(token.expires_at)},
          {"revoked_at", time_or_null(token.revoked_at)}};
}

Json issued_token_json(const engine::IssuedToken& issued) {
  Json json = token_json(issued.token);
  json["token"] = issued.secret;
  json["link"] = issued.link();
  return json;
}

Json forgotten_json(const engine::Forgotten& forgotten) {
  return {{"rows", forgotten.rows},
          {"compacted", forgotten.compaction_fault.empty()},
          {"other_exams", forgotten.other_exams}};
}

}  // namespace ogive::tools
