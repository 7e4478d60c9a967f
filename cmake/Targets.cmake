# Compiler settings that every target shares.
function(ogive_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Designated initialisers leave members at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  # The hot loops are vectorised with Highway, so -O3 would only lengthen the build.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  if(OGIVE_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(OGIVE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
    # The checks hold millions of addresses. Fixed when linking, they halve the time that the program takes to start.
    target_link_options(${target} PRIVATE -no-pie "$<$<CXX_COMPILER_ID:GNU>:-static-libasan;-static-libubsan>")
  endif()
endfunction()

# Adds the sources under `folder` to a target. In a unity build each subfolder is one translation unit, or with
# OGIVE_WHOLE_UNITS the whole target, so names in anonymous namespaces must differ within a target. Highway re-includes
# *_simd.cpp files, which therefore stay apart.
function(ogive_add_sources target folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  foreach(left_out IN LISTS ARGN)
    list(FILTER sources EXCLUDE REGEX "/${left_out}[^/]*\\.cpp$")
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH relative "${PROJECT_SOURCE_DIR}" "${source}")
    get_filename_component(subfolder "${relative}" DIRECTORY)
    string(MAKE_C_IDENTIFIER "${subfolder}" group)
    if(OGIVE_WHOLE_UNITS)
      set(group whole)
    endif()
    if(NOT source MATCHES "_simd\\.cpp$")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endif()
  endforeach()
endfunction()

# For the few files whose plain loops run over every response, and are worth vectorising.
function(ogive_vectorise)
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endfunction()

# Makes the current folder's headers visible as "ogive/<folder>/...". Each folder has an include root of its own,
# so a target sees only the folders that it links and a wrong-way include fails to build.
function(ogive_expose_headers target folder)
  set(root "${PROJECT_BINARY_DIR}/include/${folder}")
  file(MAKE_DIRECTORY "${root}/ogive")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/ogive/${folder}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${root}>")
endfunction()

# Links libraries that are headers alone, which the users of an installed ogive therefore need not have.
function(ogive_use_headers target)
  foreach(library IN LISTS ARGN)
    target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${library}>")
  endforeach()
endfunction()

# Makes a library fit for linking into a shared object, such as the Python module, without losing any inlining.
function(ogive_suit_shared_objects target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# Defines ogive::<folder>. Inside another project it is built only if used.
function(ogive_define_library folder)
  add_library(ogive_${folder} STATIC)
  add_library(ogive::${folder} ALIAS ogive_${folder})
  ogive_configure(ogive_${folder})
  set_target_properties(ogive_${folder} PROPERTIES EXPORT_NAME ${folder} EXCLUDE_FROM_ALL $<NOT:$<BOOL:${OGIVE_INSTALL}>>)
  ogive_suit_shared_objects(ogive_${folder})
  if(OGIVE_SANITIZE)
    # Unoptimised, the mathematics is too slow to test. The rest builds a third faster with less.
    target_compile_options(ogive_${folder} PRIVATE $<IF:$<IN_LIST:${folder},irt$<SEMICOLON>analytics>,-O1,-Og>)
  endif()
endfunction()

# The same, from everything under the current folder but the sources whose paths end as given.
function(ogive_add_library folder)
  ogive_define_library(${folder})
  ogive_add_sources(ogive_${folder} . ${ARGN})
  ogive_expose_headers(ogive_${folder} ${folder})
endfunction()
