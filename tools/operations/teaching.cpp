#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> teaching_operations() { return {}; }

}  // namespace ogive::tools
