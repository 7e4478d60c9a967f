#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> uploads_operations() { return {}; }

}  // namespace ogive::tools
