#include "ogive/data/limits.hpp"  // TEMPORARY FORWARDER
