#include "ogive/tools/python/core/call.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

#include "ogive/data/input/encoding.hpp"
#include "ogive/data/results/frame_log.hpp"
#include "ogive/data/store/interruption.hpp"
#include "ogive/tools/operations/transfer.hpp"
#include "ogive/tools/python/core/advice.hpp"

namespace ogive::python {
namespace {

using Kind = tools::Binding::Kind;

/// A frame holds whole numbers as floats once a cell is empty.
Json whole_if_it_is(const Json& value) {
  const bool is_whole = value.is_number_float() && std::abs(value.get<double>()) < 0x1p53 &&
                        value.get<double>() == std::floor(value.get<double>());
  return is_whole ? Json(value.get<std::int64_t>()) : value;
}

/// An id may be given as a number.
Json text_if_whole(const Json& value) {
  const Json whole = whole_if_it_is(value);
  return whole.is_number_integer() ? Json(whole.dump()) : value;
}

bool is_of_kind(Kind kind, const Json& value) {
  switch (kind) {
    case Kind::text:
    case Kind::word:
      return value.is_string();
    case Kind::letters:
      return value.is_string() || value.is_array();
    case Kind::boolean:
      return value.is_boolean() || value.is_number();
    case Kind::integer:
      return value.is_number_integer();
    case Kind::number:
      return value.is_number();
    case Kind::texts:
    case Kind::records:
      break;
  }
  return value.is_array();
}

/// Turns what Python's users would write into what the fields take. It adds records to `fields`' request.
void adapt_arguments(const tools::Fields& fields, Json& arguments) {
  for (const tools::Field& field : fields) {
    const auto value = arguments.find(field.name);
    if (value == arguments.end() || value->is_null()) {
      continue;
    }
    const Kind kind = field.binding.kind;
    if (kind == Kind::integer) {
      *value = whole_if_it_is(*value);
    } else if (kind == Kind::text || kind == Kind::letters) {
      *value = text_if_whole(*value);
    } else if (kind == Kind::texts && !value->is_object()) {
      *value = tools::json_array(*value, text_if_whole);  // A text is its own one part.
    }
    if (!is_of_kind(kind, *value)) {
      throw WrongType(fmt::format(R"("{}" must be {})", field.name, tools::expectation(field)));
    }
    if (kind == Kind::records) {
      for (Json& record : *value) {
        adapt_arguments(field.binding.add_record(), record);
      }
    }
  }
}

Json failure(std::string_view kind, const std::string& message) { return {{"error", kind}, {"message", message}}; }

}  // namespace

Call::Call(const std::string& arguments, Sources sources)
    : arguments_(Json::parse(arguments)), sources_(std::move(sources)) {}

std::string Call::outcome_of(const std::function<Json()>& work) {
  constexpr std::array<std::string_view, 4> kErrorKinds{"invalid", "not_found", "conflict", "unavailable"};
  const data::Interruption interruption(is_interrupted_);
  try {
    Json reply = work();
    const data::Problems& problems = reading_.problems;
    return tools::to_text({{"reply", std::move(reply)},
                           {"reading", tools::import_json({.skipped = problems.skipped(),
                                                           .skipped_count = problems.skipped_count(),
                                                           .warnings = tools::advised(problems.warnings(), advice)})}});
  } catch (const data::Error& error) {
    const bool lacks_file = error.remedy() == data::Remedy::start_database;
    return tools::to_text(failure(lacks_file ? "no_database" : kErrorKinds.at(static_cast<std::size_t>(error.kind())),
                                  tools::advised(error.what(), error.remedy(), advice)));
  } catch (const tools::Forbidden& error) {
    return tools::to_text(failure("forbidden", error.what()));
  } catch (const WrongType& error) {
    return tools::to_text(failure("wrong_type", error.what()));
  }
}

std::function<void(const std::string&)> Call::progress() const {
  return [this](const std::string&) {
    if (is_interrupted_) {
      throw data::Interrupted();
    }
  };
}

void Call::fill(const tools::Fields& fields, const tools::Fields& spare) {
  adapt_arguments(spare, arguments_);
  tools::fill(fields, arguments_);
}

void Call::take_reading_options() {
  engine::ImportOptions options;
  const tools::Fields fields = tools::reading_fields(options);
  Json taken = Json::object();
  for (const tools::Field& field : fields) {
    if (const auto value = arguments_.find(field.name); value != arguments_.end()) {
      taken[std::string(field.name)] = *value;
      arguments_.erase(value);
    }
  }
  adapt_arguments(fields, taken);
  tools::fill(fields, taken);
  reading_ = engine::start_reading(options);
}

data::InputFile Call::decoded_file(const std::string& name) {
  const Source& source = sources(name).at(0);
  const std::string* path = std::get_if<std::string>(&source);
  return path != nullptr ? data::read_decoded_file(*path, reading_) : data::as_csv(*std::get<1>(source));
}

data::ResponseLog Call::read_log(const std::string& name, data::WideNumbers numbers) {
  reading_.wide_numbers = numbers;
  const auto* frame = std::get_if<1>(&sources(name).at(0));
  return frame != nullptr ? data::read_frame_log(**frame, reading_)
                          : data::read_response_log(decoded_file(name), reading_);
}

}  // namespace ogive::python
