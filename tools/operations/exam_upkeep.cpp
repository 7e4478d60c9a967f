#include "ogive/tools/operations/exam_upkeep.hpp"

namespace ogive::tools {

Fields AddExamVersion::fields() {
  constexpr Range kSomeDomains{0, 1000};
  const auto add_rename = [this] {
    data::DomainMove& move = order.renames.emplace_back();
    return Fields{required({"from", into(move.from), "NAME"}), required({"to", into(move.to), "NAME"})};
  };
  return {{"name", into(order.name), "NAME", "What to call it, such as the vendor's code for it"},
          {"from", into(order.from), "YYYY-MM-DD", "The day on which it takes effect by itself (default: today)"},
          {"time_zone", into(order.time_zone), "ZONE", "Where that day begins (default: this machine's zone)"},
          {"blueprint", into(order.blueprint), "TOML", "The new blueprint (default: today's, under the new names)"},
          {"keep_rules", into(order.keep_rules), "", "Carry today's constraints and lists over into the new blueprint"},
          {"renames", Binding{.kind = Binding::Kind::records, .add_record = add_rename}, "JSON",
           "Domains that get a new name. Those with the same new name are merged", kSomeDomains},
          {"drops", into(order.drops), "DOMAIN", "Domains whose questions are retired", kSomeDomains},
          {"dry_run", into(order.dry_run), "", "Show what would happen; store nothing"}};
}

}  // namespace ogive::tools
