ogive_add_library(analytics)
ogive_embed(ogive_analytics ogive::analytics */*.css */*.js)
target_link_libraries(ogive_analytics PUBLIC ogive::irt fmt::fmt PRIVATE Boost::headers PkgConfig::libsodium)
