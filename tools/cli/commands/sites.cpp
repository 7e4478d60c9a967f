#include "ogive/tools/operations/sites.hpp"

#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"

namespace ogive::tools {
namespace {

StyledText describe_site_origins(const Listing<data::SiteOrigin>& sites, const Invocation& invocation) {
  if (sites.results.empty()) {
    return fmt::format("No site is on the list. To add one: {}\n",
                       invocation.command_line("origin add https://example.com"));
  }
  const auto row = [](const data::SiteOrigin& site) -> std::vector<std::string> {
    return {std::to_string(site.id), site.origin, data::format_time(site.added_at).substr(0, 10)};
  };
  return format_table({">Id", "Site", "Added"}, table_rows(sites.results, row));
}

StyledText describe_added_origin(const data::SiteOrigin& site, const Invocation& /*invocation*/) {
  return fmt::format("Pages of {} may now show your questions. A running server needs no restart.\n", site.origin);
}

StyledText describe_removed_origin(const data::SiteOrigin& site, const Invocation& /*invocation*/) {
  return fmt::format("{} is off the list.\n", site.origin);
}

StyledText describe_brand(const data::Brand& brand, const Invocation& /*invocation*/) {
  const auto or_none = [](const std::string& part) { return part.empty() ? "not set" : part; };
  return fmt::format("Name:   {}\nColour: {}\nLogo:   {}\n", or_none(brand.name), or_none(brand.colour),
                     brand.logo.empty() ? "not set" : "set");
}

void run_logo_set(Invocation& invocation) {
  const SetLogo request{data::read_input_file(invocation.arguments().front())};
  show_reply<SetLogo>(invocation, call(invocation, request), describe_brand);
}

}  // namespace

std::vector<Command> sites_commands() {
  return {described_command<ListOrigins>(describe_site_origins, {.example = "ogive origin list"}),
          described_command<AddOrigin>(describe_added_origin,
                                       {.arguments = {"ORIGIN"}, .example = "ogive origin add https://example.com"}),
          described_command<RemoveOrigin>(
              describe_removed_origin, {.arguments = {"ORIGIN"}, .example = "ogive origin remove https://example.com"}),
          described_command<ShowBrand>(describe_brand, {.example = "ogive brand show"}),
          described_command<SetBrand>(describe_brand,
                                      {.example = "ogive brand set --name \"Acme Academy\" --colour 0a7d55"}),
          command_for<SetLogo>({.arguments = {"FILE"}, .example = "ogive logo set logo.png", .run = run_logo_set}),
          described_command<RemoveLogo>(describe_brand, {.example = "ogive logo remove"})};
}

}  // namespace ogive::tools
