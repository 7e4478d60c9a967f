#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// The parts of a page that hold no data, by https://www.sqlite.org/fileformat2.html. SQLite never reads them, and even
// with `secure_delete` it leaves old copies of rows there when it moves rows between pages.

namespace ogive::data {

using PageBytes = std::span<unsigned char>;

/// The big-endian number of `width` bytes at this offset.
[[nodiscard]] std::uint32_t number_in_page(PageBytes page, std::size_t offset, std::size_t width);

/// Each of these zeroes what is unused, and says whether that changed anything.
bool clear_bytes(PageBytes bytes);
/// A page of a table or an index. Any other page that is in use is left alone, as is one that makes no sense.
bool clear_tree_page(PageBytes page);
/// A page that lists free pages.
bool clear_trunk_page(PageBytes page);

}  // namespace ogive::data
