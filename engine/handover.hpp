#pragma once

#include <exception>
#include <map>
#include <optional>
#include <utility>

#include "ogive/engine/workspace.hpp"

// A large bank and its tables take long to load. The one thread that writes for everybody can have another load them.

namespace ogive::engine {

/// Thrown in place of loading, while a Handover::Insisting lives.
struct NotLoaded : std::exception {
  NotLoaded(Exam lacking, std::optional<int> number) : exam(std::move(lacking)), calibration(number) {}
  [[nodiscard]] const char* what() const noexcept override { return "the bank is not loaded"; }

  Exam exam;
  std::optional<int> calibration;
};

/// Open sessions keep older calibrations in use, but rarely many. When a newer one comes, those go that nobody has used
/// since the last one came.
template <typename Calibrations>
void make_room_for_calibration(Calibrations& cached, int number) {
  constexpr std::size_t kMostCached = 8;
  if (!cached.empty() && number > cached.rbegin()->first) {
    std::erase_if(cached, [](const auto& entry) { return !entry.second.used; });
    for (auto& entry : cached) {
      entry.second.used = false;
    }
  }
  if (cached.size() == kMostCached) {
    cached.erase(cached.begin());
  }
}

/// A bank, and what sessions need under one calibration, on their way from one workspace to another.
struct Handover {
  class Insisting {
   public:
    Insisting(Workspace& workspace, bool insists) : workspace_(workspace) { workspace.loads_aside_ = insists; }
    Insisting(const Insisting&) = delete;
    Insisting& operator=(const Insisting&) = delete;
    ~Insisting() { workspace_.loads_aside_ = false; }

   private:
    Workspace& workspace_;
  };

  /// Asks the exam for the tables that go with a calibration. Threads must be able to share them.
  using Derive = void (*)(const Exam&, int calibration);

  /// The `loader` must be used for nothing else, since some tables are for one thread alone.
  Handover(Workspace& loader, const NotLoaded& lack, Derive derive);

  /// Does nothing if the bank has changed again.
  void give_to(Workspace& workspace) const;

 private:
  std::pair<std::int64_t, std::int64_t> key_;
  Workspace::CachedExam loaded_;
};

}  // namespace ogive::engine
