#include "ogive/data/banks/documents/thread_votes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/documents/site_rules.hpp"
#include "ogive/data/markup/model/scanning.hpp"

namespace ogive::data {

bool ThreadVotes::add_tally_line(std::string_view text) {
  constexpr std::size_t kLongestTally = 4000;
  if (text.starts_with("[{")) {
    recorded_ = parse_votes(text);
    lines_ += recorded_ ? "" : text;
    return true;
  }
  const bool fits = text.size() < 300 && lines_.size() < kLongestTally &&
                    (holds(text, '%') || parse_votes(text) || parse_votes(fmt::format("A {}", text)) ||
                     parse_votes(fmt::format("{} 1", text)) || parse_votes(fmt::format("A 1% {}", text)));
  if (fits) {
    lines_.append(text) += '\n';
  }
  return fits;
}

std::optional<PrintedVotes> ThreadVotes::printed() const {
  const std::string_view tally = without_example_bar(lines_);
  const std::optional<PrintedVotes> votes = parse_votes(tally);
  return votes && votes->is_outnumbered_by(comments) ? parse_votes(tally, comments.total()) : votes;
}

std::optional<PrintedVotes> ThreadVotes::count() const {
  std::optional<PrintedVotes> votes = recorded_ || lines_.empty() ? recorded_ : printed();
  return votes || comments.counts.empty() ? votes : PrintedVotes{.tally = comments};
}

std::string ThreadVotes::unread() const {
  const std::string_view tally = without_example_bar(lines_);
  return std::string(recorded_ || std::ranges::none_of(tally, scan::is_digit) || printed() ? "" : tally);
}

}  // namespace ogive::data
