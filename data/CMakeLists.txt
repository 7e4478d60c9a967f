ogive_add_library(data)
ogive_embed(ogive_data ogive::data store/schema/*.sql)
ogive_use_headers(ogive_data Boost::headers nlohmann_json::nlohmann_json tsl::robin_map)
target_include_directories(ogive_data SYSTEM PRIVATE ${ICU_INCLUDE_DIRS})  # The library itself is loaded on demand.
target_link_libraries(ogive_data
  PUBLIC fmt::fmt
  PRIVATE pugixml::pugixml SQLiteCpp SQLite::SQLite3 tomlplusplus::tomlplusplus ZLIB::ZLIB ${CMAKE_DL_LIBS}
          PkgConfig::gumbo PkgConfig::libsodium PkgConfig::libutf8proc PkgConfig::libzip PkgConfig::md4c PkgConfig::yaml-0.1)
