include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/PublicHeaders.cmake)

foreach(header IN LISTS OGIVE_PUBLIC_HEADERS)
  get_filename_component(folder "${header}" DIRECTORY)
  install(FILES "${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/ogive/${folder}")
endforeach()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ogive")
install(TARGETS ogive_irt EXPORT irt INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT irt NAMESPACE ogive:: DESTINATION "${package_folder}")
if(TARGET ogive::engine)
  install(TARGETS ogive_records ogive_data ogive_analytics ogive_engine EXPORT engine)
  install(EXPORT engine NAMESPACE ogive:: DESTINATION "${package_folder}")
endif()
# A program written against one release builds with every later one.
write_basic_package_version_file(ogiveConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ogiveConfig.cmake cmake/Dependencies.cmake "${PROJECT_BINARY_DIR}/ogiveConfigVersion.cmake"
        DESTINATION "${package_folder}")

set(doc_folder "${CMAKE_INSTALL_DATAROOTDIR}/doc/ogive")
install(FILES README.md LICENSE DESTINATION "${doc_folder}")
install(DIRECTORY docs DESTINATION "${doc_folder}" PATTERN build EXCLUDE)

if(TARGET ogive)
  install(TARGETS ogive)
  # The program writes these itself after linking; see tools/CMakeLists.txt.
  if(NOT CMAKE_CROSSCOMPILING)
    set(generated "${PROJECT_BINARY_DIR}/generated")
    install(FILES "${generated}/ogive.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES "${generated}/ogive.bash" RENAME ogive
            DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
    install(FILES "${generated}/_ogive" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
  endif()
endif()
