cmake_minimum_required(VERSION 3.21)
project(ogive_examples LANGUAGES CXX)

set(OGIVE_GIT_URL "" CACHE STRING "Fetch and build ogive from here instead of using an installed one")
set(OGIVE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(OGIVE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(ogive GIT_REPOSITORY "${OGIVE_GIT_URL}" GIT_TAG "${OGIVE_GIT_TAG}")
  FetchContent_MakeAvailable(ogive)
elseif(NOT TARGET ogive::irt)
  find_package(ogive REQUIRED)
endif()

add_executable(fit_and_score fit_and_score.cpp)
target_link_libraries(fit_and_score PRIVATE ogive::irt)

if(TARGET ogive::engine)
  add_executable(adaptive_exam adaptive_exam.cpp)
  target_link_libraries(adaptive_exam PRIVATE ogive::engine)
endif()
