#include "ogive/tools/cli/serving.hpp"

#include <algorithm>
#include <csignal>
#include <thread>

#include <fmt/core.h>
#include <sys/resource.h>

#include "ogive/tools/cli/fitting.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/server/api.hpp"
#include "ogive/tools/server/http/listener.hpp"
#include "ogive/tools/server/log_keeper.hpp"

namespace ogive::tools {
namespace {

std::vector<std::string> allowed_origins_of(const Invocation& invocation) {
  std::vector<std::string> origins = data::split(invocation.text("allow-origin").value_or(""), ',');
  for (const std::string& origin : origins) {
    const std::size_t scheme = origin.find("://");
    if (origin != "*" && (scheme == std::string::npos || origin.find('/', scheme + 3) != std::string::npos)) {
      throw UsageError(fmt::format(
          "--allow-origin has \"{}\", but an origin is a scheme and a host, such as https://example.com", origin));
    }
  }
  return origins;
}

/// Raises the limit on open files as far as needed and allowed. Some stay free for the database.
std::size_t affordable_connections(std::size_t wanted) {
  constexpr rlim_t kReserve = 100;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur =
      std::clamp<rlim_t>(std::min<rlim_t>(wanted + kReserve, files.rlim_max), files.rlim_cur, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
  return std::min<std::size_t>(wanted, std::max(files.rlim_cur, kReserve + 1) - kReserve);
}

ServerOptions server_options_of(const Invocation& invocation, const std::string& path) {
  const auto duration = [&](const std::string& flag, std::chrono::milliseconds otherwise) {
    const std::optional<double> seconds = invocation.number<double>(flag, {0.05, 3600});
    return seconds ? std::chrono::milliseconds(static_cast<int>(*seconds * 1000)) : otherwise;
  };
  ServerOptions options{.database_path = path, .allowed_origins = allowed_origins_of(invocation)};
  ListenerOptions& listener = options.listener;
  listener.host = invocation.text("host").value_or(listener.host);
  listener.port = invocation.number<int>("port", {0, 65'535}).value_or(listener.port);
  listener.max_connections = affordable_connections(
      invocation.number<std::size_t>("max-connections", {1, 1'000'000}).value_or(listener.max_connections));
  listener.request_timeout = duration("request-timeout", listener.request_timeout);
  listener.idle_timeout = duration("idle-timeout", listener.idle_timeout);
  options.lock_wait = duration("lock-wait", options.lock_wait);
  options.learner_rate = invocation.number<int>("learner-rate", {0, 1'000'000}).value_or(options.learner_rate);
  options.owner_rate = invocation.number<int>("owner-rate", {0, 1'000'000}).value_or(options.owner_rate);
  options.max_upload_bytes =
      invocation.number<std::size_t>("max-upload", {1, 2048}).value_or(options.max_upload_bytes >> 20U) << 20U;
  options.recalibrate_after =
      invocation.number<int>("recalibrate-after", {0, 1'000'000'000}).value_or(options.recalibrate_after);
  options.recalibration_model = model_of(invocation);
  return options;
}

/// An address to open on this machine.
std::string local_url(const std::string& host, int port) {
  if (host == "0.0.0.0" || host == "::") {
    return fmt::format("http://localhost:{}", port);
  }
  return fmt::format("http://{}:{}", host.find(':') == std::string::npos ? host : "[" + host + "]", port);
}

void announce_server(const Invocation& invocation, const ServerOptions& options, int port, const ServerLinks& links) {
  const auto& [owner, learner, simulated] = links;
  const std::string url = local_url(options.listener.host, port);
  Json json{{"url", url},
            {"port", port},
            {"database", options.database_path},
            {"owner_token", owner ? Json(owner->secret) : Json()},
            {"owner_link", owner ? Json(url + owner->link()) : Json()},
            {"learner_link", learner ? Json(url + learner->link()) : Json()}};
  std::string text = fmt::format("Serving {} at {} (Ctrl-C stops it)\n\n", options.database_path, url);
  if (simulated) {
    json["simulated_learner_link"] = url + simulated->link();
    text += fmt::format("The page of a simulated learner, after weeks of study:\n  {}{}\n\n", url, simulated->link());
  }
  text += learner ? fmt::format("Sit an exam yourself:\n  {}{}\n\n", url, learner->link()) : "";
  text += owner ? fmt::format("The owner's page. Keep this link to yourself; it is shown only once:\n  {}{}\n\n", url,
                              owner->link())
                : fmt::format("The owner's page is {}/owner. For a new link to it: {}\n\n", url,
                              invocation.command_line("token create --owner"));
  invocation.show(json, text);
}

}  // namespace

std::vector<Flag> address_flags() {
  return {{"host", "ADDRESS", "The IP address to listen on (default: 127.0.0.1, this machine alone)"},
          {"port", "N", "The port to listen on (default: 8080; 0 picks a free one)"}};
}

void serve_database(const Invocation& invocation, const std::string& path, ServerLinks links) {
  const ServerOptions options = server_options_of(invocation, path);
  // A closed log then fails one write instead of ending the process.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  Listener listener(options.listener);  // First, so that a port in use leaves no database and no unseen token.
  engine::Workspace workspace(path, {.create = true});
  Api api(options);
  const std::jthread log_keeper(keep_log_small, path);
  if (!listener.is_loopback()) {
    print_warning("this speaks plain HTTP, so tokens can be read on the network; put a proxy with TLS in front of it");
  }
  if (!links.owner) {
    links.owner = engine::issue_first_owner_token(workspace);
  }
  announce_server(invocation, options, listener.port(), links);
  listener.run(api);
}

std::vector<Flag> server_flags() {
  return address_flags() +
         std::vector<Flag>{
             {"allow-origin", "ORIGINS", "Sites whose pages may call the API, separated by commas (default: none)"},
             {"recalibrate-after", "N", "Recalibrate after this many new responses (default: 1000; 0 for never)"},
             model_flag("The model for those recalibrations (default: auto)"),
             {"learner-rate", "N", "Requests a second for each learner's token (default: 20; 0 for no limit)"},
             {"owner-rate", "N", "Requests a second for each owner's token (default: 5000; 0 for no limit)"},
             {"max-upload", "MIB", "The largest file that the owner can upload (default: 64)"},
             {"max-connections", "N", "Past this many, the connection idle the longest is closed (default: 10000)"},
             {"request-timeout", "SECONDS", "The time to send a request (default: 10)"},
             {"idle-timeout", "SECONDS", "The time that an unused connection stays open (default: 120)"},
             {"lock-wait", "SECONDS", "The time to wait for another program's write (default: 10)"}};
}

}  // namespace ogive::tools
