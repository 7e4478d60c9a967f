#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

// Asio and Beast are slow to compile, so nothing outside this folder includes this file.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "ogive/tools/server/http/listener.hpp"
#include "ogive/tools/server/http/service.hpp"

namespace ogive::tools {

class Connection;

/// Replies on their way to the listener's thread. A commit frees a great many at once. If all were sent before any
/// request was read, the writer would meanwhile have nothing to do, so they are sent a few at a time.
class Outbox {
 public:
  explicit Outbox(boost::asio::io_context& context) : context_(context) {}

  /// From any thread.
  void add(std::function<void()> send);

 private:
  void send_some();

  boost::asio::io_context& context_;
  std::mutex mutex_;
  std::deque<std::function<void()>> waiting_;
  bool is_posted_ = false;
};

/// What a listener shares with its connections.
struct ListenerState {
  ListenerOptions options;
  HttpService* service = nullptr;
  boost::asio::io_context context{1};
  Outbox outbox{context};
  std::set<std::shared_ptr<Connection>> connections;
  bool stopping = false;
};

/// Reads one client's requests in turn, within the limits of size and time, and writes their responses.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(ListenerState& state, boost::asio::ip::tcp::socket socket);

  void await_request();
  /// No admitted request is under way, so closing it loses nothing.
  [[nodiscard]] bool is_waiting() const;
  [[nodiscard]] std::chrono::steady_clock::time_point since() const { return request_.started; }

  void close();

 private:
  enum class Phase { idle, head, body, serving, writing, draining, closed };

  void read();
  void on_read(boost::system::error_code error, std::size_t bytes);
  void parse();
  /// False if the request has been answered without its body.
  bool admit();
  void serve();
  void refuse(int status, const std::string& detail);
  void refuse_body();
  void send(HttpResponse response, bool may_continue = true);
  void on_sent(boost::system::error_code error, bool keep_alive);
  [[nodiscard]] std::chrono::milliseconds time_to_move(std::size_t bytes) const;
  void allow(std::chrono::steady_clock::duration time);
  void on_timeout();

  ListenerState& state_;
  boost::asio::ip::tcp::socket socket_;
  boost::asio::steady_timer timer_;
  std::string client_;
  Phase phase_ = Phase::idle;
  boost::beast::flat_buffer buffer_;
  std::optional<boost::beast::http::request_parser<boost::beast::http::string_body>> parser_;
  std::size_t head_bytes_ = 0;
  HttpRequest request_;
  Admission admission_;
  HttpResponse response_;
  std::string response_head_;
};

}  // namespace ogive::tools
