#pragma once

#include <any>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeindex>
#include <utility>

#include "ogive/tools/operations/base/fields.hpp"
#include "ogive/tools/operations/base/permissions.hpp"

// An operation is a struct whose members are its request. It has:
//
//   kSummary             what it does, in one line
//   fields()             its members as Fields, if it has any
//   run(const Context&)  gives the typed reply
//   to_json(reply)       the reply's JSON, or for a Listing that of one entry; not needed for Json or an HtmlPage
//   blank_entry()        optional: for a Listing whose entry cannot be made JSON as it is constructed
//   prepare()            optional: slow work that needs no database. It may be called twice.
//   kReplyStandsAlone    optional: the reply refers to nothing outside itself, so any thread can make its JSON later
//
// A learner's token is held to the members `learner` and `session`, so those must have these names.

namespace ogive::tools {

/// What an operation asks of the database, so that slow work need never stand in front of an exam.
enum class Work {
  read,      // Quick. Its only write is to finish a session whose time has run out.
  write,     // Quick, and fit to share a transaction with others.
  append,    // The same while its request is small. It is safe to repeat, and a large one is work of its own.
  analysis,  // Reads a whole log.
  job,       // Long, with transactions of its own.
};

/// A self-contained report.
struct HtmlPage {
  std::string html;
};

/// A line of the table of operations. Its functions serve a front end that does not know the request's type.
struct Operation {
  std::string_view name;  // One or two words.
  Access access = Access::local;
  Work work = Work::job;
  std::string_view summary;
  std::type_index type;
  bool takes_list = false;  // Its request may then be long.
  bool gives_listing = false;
  bool gives_html = false;          // Its JSON is then the page, as a string.
  Json (*blank_entry)() = nullptr;  // Of its listing: it names the columns of one that is empty.
  std::any (*new_request)() = nullptr;
  Fields (*fields)(std::any& request) = nullptr;
  Json (*perform)(const Operation& self, const Context& context, std::any& request) = nullptr;
  /// The same, but leaves the JSON to be made. Null unless the reply stands alone.
  std::function<Json()> (*perform_first)(const Operation& self, const Context& context, std::any& request) = nullptr;
};

template <typename Request>
using ReplyOf = decltype(std::declval<Request&>().run(std::declval<const Context&>()));

template <typename Request>
concept GivesListing = requires(ReplyOf<Request> reply) { reply.next_offset; };

template <typename Request>
[[nodiscard]] Fields fields_of(Request& request) {
  if constexpr (requires { request.fields(); }) {
    return request.fields();
  } else {
    return {};
  }
}

template <typename Request>
[[nodiscard]] Json reply_json(const ReplyOf<Request>& reply) {
  if constexpr (requires { Request::to_json(reply); }) {
    return Request::to_json(reply);
  } else if constexpr (GivesListing<Request>) {
    return listing_json(reply, Request::to_json);
  } else if constexpr (std::is_same_v<ReplyOf<Request>, HtmlPage>) {
    return reply.html;
  } else {
    return reply;
  }
}

template <GivesListing Request>
[[nodiscard]] Json blank_entry_json() {
  ReplyOf<Request> reply{};
  if constexpr (requires { Request::blank_entry(); }) {
    reply.results.push_back(Request::blank_entry());
  } else if constexpr (requires { reply.entries; }) {
    reply.entries.emplace_back();
  } else {
    reply.results.emplace_back();
  }
  return reply_json<Request>(reply).at("results").at(0);
}

/// The one way in, whatever the front end.
template <typename Request>
ReplyOf<Request> run_if_allowed(const Operation& operation, const Context& context, Request& request) {
  Subject subject{.exam = context.exam_name};
  if constexpr (requires { request.learner; }) {
    subject.learner = request.learner;
  }
  if constexpr (requires { request.session; }) {
    subject.session = request.session;
  }
  check_access(operation.access, context, subject);
  if constexpr (requires { request.prepare(); }) {
    request.prepare();
  }
  return request.run(context);
}

template <typename Request>
[[nodiscard]] Operation operation(std::string_view name, Access access, Work work) {
  Request sample;
  Operation line{.name = name,
                 .access = access,
                 .work = work,
                 .summary = Request::kSummary,
                 .type = typeid(Request),
                 .takes_list = std::ranges::any_of(fields_of(sample), &Field::is_list),
                 .gives_listing = GivesListing<Request>,
                 .gives_html = std::is_same_v<ReplyOf<Request>, HtmlPage>,
                 .new_request = [] { return std::any(Request{}); },
                 .fields = [](std::any& request) { return fields_of(std::any_cast<Request&>(request)); },
                 .perform =
                     [](const Operation& self, const Context& context, std::any& request) {
                       return reply_json<Request>(run_if_allowed(self, context, std::any_cast<Request&>(request)));
                     }};
  if constexpr (GivesListing<Request>) {
    line.blank_entry = blank_entry_json<Request>;
  }
  if constexpr (requires { Request::kReplyStandsAlone; }) {
    line.perform_first = [](const Operation& self, const Context& context, std::any& request) -> std::function<Json()> {
      return [reply = run_if_allowed(self, context, std::any_cast<Request&>(request))] {
        return reply_json<Request>(reply);
      };
    };
  }
  return line;
}

}  // namespace ogive::tools
