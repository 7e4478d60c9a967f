#include "ogive/engine/access/sites.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::engine {
namespace {

bool is_host_byte(char c) {
  return data::scan::is_lower(c) || data::scan::is_digit(c) || c == '.' || c == '-' || c == '_';
}
bool is_ipv6_byte(char c) { return data::scan::is_digit(c) || (c >= 'a' && c <= 'f') || c == ':'; }

/// Takes a name or an IP address. Empty if there is none.
std::string take_host(std::string_view& text) {
  if (!text.starts_with('[')) {
    return std::string(data::scan::take_while(text, is_host_byte));
  }
  text.remove_prefix(1);
  const std::string_view address = data::scan::take_while(text, is_ipv6_byte);
  return !address.empty() && data::scan::take(text, {"]"}) ? fmt::format("[{}]", address) : "";
}

std::string origin_of_address(std::string_view address) {
  constexpr std::size_t kLongestHost = 253;
  constexpr int kHighestPort = 65'535;
  const auto refusal = [address](std::string_view cause) {
    return data::Error::invalid(fmt::format("{} cannot name a site: {}", data::in_quotes(address), cause));
  };
  std::string lowered(data::trim(address));
  std::ranges::transform(lowered, lowered.begin(), data::scan::lower);
  std::string_view rest = lowered;
  const bool is_secure = rest.starts_with("https://");
  if (rest.find('*') != std::string_view::npos) {
    throw refusal("a * stands for nothing here, so add each site by its own address");
  }
  if (!std::ranges::all_of(rest, data::scan::is_ascii)) {
    throw refusal("write an international name in its ASCII form, which has xn-- in it");
  }
  if (!data::scan::take(rest, {"https://", "http://"})) {
    throw refusal("start with https:// or http://, as in https://example.com");
  }
  const std::string host = take_host(rest);
  const int usual_port = is_secure ? 443 : 80;
  int port = usual_port;
  if (data::scan::take(rest, {":"})) {
    const std::string digits(data::scan::take_while(rest, data::scan::is_digit));
    port = digits.empty() || digits.size() > 5 ? 0 : std::stoi(digits);
  }
  if (host.empty() || host.size() > kLongestHost || port < 1 || port > kHighestPort ||
      !(rest.empty() || rest.starts_with('/'))) {
    throw refusal("give its host and any port, as in https://example.com or http://localhost:3000");
  }
  std::string origin =
      fmt::format("{}://{}{}", is_secure ? "https" : "http", host, port == usual_port ? "" : fmt::format(":{}", port));
  if (rest.size() > 1) {
    throw refusal(fmt::format("a site is allowed as a whole, so leave out the path and give {}", origin));
  }
  return origin;
}

}  // namespace

data::SiteOrigin allow_site(Workspace& workspace, std::string_view address) {
  const std::string origin = origin_of_address(address);
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  data::SiteOrigin site = data::save_site_origin(workspace.database(), origin, workspace.clock());
  transaction.commit();
  return site;
}

data::SiteOrigin disallow_site(Workspace& workspace, std::string_view id) {
  const std::string origin = id.find("://") == std::string_view::npos ? "" : origin_of_address(id);
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  const std::vector<data::SiteOrigin> sites = data::load_site_origins(workspace.database());
  const auto found = std::ranges::find_if(
      sites, [&](const data::SiteOrigin& site) { return site.origin == origin || std::to_string(site.id) == id; });
  if (found == sites.end()) {
    throw data::Error::not_found(fmt::format("{} is not on the list of allowed sites", data::in_quotes(id)));
  }
  data::delete_site_origin(workspace.database(), found->id);
  transaction.commit();
  return *found;
}

}  // namespace ogive::engine
