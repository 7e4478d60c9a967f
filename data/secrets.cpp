#include "ogive/data/secrets.hpp"

#include <array>
#include <span>
#include <stdexcept>
#include <vector>

#include <sodium.h>

namespace ogive::data {
namespace {

constexpr int kBase64Variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) {
    throw std::runtime_error("libsodium could not start");
  }
}

const unsigned char* bytes_of(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

std::string to_base64url(std::span<const unsigned char> bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), kBase64Variant), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), kBase64Variant);
  text.pop_back();
  return text;
}

/// Each part goes in behind its length, so that ("ab", "c") differs from ("a", "bc").
std::array<unsigned char, crypto_secretbox_KEYBYTES> blake2b(std::initializer_list<std::string_view> parts) {
  start_sodium();
  std::array<unsigned char, crypto_secretbox_KEYBYTES> digest{};
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, digest.size());
  for (const std::string_view part : parts) {
    const std::string length = std::to_string(part.size()) + ":";
    crypto_generichash_update(&state, bytes_of(length), length.size());
    crypto_generichash_update(&state, bytes_of(part), part.size());
  }
  crypto_generichash_final(&state, digest.data(), digest.size());
  return digest;
}

}  // namespace

std::string random_hex(std::size_t bytes) {
  start_sodium();
  std::vector<unsigned char> random(bytes);
  randombytes_buf(random.data(), bytes);
  std::string text(2 * bytes + 1, '\0');
  sodium_bin2hex(text.data(), text.size(), random.data(), bytes);
  text.pop_back();
  return text;
}

std::string hash_of(std::initializer_list<std::string_view> parts) { return to_base64url(blake2b(parts)); }

std::string seal(std::string_view text, std::string_view secret) {
  const auto key = blake2b({"seal", secret});
  std::vector<unsigned char> box(crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES + text.size());
  randombytes_buf(box.data(), crypto_secretbox_NONCEBYTES);
  crypto_secretbox_easy(&box[crypto_secretbox_NONCEBYTES], bytes_of(text), text.size(), box.data(), key.data());
  return to_base64url(box);
}

std::optional<std::string> unseal(std::string_view sealed, std::string_view secret) {
  constexpr std::size_t kOverhead = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES;
  const auto key = blake2b({"seal", secret});
  std::vector<unsigned char> box(sealed.size() + 1);
  std::size_t size = 0;
  if (sodium_base642bin(box.data(), box.size(), sealed.data(), sealed.size(), nullptr, &size, nullptr,
                        kBase64Variant) != 0 ||
      size < kOverhead) {
    return std::nullopt;
  }
  std::string text(size - kOverhead, '\0');
  if (crypto_secretbox_open_easy(reinterpret_cast<unsigned char*>(text.data()), &box[crypto_secretbox_NONCEBYTES],
                                 size - crypto_secretbox_NONCEBYTES, box.data(), key.data()) != 0) {
    return std::nullopt;
  }
  return text;
}

}  // namespace ogive::data
