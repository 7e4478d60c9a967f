#include "ogive/tools/cli/fitting.hpp"

#include <memory>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <malloc.h>
#include <sys/mman.h>

#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"

namespace ogive::tools {
namespace {

/// Reading a big log passes through several arrays of megabytes. By default each is mapped afresh and faulted in by
/// small pages, which takes a quarter of the command's time. This keeps them in one heap of huge pages, and reuses it.
void prepare_heap_for_log() {
#ifdef __GLIBC__
  constexpr int kHeapBytes = 32 << 20;  // The most that glibc takes as a threshold.
  constexpr std::size_t kHugePage = 2 << 20;
  mallopt(M_MMAP_THRESHOLD, kHeapBytes);
  mallopt(M_TRIM_THRESHOLD, 4 * kHeapBytes);
  std::vector<char> block;
  block.reserve(kHeapBytes - kHugePage);
  std::size_t size = block.capacity();
  if (void* start = block.data(); std::align(kHugePage, kHugePage, start, size) != nullptr) {
    madvise(start, size - size % kHugePage, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

Flag model_flag(const std::string& help) {
  std::optional<irt::Model> unused;
  Flag flag = flag_of(model_field(unused));
  flag.help = help.empty() ? flag.help : help;
  return flag;
}

data::ResponseLog read_log_argument(const Invocation& invocation, std::size_t position, data::WideNumbers numbers) {
  prepare_heap_for_log();
  const auto read = [&](data::InputFile file, data::Reading& reading) {
    reading.wide_numbers = numbers;
    return data::read_response_log(std::move(file), reading);
  };
  return read_file_with(read, invocation, invocation.arguments()[position]);
}

std::optional<irt::Model> model_of(const Invocation& invocation) {
  return irt::parse_model(invocation.text("model").value_or("auto"));
}

std::string describe_model(irt::Model model, const std::optional<irt::ModelChoice>& choice) {
  return wrap(fmt::format("Model: {}. {}", irt::name_of(model), choice ? engine::describe_choice(*choice) : ""));
}

}  // namespace ogive::tools
