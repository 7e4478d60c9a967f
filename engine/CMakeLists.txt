ogive_add_library(engine)
target_link_libraries(ogive_engine PUBLIC ogive::irt ogive::data ogive::analytics PRIVATE Boost::headers)
