ogive_add_library(irt)
ogive_vectorise(responses.cpp)
ogive_use_headers(ogive_irt Boost::headers Eigen3::Eigen)
target_link_libraries(ogive_irt PRIVATE hwy::hwy TBB::tbb)
