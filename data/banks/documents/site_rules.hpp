#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/banks/documents/cues.hpp"

// Rules that hold for the pages of one site or tool alone. What a site calls a question's parts is in the vocabulary.

namespace ogive::data {

// A forum.

/// "AZ-104" in "[All AZ-104 Questions]"; nothing for any other line.
[[nodiscard]] std::optional<std::string_view> exam_in_forum_link(std::string_view text);

/// Without the bar of votes, always the same, that the page hides behind the real one.
[[nodiscard]] std::string_view without_example_bar(std::string_view tally);

// A community site, whose pages have a byline and "How the community answered".

/// Whether the line shows such a page. These lose the space after each option's letter.
[[nodiscard]] bool is_of_community_page(const Line& line);

/// What follows the date in "Submitted by name· Apr 18, 2026Domain".
[[nodiscard]] std::string_view domain_after_date(std::string_view text);

/// The site's name, which stands above the vendor's and the question's `title`.
[[nodiscard]] std::string site_above(const Page& page, std::optional<std::size_t> title);

// A study site, whose titles end in "Practice Question".

/// The title is the exam's code and then the domain. The small print below line `begin` tells where a code of several
/// words ends.
[[nodiscard]] std::string study_domain(const Page& page, std::size_t begin, std::string_view title);

/// An author's initials stand above "Written by", and so end the explanation.
void drop_initials(Document& explanation);

// Both of those.

/// Where a page's last line ends if the next page is glued to it, as `cat` leaves files that lack a final line end.
[[nodiscard]] std::size_t find_glued_page(std::string_view text);

// Pools and quiz tools.

/// The key in "T1A01 (C) [97.1]", which heads each question of the pools for radio licences.
[[nodiscard]] std::string_view key_beside_code(std::string_view text);

/// text2qti's comments, groups, and answers that are typed.
void read_directives(Page& page);

}  // namespace ogive::data
