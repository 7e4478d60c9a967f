ogive_add_library(irt)
target_link_libraries(ogive_irt PRIVATE Boost::headers Eigen3::Eigen hwy::hwy TBB::tbb)
