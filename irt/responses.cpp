#include "ogive/irt/responses.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace ogive::irt {

void Responses::add_learner(std::span<const Response> responses) {
  if (item_count_ > Response::kMostItems) {
    throw std::invalid_argument("a log can have at most " + std::to_string(Response::kMostItems) + " items");
  }
  const auto is_unknown = [count = static_cast<std::uint32_t>(item_count_)](const Response& response) {
    return response.item() >= count;
  };
  std::uint32_t unknown = 0;  // Without a branch, the loop is vectorised.
  for (const Response& response : responses) {
    unknown |= is_unknown(response) ? 1U : 0U;
  }
  if (unknown != 0) {
    throw std::invalid_argument("a response names item " +
                                std::to_string(std::ranges::find_if(responses, is_unknown)->item()) +
                                ", but there are only " + std::to_string(item_count_) + " items");
  }
  // Room that is never used costs nothing, but moving a big log at each doubling does.
  constexpr std::size_t kSmallLog = 50'000;
  constexpr std::size_t kBigLog = 2'000'000;
  if (const std::size_t needed = size() + responses.size(); needed > responses_.capacity() && needed > kSmallLog) {
    responses_.reserve(std::max(2 * needed, kBigLog));
  }
  responses_.insert(responses_.end(), responses.begin(), responses.end());
  starts_.push_back(responses_.size());
}

}  // namespace ogive::irt
