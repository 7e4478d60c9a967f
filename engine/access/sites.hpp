#pragma once

#include <string>
#include <string_view>

#include "ogive/data/store/access/sites.hpp"
#include "ogive/engine/workspace.hpp"

// The owner's list of sites whose pages may call the API and show its elements.

namespace ogive::engine {

/// Stores the address as a browser would name its origin: "HTTPS://Example.com:443/" is "https://example.com". Throws
/// Error::invalid for one that no browser would send, such as one with a path or a wildcard.
data::SiteOrigin allow_site(Workspace& workspace, std::string_view address);

/// By its id or its address. Throws Error::not_found.
data::SiteOrigin disallow_site(Workspace& workspace, std::string_view id);

}  // namespace ogive::engine
