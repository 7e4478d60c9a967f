#include "ogive/tools/json/exam_versions.hpp"

#include "ogive/tools/json/blueprint.hpp"

namespace ogive::tools {

Json exam_version_json(const data::ExamVersion& version) {
  Json renames = Json::array();
  Json drops = Json::array();
  for (const data::DomainMove& move : version.moves) {
    if (move.to.empty()) {
      drops.push_back(move.from);
    } else {
      renames.push_back({{"from", move.from}, {"to", move.to}});
    }
  }
  return {{"name", version.name},
          {"from", version.starts_on},
          {"applied_at", time_or_null(version.applied_at)},
          {"change", or_null(version.change)},
          {"renames", renames},
          {"drops", drops},
          {"blueprint", owners_blueprint_json(version.blueprint)}};
}

Json version_effect_json(const engine::VersionEffect& effect) {
  Json json = exam_version_json(effect.version);
  json["waits"] = effect.waits;
  json["domains"] = json_array(effect.domains, [](const engine::VersionDomain& domain) {
    return Json{{"domain", or_null(domain.name)},
                {"was", domain.was},
                {"questions", domain.questions},
                {"share", domain.share}};
  });
  json["dropped"] = json_array(effect.dropped, [](const engine::VersionDomain& domain) {
    return Json{{"domain", domain.name}, {"questions", domain.questions}};
  });
  json["moved"] = effect.moved;
  json["retired"] = effect.retired;
  json["warnings"] = effect.warnings;
  return json;
}

}  // namespace ogive::tools
