#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> learners_operations() { return {}; }

}  // namespace ogive::tools
