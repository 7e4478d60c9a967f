ogive_add_library(analytics)
ogive_embed(ogive_analytics ogive::analytics */*.css */*.js)
ogive_use_headers(ogive_analytics Boost::headers Eigen3::Eigen)
target_link_libraries(ogive_analytics PUBLIC ogive::irt ogive::records PRIVATE PkgConfig::libsodium)
