#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> exam_upkeep_operations() { return {}; }

}  // namespace ogive::tools
