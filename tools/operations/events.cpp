#include "ogive/tools/operations/events.hpp"

namespace ogive::tools {

Json ReadEvents::to_json(const engine::Feed& feed) {
  const auto event_json = [](const data::Event& event) {
    Json json{{"id", std::to_string(event.row)},
              {"type", event.type},
              {"time", data::format_time(event.happened_at)},
              {"learner", or_null(event.learner)}};
    json.update(Json::parse(event.details));
    return json;
  };
  return {{"results", json_array(feed.events, event_json)}, {"next", feed.next}};
}

}  // namespace ogive::tools
