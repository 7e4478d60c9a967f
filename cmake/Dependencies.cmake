# The libraries that ogive's own are linked with, all from the system; tools/scripts/setup.sh names the Debian packages.
# The build and the installed ogiveConfig.cmake both read this file. Each macro leaves what it lacks in ogive_missing.

macro(ogive_find_packages)
  foreach(ogive_package IN ITEMS ${ARGN})
    find_package(${ogive_package} QUIET)
    if(NOT ${ogive_package}_FOUND)
      list(APPEND ogive_missing ${ogive_package})
    endif()
  endforeach()
endmacro()

macro(ogive_find_irt_libraries)
  set(ogive_missing "")
  ogive_find_packages(hwy TBB Threads)
endmacro()

macro(ogive_find_engine_libraries)
  set(ogive_missing "")
  ogive_find_packages(date fmt pugixml SQLite3 tomlplusplus ZLIB PkgConfig)
  if(SQLite3_FOUND)
    ogive_find_packages(SQLiteCpp)  # Without SQLite, its own search is a fatal error.
  endif()
  if(PkgConfig_FOUND)
    foreach(ogive_module IN ITEMS gumbo libsodium libutf8proc libzip md4c yaml-0.1)
      pkg_check_modules(${ogive_module} QUIET IMPORTED_TARGET ${ogive_module})
      if(NOT ${ogive_module}_FOUND)
        list(APPEND ogive_missing ${ogive_module})
      endif()
    endforeach()
  endif()
endmacro()
