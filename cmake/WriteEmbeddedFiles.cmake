# Run by ogive_embed: writes FILES into OUTPUT as raw string literals.
set(code "#include <stdexcept>\n#include <string>\n#include <string_view>\n\nnamespace ${NAMESPACE} {\n")
string(APPEND code "std::string_view embedded_file(std::string_view path) {\n  using namespace std::string_view_literals;\n")
foreach(file IN LISTS FILES)
  file(READ "${file}" content)
  string(APPEND code "  if (path == \"${file}\") {\n    return R\"ogive_embed(${content})ogive_embed\"sv;\n  }\n")
endforeach()
string(APPEND code "  throw std::logic_error(\"no embedded file \" + std::string(path));\n}\n}\n")
file(WRITE "${OUTPUT}" "${code}")
