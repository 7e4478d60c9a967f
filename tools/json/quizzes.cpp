#include "ogive/tools/json/quizzes.hpp"

namespace ogive::tools {
namespace {

Json answer_shares_json(const std::optional<engine::AnswerShares>& shares) {
  if (!shares) {
    return nullptr;
  }
  return {{"answers", shares->answers}, {"share_right", or_null(shares->right)}, {"option_shares", shares->options}};
}

}  // namespace

Json limits_json(const engine::PracticeLimits& limits) {
  if (limits.empty()) {
    return nullptr;
  }
  return {
      {"only", or_null(limits.only)}, {"domains", limits.domains}, {"topics", limits.topics}, {"items", limits.items}};
}

Json crowds_json(const engine::Crowds& crowds) {
  return {{"community", answer_shares_json(crowds.community)},
          {"learners", answer_shares_json(crowds.learners)},
          {"community_prefers", crowds.community_prefers.labels()}};
}

Json question_note_json(const engine::QuestionNote& note) {
  return {{"item", note.item}, {"bookmarked", note.bookmarked}, {"note", or_null(note.note)}};
}

Json met_question_json(const engine::MetQuestion& met) {
  Json json = question_note_json(met);
  json.update({{"stem", met.stem},
               {"domain", or_null(met.domain)},
               {"answers", met.answers},
               {"missed", met.missed},
               {"retired", met.retired}});
  return json;
}

Json suggestion_json(const engine::Suggestion& line) {
  return {{"kind", line.kind}, {"name", line.name}, {"title", line.title}, {"detail", or_null(line.detail)}};
}

}  // namespace ogive::tools
