#include "ogive/data/matching/stable_id.hpp"

#include <array>
#include <set>

#include <fmt/format.h>
#include <sodium.h>

#include "ogive/data/matching/offered_texts.hpp"
#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unmarked.hpp"

namespace ogive::data {
namespace {

std::string hex_digest(std::string_view content, std::ptrdiff_t bytes) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(content.data()), content.size());
  return fmt::format("{:02x}", fmt::join(digest.begin(), digest.begin() + bytes, ""));
}

}  // namespace

std::string stable_id(const Item& item) {
  std::multiset<std::string> options;
  for (const Text* text : offered_texts(item)) {
    options.insert(fold(plain_form(*text)));
  }
  return "q-" + hex_digest(fmt::format("{}\n{}", fold(plain_form(item.text)), fmt::join(options, "\n")), 5);
}

bool is_twin_of(const Item& question, const Item& other) {
  return question.text != other.text && question.id.find("q-") != std::string::npos &&
         symbols_differ(plain_form(question.text), plain_form(other.text));
}

std::string twin_id(const Item& question) { return question.id + '-' + hex_digest(plain_form(question.text), 2); }

}  // namespace ogive::data
