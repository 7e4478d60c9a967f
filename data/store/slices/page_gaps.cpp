#include "ogive/data/store/slices/page_gaps.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace ogive::data {

std::uint32_t number_in_page(PageBytes page, std::size_t offset, std::size_t width) {
  std::uint32_t number = 0;
  for (const unsigned char byte : page.subspan(offset, width)) {
    number = number << 8U | byte;
  }
  return number;
}

bool clear_bytes(PageBytes bytes) {
  if (bytes.empty() || (bytes[0] == 0 && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0)) {
    return false;
  }
  std::ranges::fill(bytes, 0);
  return true;
}

bool clear_tree_page(PageBytes page) {
  const bool is_interior = page[0] == 2 || page[0] == 5;
  const bool is_leaf = page[0] == 10 || page[0] == 13;
  const std::size_t pointers_end = (is_interior ? 12 : 8) + 2 * std::size_t{number_in_page(page, 3, 2)};
  const std::size_t cells = number_in_page(page, 5, 2) == 0 ? 65'536 : number_in_page(page, 5, 2);
  if ((!is_interior && !is_leaf) || pointers_end > cells || cells > page.size()) {
    return false;
  }
  std::vector<PageBytes> gaps{page.subspan(pointers_end, cells - pointers_end)};
  // Free blocks lie among the cells in rising order. Each begins with the next one's offset and its own size.
  constexpr std::size_t kBlockHead = 4;
  std::size_t earliest = cells;
  for (std::size_t block = number_in_page(page, 1, 2); block != 0; block = number_in_page(page, block, 2)) {
    const std::size_t size = block + kBlockHead > page.size() ? 0 : number_in_page(page, block + 2, 2);
    if (block < earliest || size < kBlockHead || block + size > page.size()) {
      return false;
    }
    gaps.push_back(page.subspan(block + kBlockHead, size - kBlockHead));
    earliest = block + size;
  }
  bool changed = false;
  for (const PageBytes gap : gaps) {
    changed = clear_bytes(gap) || changed;
  }
  return changed;
}

bool clear_trunk_page(PageBytes page) {
  const std::size_t used = 8 + 4 * std::size_t{number_in_page(page, 4, 4)};
  return used < page.size() && clear_bytes(page.subspan(used));
}

}  // namespace ogive::data
