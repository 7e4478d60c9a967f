#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "ogive/data/banks/documents/cues.hpp"

// The lines that may open a question, between one list of options and the next.

namespace ogive::data {

/// Lines `begin` up to `end` of a page.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

using Opener = std::optional<std::size_t>;

/// The last line of the stretch for which `matches` holds.
template <typename Predicate>
[[nodiscard]] Opener find_last(Stretch stretch, Predicate matches) {
  for (std::size_t at = stretch.end; at-- > stretch.begin;) {
    if (matches(at)) {
      return at;
    }
  }
  return std::nullopt;
}

/// A heading that is no label, and is not folded away.
[[nodiscard]] bool is_plain_heading(const Page& page, std::size_t at);

/// Whether a number carries on from the `previous` opener, and is written like it.
[[nodiscard]] bool counts_on(const Page& page, std::size_t at, Opener previous);

/// The first line of the last header such as "Question 12".
[[nodiscard]] Opener find_title(const Page& page, Stretch gap, Opener previous);
/// The "12." that is most likely a question's, and no step of an explanation or statement of a stem.
[[nodiscard]] Opener find_number(const Page& page, Stretch gap, Opener previous);
/// The bullet that the options are nested in, where questions have no numbers.
[[nodiscard]] Opener find_outer_bullet(const Page& page, Stretch gap, Opener previous);
/// A heading that is itself a stem.
[[nodiscard]] Opener find_asking_heading(const Page& page, Stretch gap);
/// Where a stem begins that nothing marks. With `after_prose`, the text above it may be an explanation.
[[nodiscard]] std::size_t find_unmarked_stem(const Page& page, Stretch gap, bool after_prose);

/// The questions without options that stand between two openers, known by being opened alike.
[[nodiscard]] std::vector<std::size_t> find_openers_between(const Page& page, Stretch gap, Opener previous,
                                                            Opener next);

}  // namespace ogive::data
