#include "ogive/tools/cli/program/program.hpp"

#include <algorithm>
#include <csignal>
#include <exception>
#include <new>

#include "ogive/irt/parallel.hpp"
#include "ogive/tools/cli/advice.hpp"
#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/program/command_line.hpp"
#include "ogive/tools/cli/program/help.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

void dispatch(std::string program, CommandLine line) {
  Invocation invocation(std::move(program), line.command, std::move(line.arguments), std::move(line.flags));
  if (invocation.has("version")) {
    invocation.show(Json{{"version", OGIVE_VERSION}}, "ogive " OGIVE_VERSION "\n");
  } else if (invocation.has("help")) {
    const std::string group = invocation.arguments().empty() ? "" : invocation.arguments().front();
    const StyledText help = line.command == nullptr ? program_help(group) : command_help(*line.command);
    invocation.show(Json{{"content", help.rendered(false)}}, help);
  } else {
    if (const std::optional<int> threads = invocation.number<int>("threads", {1, 4096})) {
      irt::limit_threads(static_cast<std::size_t>(*threads));
    }
    line.command->run(invocation);
  }
}

}  // namespace

int run_program(std::string program, std::vector<std::string> words) {
  // Past a limit on the size of files, a write then fails and is cleaned up, where the signal would end the process.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  if (std::ranges::find(words, "--json") != words.end()) {  // Before parsing, whose errors would be coloured.
    forbid_colour();
  }
  try {
    dispatch(std::move(program), parse_command_line(std::move(words)));
    return 0;
  } catch (const UsageError& error) {
    print_error(error.what());
    return 2;
  } catch (const data::Error& error) {
    print_error(advised(error.what(), error.remedy(), command_line_advice));
  } catch (const std::bad_alloc&) {
    print_error("out of memory; nothing was stored");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return 1;
}

}  // namespace ogive::tools
