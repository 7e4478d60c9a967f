#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

// The cryptography behind tokens and receipts, all of it libsodium's. Results are text that is safe in a URL.

namespace ogive::data {

/// From the system's generator, in hexadecimal.
[[nodiscard]] std::string random_hex(std::size_t bytes);

/// BLAKE2b-256 of a list of texts. Tokens are random and long, so they need no slow, salted hash.
[[nodiscard]] std::string hash_of(std::initializer_list<std::string_view> parts);

/// Encrypts and authenticates (XSalsa20-Poly1305) under a key derived from `secret`.
[[nodiscard]] std::string seal(std::string_view text, std::string_view secret);
/// Empty for another secret or altered text.
[[nodiscard]] std::optional<std::string> unseal(std::string_view sealed, std::string_view secret);

}  // namespace ogive::data
