#pragma once

#include <cstddef>
#include <functional>

namespace ogive::irt {

/// Calls `task(0)` .. `task(count - 1)` on all cores and rethrows the first exception. For a result that is the same
/// at any thread count, let each task write its own slot and combine the slots in order.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// Caps the threads that parallel_for uses, for the rest of the process.
void limit_threads(std::size_t threads);

}  // namespace ogive::irt
