# The plain values are a library of their own, so that analytics can see them and nothing else of this folder.
ogive_define_library(records)
ogive_add_sources(ogive_records records)
target_sources(ogive_records PRIVATE error.cpp)
file(GLOB shared_headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.hpp)
set(root "${PROJECT_BINARY_DIR}/include/records")
file(MAKE_DIRECTORY "${root}/ogive/data")
foreach(name IN LISTS shared_headers ITEMS records)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${name}" "${root}/ogive/data/${name}" SYMBOLIC)
endforeach()
target_include_directories(ogive_records PUBLIC "$<BUILD_INTERFACE:${root}>")
target_link_libraries(ogive_records PUBLIC fmt::fmt PRIVATE PkgConfig::libutf8proc)

ogive_add_library(data data/records/ data/error)
ogive_vectorise(results/frame_log.cpp)
ogive_embed(ogive_data ogive::data store/schema/*.sql)
ogive_use_headers(ogive_data Boost::headers nlohmann_json::nlohmann_json tsl::robin_map)
target_include_directories(ogive_data SYSTEM PRIVATE ${ICU_INCLUDE_DIRS})  # The library itself is loaded on demand.
target_link_libraries(ogive_data
  PUBLIC ogive::records
  PRIVATE pugixml::pugixml SQLiteCpp SQLite::SQLite3 tomlplusplus::tomlplusplus ZLIB::ZLIB ${CMAKE_DL_LIBS}
          PkgConfig::gumbo PkgConfig::libsodium PkgConfig::libutf8proc PkgConfig::libzip PkgConfig::md4c PkgConfig::yaml-0.1)
