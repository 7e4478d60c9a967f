#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> events_operations() { return {}; }

}  // namespace ogive::tools
