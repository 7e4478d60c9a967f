#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ogive::irt {

/// One marked answer to the item with that index.
class Response {
 public:
  static constexpr std::size_t kMostItems = std::size_t{1} << 24U;

  Response(std::size_t item, bool correct) : Response(with_outcome(item, correct ? 1 : 0)) {}
  /// For ogive's own code. `outcome` is below 128.
  [[nodiscard]] static Response with_outcome(std::size_t item, std::size_t outcome) {
    return Response(static_cast<std::uint32_t>(outcome << kRowBits | (2 * item + (outcome == 1 ? 1 : 0))));
  }

  [[nodiscard]] std::uint32_t item() const { return row() >> 1U; }
  [[nodiscard]] bool correct() const { return (bits_ & 1U) != 0; }
  /// 0 for a wrong answer and 1 for a right one. Part marks, or else the different wrong answers, follow from 2.
  [[nodiscard]] std::uint32_t outcome() const { return bits_ >> kRowBits; }
  /// For ogive's own code: 2 * item + correct, its row in a table with a wrong and a right row for each item.
  [[nodiscard]] std::uint32_t row() const { return bits_ & ((1U << kRowBits) - 1U); }
  friend bool operator==(Response, Response) = default;

 private:
  static constexpr unsigned kRowBits = 25;

  explicit Response(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_;
};

/// A sparse response log, learner by learner. A question that a learner never reached is simply absent.
class Responses {
 public:
  explicit Responses(std::size_t item_count = 0) : item_count_(item_count) {}

  /// Appends a learner, who may have no answers. Throws std::invalid_argument for an item past item_count(),
  /// or if that is above Response::kMostItems.
  void add_learner(std::span<const Response> responses);

  [[nodiscard]] std::size_t item_count() const { return item_count_; }
  [[nodiscard]] std::size_t learner_count() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t size() const { return responses_.size(); }
  [[nodiscard]] std::span<const Response> all() const { return responses_; }
  /// `learner` must be below learner_count().
  [[nodiscard]] std::span<const Response> of(std::size_t learner) const {
    return all().subspan(starts_[learner], starts_[learner + 1] - starts_[learner]);
  }

 private:
  std::size_t item_count_;
  std::vector<std::size_t> starts_{0};
  std::vector<Response> responses_;
};

}  // namespace ogive::irt
