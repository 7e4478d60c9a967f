# `cpack` in the build folder makes one .deb: the program, its manual, and the libraries with their headers.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ogive developers")
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/DebianLayout.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "ogive calibrates a question bank with item response theory, runs adaptive
mock exams on it, and tells each learner their chance of passing. This
package holds the program, its manual and the static C++ libraries.")
# The program's dependencies are read from the binary. Only those who link the libraries need the suggested ones.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(REGEX MATCH "^[0-9]+" icu_release "${ICU_VERSION}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libicu${icu_release}, coinor-libcbc3, tzdata")  # Loaded on demand, so not named there.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS
  sqlite3 pkg-config libfmt-dev libgumbo-dev libhwy-dev libmd4c-dev libpugixml-dev libsodium-dev libsqlite3-dev
  libsqlitecpp-dev libtbb-dev libtomlplusplus-dev libutf8proc-dev libyaml-dev libzip-dev zlib1g-dev
  libhowardhinnant-date-dev)
include(CPack)
