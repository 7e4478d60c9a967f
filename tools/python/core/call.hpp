#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/frame.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/tools/operations/base/fields.hpp"

namespace ogive::python {

using tools::Json;

/// A path, or a frame.
using Source = std::variant<std::string, std::shared_ptr<data::Frame>>;
using Sources = std::map<std::string, std::vector<Source>>;  // By the name of their argument.

/// An argument that is not of its field's kind.
class WrongType : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One call from Python: its arguments, its files, and what their readers had to say. It needs no GIL.
class Call {
 public:
  /// `arguments` is a JSON object.
  Call(const std::string& arguments, Sources sources);

  /// From any thread.
  void interrupt() { is_interrupted_ = true; }
  /// Runs `work` so that it can be interrupted. Gives, as JSON, its reply and the readers' warnings, or its error.
  [[nodiscard]] std::string outcome_of(const std::function<Json()>& work);
  /// For work that does not use the database.
  [[nodiscard]] std::function<void(const std::string&)> progress() const;

  /// Stores the arguments in a request's fields. `spare` is another request's, which may be spoilt.
  void fill(const tools::Fields& fields, const tools::Fields& spare);
  /// Takes out the arguments that say how to read files, for a request that does not have them itself.
  void take_reading_options();

  [[nodiscard]] bool has(const std::string& source) const {
    return sources_.contains(source) && !sources(source).empty();
  }
  [[nodiscard]] const std::vector<Source>& sources(const std::string& name) const { return sources_.at(name); }
  [[nodiscard]] data::ResponseLog read_log(const std::string& name, data::WideNumbers numbers = {});
  template <typename Read>
  [[nodiscard]] auto read_with(Read read, const std::string& name) {
    return read(decoded_file(name), reading_);
  }

 private:
  [[nodiscard]] data::InputFile decoded_file(const std::string& name);

  Json arguments_;
  Sources sources_;
  data::Reading reading_;
  std::atomic<bool> is_interrupted_ = false;
};

}  // namespace ogive::python
