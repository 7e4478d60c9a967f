ogive_add_library(engine)
ogive_use_headers(ogive_engine Boost::headers)
target_link_libraries(ogive_engine PUBLIC ogive::irt ogive::data ogive::analytics)
