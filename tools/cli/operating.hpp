#pragma once

#include <utility>

#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/table.hpp"

// A command that stands for an operation parses its request, calls it and prints its reply.

namespace ogive::tools {

template <typename Request>
[[nodiscard]] Request request_of(const Invocation& invocation, Request request = {}) {
  invocation.fill(fields_of(request));
  return request;
}

/// Shows its progress meanwhile.
template <typename Request>
ReplyOf<Request> call(Invocation& invocation, Request request) {
  ProgressLine line;
  Context context = invocation.context();
  context.progress = [&line](const std::string& stage) { line.show(stage); };
  return perform(context, std::move(request));
}

/// The command line is given whole lists, and so prints them without their pages' fields.
[[nodiscard]] inline Json printed_json(const Operation& operation, Json reply) {
  return operation.gives_listing ? std::move(reply["results"]) : std::move(reply);
}

/// `describe(reply, invocation)` gives the text for people.
template <typename Request, typename Describe>
void show_reply(Invocation& invocation, const ReplyOf<Request>& reply, Describe describe) {
  invocation.show([&] { return printed_json(operation_of(typeid(Request)), reply_json<Request>(reply)); },
                  [&] { return describe(reply, invocation); });
}

template <typename Request>
[[nodiscard]] Command command_for(Command command, const Words& hidden = {}) {
  return command_for(operation_of(typeid(Request)), std::move(command), hidden);
}

/// For one that needs nothing but its text.
template <typename Request, typename Describe>
[[nodiscard]] Command described_command(Describe describe, Command command, const Words& hidden = {}) {
  command.run = [describe](Invocation& invocation) {
    show_reply<Request>(invocation, call(invocation, request_of<Request>(invocation)), describe);
  };
  return command_for<Request>(std::move(command), hidden);
}

}  // namespace ogive::tools
