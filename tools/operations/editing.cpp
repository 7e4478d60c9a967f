#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> editing_operations() { return {}; }

}  // namespace ogive::tools
