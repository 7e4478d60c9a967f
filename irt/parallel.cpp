#include "ogive/irt/parallel.hpp"

#include <optional>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include "ogive/irt/check.hpp"

namespace ogive::irt {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1) {
    task(0);  // Small jobs never start the worker threads.
    return;
  }
  tbb::parallel_for(std::size_t{0}, count, task);
}

void limit_threads(std::size_t threads) {
  check_positive("threads", static_cast<double>(threads));
  static std::optional<tbb::global_control> limit;
  limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace ogive::irt
