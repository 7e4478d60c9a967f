#include "ogive/tools/json/learners.hpp"

namespace ogive::tools {

Json listed_learner_json(const data::ListedLearner& listed) {
  return {{"learner", listed.learner.name},
          {"name", listed.learner.shown_name()},
          {"group", or_null(listed.learner.group)},
          {"answers", listed.answers},
          {"has_link", listed.has_link}};
}

Json merged_json(const engine::Merged& merged) {
  return {{"learner", merged.learner.name}, {"name", merged.learner.shown_name()},
          {"merged", merged.former_id},     {"responses", merged.responses},
          {"sessions", merged.sessions},    {"already_merged", merged.already_merged}};
}

Json guest_status_json(const engine::GuestStatus& status) {
  const data::GuestSettings& settings = status.settings;
  return {{"enabled", settings.enabled},
          {"days", settings.days},
          {"most_guests", settings.most_guests},
          {"guests_per_hour", settings.guests_per_hour},
          {"questions_per_guest", settings.questions_per_guest},
          {"questions_per_day", status.daily_questions},
          {"follows_bank", !settings.questions_per_day},
          {"guests", status.guests},
          {"questions_shown", status.questions_shown}};
}

}  // namespace ogive::tools
