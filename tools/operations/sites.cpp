#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> sites_operations() { return {}; }

}  // namespace ogive::tools
