#include <string>
#include <vector>

#include "ogive/tools/cli/program/program.hpp"

int main(int argc, char** argv) {
  return ogive::tools::run_program(argv[0], std::vector<std::string>(argv + 1, argv + argc));
}
