ogive_add_library(engine)
ogive_use_headers(ogive_engine Boost::headers)
target_link_libraries(ogive_engine PUBLIC ogive::irt ogive::data ogive::analytics PRIVATE ${CMAKE_DL_LIBS})

# The solver is loaded on demand, by the name that its library gives itself, such as libCbcSolver.so.3.
foreach(library IN ITEMS Clp CbcSolver)
  find_library(OGIVE_${library} ${library} HINTS ${CBC_LIBRARY_DIRS} REQUIRED)
  file(REAL_PATH "${OGIVE_${library}}" file)
  string(REGEX REPLACE "^.*/([^/]*\\.so\\.[0-9]+)[.0-9]*$" "\\1" file "${file}")
  target_compile_definitions(ogive_engine PRIVATE OGIVE_LIBRARY_${library}="${file}")
endforeach()
target_include_directories(ogive_engine SYSTEM PRIVATE ${CBC_INCLUDE_DIRS})

# One file alone reads time zones, so the others are spared the library's definitions.
target_link_libraries(ogive_engine INTERFACE $<LINK_ONLY:date::date-tz>)
set_source_files_properties(study/calendar.cpp PROPERTIES
  COMPILE_DEFINITIONS "$<TARGET_PROPERTY:date::date-tz,INTERFACE_COMPILE_DEFINITIONS>")
target_include_directories(ogive_engine SYSTEM PRIVATE "$<TARGET_PROPERTY:date::date-tz,INTERFACE_INCLUDE_DIRECTORIES>")
