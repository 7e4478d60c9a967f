#pragma once

#include <exception>
#include <memory>
#include <optional>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// The bank as an import of responses uses it. To copy and index a large bank takes far longer than to store a few
/// responses, and most change no item, so those share what the exam has cached.
class LogBank {
 public:
  enum Use { shared, own };
  struct NeedsOwn : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "these responses change the bank"; }
  };

  LogBank(const Exam& exam, Use use) : exam_(exam), cached_(exam.bank()) {
    if (use == own) {
      own_finder_.emplace(exam.database(), own_.emplace(*cached_));
    }
  }
  LogBank(const LogBank&) = delete;
  LogBank& operator=(const LogBank&) = delete;

  [[nodiscard]] const data::Bank& bank() const { return own_ ? *own_ : *cached_; }
  [[nodiscard]] const ItemFinder& finder() const {
    if (!own_finder_ && !index_) {
      index_ = exam_.derived_from_bank<Index>();
    }
    if (index_ && index_->bank != cached_) {  // It has changed meanwhile.
      throw NeedsOwn();
    }
    return own_finder_ ? *own_finder_ : index_->finder;
  }

  // Both throw NeedsOwn for a shared bank. Ask before the first write.
  [[nodiscard]] data::Bank& changeable() { return own_ ? *own_ : throw NeedsOwn(); }
  [[nodiscard]] ItemFinder& changeable_finder() { return own_finder_ ? *own_finder_ : throw NeedsOwn(); }

 private:
  struct Index {
    explicit Index(const Exam& exam) : bank(exam.bank()), finder(exam.database(), *bank) {}

    std::shared_ptr<const data::Bank> bank;
    ItemFinder finder;
  };

  const Exam& exam_;
  std::shared_ptr<const data::Bank> cached_;
  mutable std::shared_ptr<const Index> index_;
  std::optional<data::Bank> own_;
  std::optional<ItemFinder> own_finder_;
};

}  // namespace ogive::engine
