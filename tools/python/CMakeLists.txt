# Puts the whole package in python/ogive of the build folder, from where setup.py makes the wheel.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED CONFIG)
set(package "${PROJECT_BINARY_DIR}/python/ogive")

pybind11_add_module(ogive_python NO_EXTRAS)
ogive_configure(ogive_python)
ogive_add_sources(ogive_python core)
ogive_vectorise(core/frames.cpp)
set_target_properties(ogive_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}")
target_compile_definitions(ogive_python PRIVATE OGIVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(ogive_python PRIVATE ogive_operations Boost::headers tsl::robin_map)
# Other modules in the process see none of our symbols, nor we theirs.
target_link_options(ogive_python PRIVATE LINKER:--exclude-libs,ALL)

file(GLOB sources CONFIGURE_DEPENDS ogive/*.py ogive/_core.pyi ogive/py.typed)
add_custom_command(
  OUTPUT "${package}/_operations.py"
  COMMAND "${CMAKE_COMMAND}" -E copy ${sources} "${package}"
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/write_operations.py" "$<TARGET_FILE:ogive_python>"
          "${package}/_operations.py"
  DEPENDS ogive_python write_operations.py ${sources}
  VERBATIM)
add_custom_target(python_package ALL DEPENDS "${package}/_operations.py")
