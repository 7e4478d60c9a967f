ogive_add_library(data)
ogive_embed(ogive_data ogive::data store/schema/*.sql)
target_link_libraries(ogive_data
  PUBLIC fmt::fmt
  PRIVATE Boost::headers nlohmann_json::nlohmann_json pugixml::pugixml SQLiteCpp SQLite::SQLite3
          tomlplusplus::tomlplusplus ZLIB::ZLIB
          PkgConfig::gumbo PkgConfig::libsodium PkgConfig::libzip PkgConfig::md4c PkgConfig::utf8proc)
