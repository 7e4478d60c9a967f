#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> catalogue_operations() { return {}; }

}  // namespace ogive::tools
