#include "ogive/tools/server/http/connection.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <fmt/core.h>

namespace ogive::tools {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

void Outbox::add(std::function<void()> send) {
  std::unique_lock lock(mutex_);
  waiting_.push_back(std::move(send));
  if (!std::exchange(is_posted_, true)) {
    lock.unlock();
    asio::post(context_, [this] { send_some(); });
  }
}

void Outbox::send_some() {
  constexpr int kAtOnce = 8;
  for (int sent = 0; sent < kAtOnce; ++sent) {
    std::unique_lock lock(mutex_);
    if (waiting_.empty()) {
      is_posted_ = false;
      return;
    }
    const std::function<void()> send = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    send();
  }
  asio::post(context_, [this] { send_some(); });
}

Connection::Connection(ListenerState& state, Tcp::socket socket)
    : state_(state), socket_(std::move(socket)), timer_(state.context) {
  error_code ignored;
  socket_.set_option(Tcp::no_delay(true), ignored);
  client_ = socket_.remote_endpoint(ignored).address().to_string();
}

void Connection::await_request() {
  phase_ = Phase::idle;
  request_ = {.client = client_, .started = std::chrono::steady_clock::now()};
  response_ = {};
  head_bytes_ = 0;
  parser_.emplace();
  parser_->header_limit(static_cast<std::uint32_t>(state_.options.max_head_bytes));
  parser_->body_limit(std::numeric_limits<std::uint64_t>::max());  // Until the service has named the real one.
  if (buffer_.size() > 0) {
    parse();
  } else {
    allow(state_.options.idle_timeout);
    read();
  }
}

bool Connection::is_waiting() const {
  return phase_ == Phase::idle || phase_ == Phase::head || phase_ == Phase::draining;
}

void Connection::close() {
  phase_ = Phase::closed;
  error_code ignored;
  socket_.close(ignored);
  timer_.cancel();
  state_.connections.erase(shared_from_this());
}

void Connection::read() {
  const std::size_t size = phase_ == Phase::idle || phase_ == Phase::head ? 2048 : 65'536;
  socket_.async_read_some(buffer_.prepare(size), [self = shared_from_this()](error_code error, std::size_t bytes) {
    self->on_read(error, bytes);
  });
}

void Connection::on_read(error_code error, std::size_t bytes) {
  if (phase_ == Phase::writing || phase_ == Phase::closed) {
    return;  // The time ran out while this read was pending.
  }
  if (error) {
    close();
  } else if (phase_ == Phase::draining) {
    read();
  } else {
    buffer_.commit(bytes);
    parse();
  }
}

void Connection::parse() {
  if (phase_ == Phase::idle) {
    phase_ = Phase::head;
    request_.started = std::chrono::steady_clock::now();
  }
  error_code error;
  while (!error && buffer_.size() > 0 && !parser_->is_done()) {
    const std::size_t used = parser_->put(buffer_.data(), error);
    buffer_.consume(used);
    head_bytes_ += phase_ == Phase::head ? used : 0;
    if (head_bytes_ > state_.options.max_head_bytes) {
      error = http::error::header_limit;  // Beast counts only what one call sees.
    } else if (!error && phase_ == Phase::head && parser_->is_header_done() && !admit()) {
      return;
    }
  }
  if (parser_->is_done() && !error) {
    serve();
  } else if (error == http::error::body_limit) {
    refuse_body();
  } else if (error == http::error::header_limit || buffer_.size() > state_.options.max_head_bytes) {
    refuse(431, fmt::format("the request's headers exceed {} bytes", state_.options.max_head_bytes));
  } else if (error && error != http::error::need_more) {
    refuse(400, "this is not a valid HTTP/1.1 request: " + error.message());
  } else {
    allow(time_to_move(parser_->get().body().size()) - (std::chrono::steady_clock::now() - request_.started));
    read();
  }
}

bool Connection::admit() {
  phase_ = Phase::body;
  const auto& head = parser_->get();
  request_.method = std::string(head.method_string());
  request_.target = std::string(head.target());
  for (const auto& field : head) {
    std::string name(field.name_string());
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    request_.headers.emplace_back(std::move(name), std::string(field.value()));
  }
  reduce_absolute_target(request_);
  if (head.count(http::field::transfer_encoding) > 0 && !parser_->chunked()) {
    refuse(400, "the only Transfer-Encoding understood is chunked");  // A proxy might see another end to the body.
    return false;
  }
  admission_ = state_.service->admit(request_);
  if (admission_.at_once) {
    send(std::move(*admission_.at_once));
    return false;
  }
  if (parser_->content_length().value_or(0) > admission_.body_limit) {
    refuse_body();
    return false;
  }
  parser_->body_limit(admission_.body_limit);
  if (!parser_->is_done() && boost::beast::iequals(head[http::field::expect], "100-continue")) {
    error_code ignored;  // A client that misses this sends its body after a moment anyway.
    socket_.non_blocking(true, ignored);
    socket_.write_some(asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")), ignored);
  }
  return true;
}

void Connection::serve() {
  phase_ = Phase::serving;
  allow(std::chrono::hours(24));  // Also keeps the event loop running until the reply comes.
  request_.body = std::move(parser_->get().body());
  if (buffer_.capacity() > state_.options.max_head_bytes) {
    buffer_.shrink_to_fit();
  }
  // Nothing closes a connection in this phase, so `this` outlives the call.
  std::exchange(admission_, {}).serve([this](HttpResponse response) {
    state_.outbox.add([this, moved = std::move(response)]() mutable { send(std::move(moved)); });
  });
}

void Connection::refuse(int status, const std::string& detail) { send(state_.service->refusal(status, detail), false); }

void Connection::refuse_body() {
  refuse(413, fmt::format("the body exceeds this route's limit of {} bytes", admission_.body_limit));
}

void Connection::send(HttpResponse response, bool may_continue) {
  phase_ = Phase::writing;
  response_ = std::move(response);
  state_.service->before_sending(request_, response_);
  const bool keep_alive = may_continue && parser_->is_done() && parser_->keep_alive() && !state_.stopping;
  response_head_ = fmt::format("HTTP/1.1 {} {}\r\nConnection: {}\r\n", response_.status,
                               reason_phrase(response_.status), keep_alive ? "keep-alive" : "close");
  if (response_.status != 204) {
    response_head_ +=
        fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", response_.content_type, response_.body.size());
  }
  for (const auto& [name, value] : response_.headers) {
    response_head_.append(name).append(": ").append(value).append("\r\n");
  }
  response_head_ += "\r\n";
  const std::size_t body_size = request_.method == "HEAD" ? 0 : response_.body.size();
  allow(time_to_move(body_size));
  asio::async_write(
      socket_, std::array{asio::buffer(response_head_), asio::buffer(response_.body, body_size)},
      [self = shared_from_this(), keep_alive](error_code error, std::size_t) { self->on_sent(error, keep_alive); });
}

void Connection::on_sent(error_code error, bool keep_alive) {
  if (error || state_.stopping || phase_ == Phase::closed) {
    close();
  } else if (keep_alive) {
    await_request();
  } else {
    // Closing with unread input would reset the connection, and the client would never see the response.
    phase_ = Phase::draining;
    socket_.shutdown(Tcp::socket::shutdown_send, error);
    allow(state_.options.request_timeout);
    read();
  }
}

std::chrono::milliseconds Connection::time_to_move(std::size_t bytes) const {
  const std::size_t seconds = state_.stopping ? 0 : bytes / state_.options.slowest_bytes_per_second;
  return state_.options.request_timeout + std::chrono::seconds(seconds);
}

void Connection::allow(std::chrono::steady_clock::duration time) {
  timer_.expires_after(time);
  timer_.async_wait([self = shared_from_this()](error_code cancelled) {
    if (!cancelled && self->timer_.expiry() <= std::chrono::steady_clock::now()) {
      self->on_timeout();
    }
  });
}

void Connection::on_timeout() {
  if (phase_ == Phase::head || phase_ == Phase::body) {
    error_code ignored;
    socket_.cancel(ignored);
    refuse(408, "the request arrived too slowly");
  } else if (phase_ != Phase::serving) {
    close();
  }
}

std::string_view reason_phrase(int status) {
  const auto phrase = http::obsolete_reason(static_cast<http::status>(status));
  return {phrase.data(), phrase.size()};
}

}  // namespace ogive::tools
