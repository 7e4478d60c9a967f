find_package(Catch2 REQUIRED CONFIG)

add_library(ogive_test_support OBJECT)
ogive_configure(ogive_test_support)
ogive_add_sources(ogive_test_support support)
ogive_expose_headers(ogive_test_support tests)
target_compile_options(ogive_test_support PRIVATE -O0)
target_link_libraries(ogive_test_support PUBLIC Catch2::Catch2)

# One program per library, from the folder of the same name. tests/end_to_end drives the real binary with pytest.
foreach(folder IN ITEMS irt data analytics engine tools)
  add_executable(${folder}_tests)
  ogive_configure(${folder}_tests)
  ogive_add_sources(${folder}_tests ${folder})
  # Optimising Catch2's macros takes far longer than it saves; the libraries under test stay optimised.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE ogive::${folder} ogive_test_support Boost::headers)
  add_test(NAME ${folder} COMMAND ${folder}_tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

target_link_libraries(irt_tests PRIVATE Eigen3::Eigen)
target_link_libraries(data_tests PRIVATE SQLiteCpp)

# The manual's examples, built here as well so that the warnings, clang-tidy and the sanitizers see them.
add_subdirectory("${PROJECT_SOURCE_DIR}/docs/examples" examples)
foreach(example IN ITEMS fit_and_score adaptive_exam)
  ogive_configure(${example})
endforeach()
add_test(NAME fit_and_score COMMAND fit_and_score)
add_test(NAME adaptive_exam COMMAND adaptive_exam :memory: questions.csv votes.csv
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/docs/examples")

add_subdirectory(releases)
