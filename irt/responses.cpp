#include "ogive/irt/responses.hpp"

#include <stdexcept>
#include <string>

namespace ogive::irt {

void Responses::add_learner(std::span<const Response> responses) {
  if (item_count_ > Response::kMostItems) {
    throw std::invalid_argument("a log can have at most " + std::to_string(Response::kMostItems) + " items");
  }
  for (const Response response : responses) {
    if (response.item() >= item_count_) {
      throw std::invalid_argument("a response names item " + std::to_string(response.item()) + ", but there are only " +
                                  std::to_string(item_count_) + " items");
    }
  }
  responses_.insert(responses_.end(), responses.begin(), responses.end());
  starts_.push_back(responses_.size());
}

}  // namespace ogive::irt
