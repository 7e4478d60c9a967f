#include "ogive/data/output/output_file.hpp"  // TEMPORARY FORWARDER
