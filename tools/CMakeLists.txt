# What every front end calls.
add_library(ogive_operations STATIC)
ogive_configure(ogive_operations)
ogive_add_sources(ogive_operations json)
ogive_add_sources(ogive_operations operations)
ogive_expose_headers(ogive_operations tools)
target_link_libraries(ogive_operations PUBLIC ogive::engine nlohmann_json::nlohmann_json)
ogive_suit_shared_objects(ogive_operations)

if(OGIVE_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(NOT OGIVE_BUILD_PROGRAM)
  return()
endif()

find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(uriparser REQUIRED CONFIG COMPONENTS char)
find_path(OGIVE_KATEX_FOLDER katex.min.js PATH_SUFFIXES share/javascript/katex REQUIRED
          DOC "KaTeX's katex.min.js, katex.min.css and fonts/, which Debian has in libjs-katex and fonts-katex")
file(GLOB katex_fonts "${OGIVE_KATEX_FOLDER}/fonts/*.woff2")
if(NOT katex_fonts)
  message(FATAL_ERROR "ogive needs KaTeX's fonts in ${OGIVE_KATEX_FOLDER}/fonts. tools/demo.sh installs them.")
endif()
# The server has the fonts beside the style sheet.
file(READ "${OGIVE_KATEX_FOLDER}/katex.min.css" katex_styles)
string(REPLACE "fonts/" "" katex_styles "${katex_styles}")
file(GENERATE OUTPUT katex.min.css CONTENT "${katex_styles}")

# The command line and the server, apart from main() so that tests can link them.
add_library(ogive_tools STATIC)
add_library(ogive::tools ALIAS ogive_tools)
ogive_configure(ogive_tools)
foreach(folder IN ITEMS cli demo server)
  ogive_add_sources(ogive_tools ${folder})
endforeach()
ogive_embed(ogive_tools ogive::tools cli/program/*.bash cli/program/*.roff cli/program/*.zsh demo/bank/*.csv
            demo/bank/*.toml server/*.json web/*/*.css web/*/*.html web/*/*.js web/*/*.svg
            UNDER web/katex
            SYSTEM_FILES "${OGIVE_KATEX_FOLDER}/katex.min.js" "${CMAKE_CURRENT_BINARY_DIR}/katex.min.css" ${katex_fonts})
target_compile_definitions(ogive_tools PRIVATE OGIVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(ogive_tools PUBLIC ogive_operations PRIVATE Boost::program_options uriparser::uriparser Threads::Threads)

add_executable(ogive main.cpp)
set_target_properties(ogive PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
ogive_configure(ogive)
target_link_libraries(ogive PRIVATE ogive::tools)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET ogive POST_BUILD
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:ogive>" "-DFOLDER=${PROJECT_BINARY_DIR}/generated"
            -P "${PROJECT_SOURCE_DIR}/cmake/WriteManual.cmake"
    VERBATIM)
endif()

# Each benchmarks/NAME.cpp is the program build/benchmark_NAME, built on request.
file(GLOB benchmarks CONFIGURE_DEPENDS benchmarks/*.cpp)
foreach(source IN LISTS benchmarks)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(benchmark_${name} EXCLUDE_FROM_ALL "${source}")
  set_target_properties(benchmark_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  ogive_configure(benchmark_${name})
  target_link_libraries(benchmark_${name} PRIVATE ogive::engine SQLite::SQLite3 Threads::Threads)
endforeach()
