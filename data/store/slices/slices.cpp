#include "ogive/data/store/slices/slices.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "ogive/data/store/query.hpp"
#include "ogive/data/store/slices/log_folder.hpp"
#include "ogive/data/store/write_ahead_log.hpp"

namespace ogive::data {
namespace {

constexpr std::chrono::microseconds kShortestSlice{1'000};
constexpr std::chrono::microseconds kLongestSlice{40'000};
constexpr std::chrono::microseconds kRestInCompany{700};
constexpr std::chrono::microseconds kRestAlone{400};  // Long enough for a waiting writer's next try.
constexpr std::chrono::milliseconds kAloneAfter{100};
/// One large flush to the disk would hold up the small ones of others.
constexpr std::chrono::milliseconds kBetweenFolds{250};

}  // namespace

Slices::Slices(Database& database) : database_(database), nested_(database.connection().transaction_depth > 0) {}

bool Slices::has_company() const { return Clock::now() - others_seen_ < kAloneAfter; }

bool Slices::hold() {
  if (transaction_) {
    return false;
  }
  if (!nested_ && has_company() && Clock::now() - folded_ > kBetweenFolds) {
    fold_log(database_);
    folded_ = Clock::now();
  }
  std::this_thread::sleep_until(released_ + (has_company() ? kRestInCompany : kRestAlone));
  const Clock::time_point asked = Clock::now();
  transaction_.emplace(database_, Transaction::write);
  const Clock::time_point began = Clock::now();
  if (const std::int64_t mark = others_commit_mark(database_); std::exchange(others_mark_, mark) != mark) {
    others_seen_ = began;
  }
  // On a slow disk or beside a server that is never idle, the shortest slices would take for ever.
  const Clock::duration fair = std::max(commit_time_, (began - asked) / 2);
  due_ = began + std::clamp<Clock::duration>(fair, has_company() ? kShortestSlice : kLongestSlice, kLongestSlice);
  return true;
}

void Slices::pause_if_due() {
  if (is_due()) {
    release();
  }
}

void Slices::release() {
  if (transaction_) {
    const Clock::time_point start = Clock::now();
    transaction_->commit();
    transaction_.reset();
    released_ = Clock::now();
    // It follows a rise only slowly, since one slow flush says little.
    commit_time_ = std::min(released_ - start, commit_time_ + kShortestSlice / 4);
  }
}

}  // namespace ogive::data
