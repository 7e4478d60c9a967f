#include "ogive/tools/server/http/listener.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

#include <boost/asio/signal_set.hpp>
#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/tools/server/http/connection.hpp"

namespace ogive::tools {

namespace asio = boost::asio;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

struct Listener::State : ListenerState {
  void accept() {
    acceptor.async_accept([this](error_code error, Tcp::socket socket) {
      if (stopping) {
        return;
      }
      if (error) {  // Out of file descriptors, most likely: asking again at once would spin.
        accept_pause.expires_after(std::chrono::milliseconds(50));
        accept_pause.async_wait([this](error_code) { accept(); });
        return;
      }
      if (connections.size() < options.max_connections || close_longest_waiting()) {
        (*connections.insert(std::make_shared<Connection>(*this, std::move(socket))).first)->await_request();
      }
      accept();
    });
  }

  bool close_longest_waiting() {
    const std::shared_ptr<Connection> longest = *std::ranges::min_element(connections, {}, [](const auto& connection) {
      return std::pair(!connection->is_waiting(), connection->since());
    });
    if (!longest->is_waiting()) {
      return false;
    }
    longest->close();
    return true;
  }

  void stop() {
    stopping = true;
    error_code ignored;
    acceptor.close(ignored);
    signals.clear(ignored);  // A second signal ends the process at once.
    for (const std::shared_ptr<Connection>& connection : std::vector(connections.begin(), connections.end())) {
      if (connection->is_waiting()) {
        connection->close();
      }
    }
  }

  Tcp::acceptor acceptor{context};
  asio::steady_timer accept_pause{context};
  asio::signal_set signals{context, SIGTERM, SIGINT};
};

Listener::Listener(const ListenerOptions& options) : state_(std::make_unique<State>()) {
  state_->options = options;
  try {
    const Tcp::endpoint endpoint(asio::ip::make_address(options.host == "localhost" ? "127.0.0.1" : options.host),
                                 static_cast<std::uint16_t>(options.port));
    state_->acceptor = Tcp::acceptor(state_->context, endpoint);
  } catch (const boost::system::system_error& error) {
    throw data::Error::invalid(
        fmt::format("cannot listen on {}, port {}: {}. --host takes an IP address of this machine, --port a free port",
                    options.host, options.port, error.code().message()));
  }
}

Listener::~Listener() = default;

int Listener::port() const { return state_->acceptor.local_endpoint().port(); }

bool Listener::is_loopback() const { return state_->acceptor.local_endpoint().address().is_loopback(); }

void Listener::run(HttpService& service) {
  state_->service = &service;
  state_->signals.async_wait([this](error_code, int) { state_->stop(); });
  state_->accept();
  state_->context.run();
}

}  // namespace ogive::tools
