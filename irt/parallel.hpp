#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace ogive::irt {

/// Calls `task(0)` .. `task(count - 1)` on all cores and rethrows the first exception. For a result that is the same
/// at any thread count, let each task write its own slot and combine the slots in order.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same in runs of `run_length` calls, for tasks too small to hand out one by one.
template <typename Task>
void parallel_for(std::size_t count, std::size_t run_length, const Task& task) {
  parallel_for((count + run_length - 1) / run_length, [&](std::size_t run) {
    for (std::size_t index = run * run_length; index < std::min(count, (run + 1) * run_length); ++index) {
      task(index);
    }
  });
}

/// Caps the threads that parallel_for uses, for the rest of the process.
void limit_threads(std::size_t threads);

}  // namespace ogive::irt
