#include "ogive/data/blueprint/blueprint_file.hpp"  // TEMPORARY FORWARDER
