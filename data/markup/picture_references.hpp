#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

// Between a text that holds its pictures and one that names them (records/picture_reference.hpp). Each way undoes the
// other to the byte.

namespace ogive::data {

using KeepPicture = std::function<void(const std::string& hash, const std::string& bytes)>;
using FindPicture = std::function<std::optional<std::string>(std::string_view hash)>;

/// Replaces each picture by a reference, and hands its bytes to `keep`, if there is one. A picture of a few hundred
/// bytes stays, and so does one whose base64 would not come back as it was written.
void refer_to_pictures(std::string& source, const KeepPicture& keep = {});

/// A reference to a picture that is not found stays.
void embed_pictures(std::string& source, const FindPicture& find);

}  // namespace ogive::data
