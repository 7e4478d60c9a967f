#include "ogive/data/markup/picture_references.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <sodium.h>

#include "ogive/data/records/part.hpp"
#include "ogive/data/records/picture_reference.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kPictureOpening = "](data:image/";
constexpr std::string_view kEmbeddedPicture = ";base64,";

void append_base64(std::string& text, std::string_view bytes) {
  const std::size_t start = text.size();
  text.resize(start + sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL));
  sodium_bin2base64(text.data() + start, text.size() - start, reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();  // The terminating zero.
}

/// Empty unless append_base64 would write exactly this: libsodium refuses wrong padding and stray bits.
std::optional<std::string> bytes_of_exact_base64(std::string_view base64) {
  std::string bytes(base64.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), base64.data(), base64.size(),
                        nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

std::string picture_hash(std::string_view bytes) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace

void refer_to_pictures(std::string& source, const KeepPicture& keep) {
  constexpr std::size_t kNone = std::string_view::npos;
  const std::string_view text = source;
  std::string changed;
  std::size_t copied = 0;
  for (std::size_t at = text.find(kPictureOpening); at != kNone; at = text.find(kPictureOpening, at)) {
    at = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz+-.", at + kPictureOpening.size()), text.size());
    if (!text.substr(at).starts_with(kEmbeddedPicture)) {
      continue;
    }
    const std::size_t mark = at;
    const std::string_view rest = text.substr(mark + kEmbeddedPicture.size());
    const std::string_view base64(rest.begin(),
                                  std::ranges::find_if(rest, [](char c) { return c == ')' || c == ']'; }));
    at += kEmbeddedPicture.size() + base64.size();
    // A shorter one can be part of a stored answer: see choice_name().
    if (base64.size() <= kLongestTypedAnswer || !text.substr(at).starts_with(')')) {
      continue;
    }
    if (const std::optional<std::string> bytes = bytes_of_exact_base64(base64)) {
      const std::string hash = picture_hash(*bytes);
      if (keep) {
        keep(hash, *bytes);
      }
      changed.append(text.substr(copied, mark - copied)).append(kPictureReference).append(hash);
      copied = at;
    }
  }
  if (copied > 0) {
    changed.append(text.substr(copied));
    source = std::move(changed);
  }
}

void embed_pictures(std::string& source, const FindPicture& find) {
  std::string changed;
  std::size_t copied = 0;
  for (const std::string_view hash : referenced_pictures(source)) {
    if (const std::optional<std::string> bytes = find(hash)) {
      const auto place = static_cast<std::size_t>(hash.data() - source.data());
      changed.append(source, copied, place - kPictureReference.size() - copied).append(kEmbeddedPicture);
      append_base64(changed, *bytes);
      copied = place + hash.size();
    }
  }
  if (copied > 0) {
    changed.append(source, copied);
    source = std::move(changed);
  }
}

}  // namespace ogive::data
