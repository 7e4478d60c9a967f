#pragma once

#include <stdexcept>
#include <string>

#include "ogive/tools/server/http/message.hpp"

namespace ogive::tools {

/// A refusal that only HTTP knows. The engine's are data::Error.
class HttpError : public std::runtime_error {
 public:
  HttpError(int status, const std::string& detail) : std::runtime_error(detail), status_(status) {}

  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

/// RFC 9457 problem details.
[[nodiscard]] HttpResponse problem(int status, const std::string& detail);

/// The problem for the exception that is being handled. What only the operator should see goes to the log: the path of
/// the database, and the cause of a fault in the program.
[[nodiscard]] HttpResponse current_problem(const std::string& database_path);

}  // namespace ogive::tools
