#include "ogive/data/banks/documents/openers.hpp"

#include <algorithm>

namespace ogive::data {
namespace {

using Lead = Cue::Lead;

bool are_alike(const Page& page, std::size_t at, Opener other) {
  return other && page.cues[at].lead == page.cues[*other].lead && page.cues[at].shape == page.cues[*other].shape &&
         page.lines[at].level == page.lines[*other].level && page.lines[at].depth == page.lines[*other].depth &&
         page.lines[at].folded == page.lines[*other].folded &&
         (page.cues[at].lead != Lead::none || page.cues[at].role == page.cues[*other].role);
}

/// Prose that opens with no picture.
bool is_worded(const Line& line) { return line.is_prose() && !line.text.starts_with(kObjectMark); }

bool reads_as_stem(const Line& heading) {
  constexpr std::size_t kLongestTitle = 70;
  return is_sentence(heading.text) || heading.text.size() > kLongestTitle;
}

/// Which numbers belong to a list 1, 2, ... inside a stem or an explanation.
std::vector<bool> find_inner_lists(const Page& page, Stretch gap) {
  std::vector<bool> inner(gap.end - gap.begin);
  Opener last;
  for (std::size_t at = gap.begin; at < gap.end; ++at) {
    const Cue& cue = page.cues[at];
    if (cue.names_key() || cue.role == Role::kind || page.lines[at].is_rule()) {
      last.reset();
    } else if (cue.lead == Lead::number && counts_on(page, at, last)) {
      inner[*last - gap.begin] = true;
      inner[at - gap.begin] = true;
      last = at;
    } else if (cue.lead == Lead::number && cue.number == 1) {
      last = at;
    }
  }
  return inner;
}

}  // namespace

bool is_plain_heading(const Page& page, std::size_t at) {
  return page.lines[at].is_heading() && page.cues[at].role == Role::none && !page.lines[at].folded;
}

bool counts_on(const Page& page, std::size_t at, Opener previous) {
  return are_alike(page, at, previous) && page.cues[at].number == page.cues[*previous].number + 1;
}

Opener find_title(const Page& page, Stretch gap, Opener previous) {
  constexpr std::size_t kMostHeaderLines = 12;
  const auto is_title = [&](std::size_t at) {
    // A folded copy of the question, such as a translation, is no new one.
    return page.cues[at].is_title() && !(previous && page.lines[at].folded && !page.lines[*previous].folded &&
                                         page.cues[at].number == page.cues[*previous].number);
  };
  Opener title = find_last(gap, is_title);
  // A title of another form that follows the file's own is part of the stem, as "Q1: 40 units" may be.
  const Opener usual = find_last(gap, [&](std::size_t at) { return is_title(at) && are_alike(page, at, previous); });
  if (usual && !find_last({*usual + 1, *title + 1}, [&](std::size_t at) {
        return page.cues[at].names_key() || page.cues[at].role == Role::comments || page.cues[at].role == Role::aside ||
               page.lines[at].divides() || !title_of(page.lines[at].text).exam.empty();
      })) {
    title = usual;
  }
  if (!title) {
    return title;
  }
  const Opener above = find_last({std::max(gap.begin, *title - std::min(*title, kMostHeaderLines)), *title}, is_title);
  return above && page.cues[*above].number == page.cues[*title].number && page.cues[*title].is_numbered() &&
                 page.cues[*above].shape != page.cues[*title].shape
             ? above
             : title;
}

Opener find_number(const Page& page, Stretch gap, Opener previous) {
  const std::vector<bool> inner = find_inner_lists(page, gap);
  const Opener barrier =
      find_last(gap, [&](std::size_t at) { return is_plain_heading(page, at) || page.lines[at].is_rule(); });
  Opener best;
  int best_score = 0;
  for (std::size_t at = gap.begin; at < gap.end; ++at) {
    const Line& line = page.lines[at];
    if (page.cues[at].lead != Lead::number || (line.folded && !page.lines[gap.end].folded)) {
      continue;
    }
    const bool next = counts_on(page, at, previous);
    const bool heading = line.is_heading();
    const bool asking = asks(page.after_lead(at));
    // A numbered heading that asks nothing, with another heading below it, is a chapter.
    const bool cut_off =
        barrier && *barrier > at &&
        !(heading && page.lines[*barrier].level >= line.level && (next || asking || line.text.size() > 50));
    const int score = cut_off || (inner[at - gap.begin] && !next && !asking)
                          ? 0
                          : 1 + (next ? 4 : 0) + (inner[at - gap.begin] ? 0 : 3) +
                                (are_alike(page, at, previous) ? 2 : 0) + (asking ? 2 : 0) +
                                (heading && page.level(previous) > 0 ? 2 : 0) -
                                (best && line.depth > page.lines[*best].depth ? 3 : 0);
    // The question before this one may have had no options.
    const bool supersedes =
        best && are_alike(page, at, best) && are_alike(page, at, previous) && !inner[at - gap.begin] &&
        (counts_on(page, at, best) || (line.gap && page.cues[at].number >= page.cues[*best].number));
    if (score > 0 && (score >= best_score || supersedes)) {
      best = at;
      best_score = score;
    }
  }
  return best;
}

Opener find_outer_bullet(const Page& page, Stretch gap, Opener previous) {
  const Opener item = find_last(gap, [&](std::size_t at) {
    return page.lines[at].depth == 0 || (!page.lines[at].marker.empty() && !page.lines[at].is_code() &&
                                         page.lines[at].depth < page.lines[gap.end].depth);
  });
  const bool fits = item && page.lines[*item].depth > 0 && page.cues[*item].lead == Lead::bullet &&
                    page.cues[*item].role == Role::none && (!previous || are_alike(page, *item, previous));
  return fits ? item : std::nullopt;
}

Opener find_asking_heading(const Page& page, Stretch gap) {
  Opener heading = find_last(gap, [&](std::size_t at) { return is_plain_heading(page, at); });
  if (!heading || (!reads_as_stem(page.lines[*heading]) && find_last({*heading + 1, gap.end}, [&](std::size_t at) {
        return is_worded(page.lines[at]) && page.cues[at].role != Role::options;
      }))) {
    return std::nullopt;
  }
  while (*heading > gap.begin && are_alike(page, *heading - 1, heading) && reads_as_stem(page.lines[*heading - 1])) {
    --*heading;
  }
  return heading;
}

std::size_t find_unmarked_stem(const Page& page, Stretch gap, bool after_prose) {
  const auto is_first_trap = [&](std::size_t at) { return page.cues[at].role == Role::trap && gap.begin == 0; };
  gap.end = find_last(gap, is_first_trap).value_or(gap.end);
  const auto is_text = [&](std::size_t at) {
    const Line& line = page.lines[at];
    return (page.cues[at].role == Role::none || page.cues[at].role == Role::passage) && !line.divides() &&
           line.folded == page.lines[gap.end].folded && !line.text.ends_with("%)") && !line.text.ends_with("%) Other");
  };
  const Opener last = find_last(gap, [&](std::size_t at) {
    return is_text(at) && is_worded(page.lines[at]) && page.cues[at].lead != Lead::bullet &&
           page.cues[at].lead != Lead::number;
  });
  if (!last) {
    return gap.end;
  }
  std::size_t begin = *last;
  while (begin > gap.begin && is_text(begin - 1)) {
    --begin;
  }
  const bool set_apart = begin > 0 && page.lines[begin - 1].divides() && page.cues[begin - 1].role == Role::none;
  const Role above = begin > gap.begin ? page.cues[begin - 1].role : Role::none;
  const auto opens_paragraph = [&](std::size_t at) {
    return page.lines[at].gap && page.lines[at].is_prose() && page.cues[at].lead == Lead::none;
  };
  if (set_apart) {
    return begin;
  }
  if (above == Role::explanation || above == Role::comments || (after_prose && begin > 0)) {
    return find_last({begin, *last + 1}, opens_paragraph).value_or(*last);
  }
  // What clings to the question above is not the stem, nor is a title.
  for (std::size_t at = begin + 1; at <= *last; ++at) {
    if (opens_paragraph(at) && (begin == 0 ? !is_sentence(page.lines[at - 1].text) && page.lines[at - 1].is_prose() &&
                                                 page.cues[at - 1].lead == Lead::none
                                           : !page.lines[begin].gap)) {
      return at;
    }
  }
  return begin;
}

std::vector<std::size_t> find_openers_between(const Page& page, Stretch gap, Opener previous, Opener next) {
  std::vector<std::size_t> openers;
  const std::vector<bool> inner = find_inner_lists(page, gap);
  for (std::size_t at = gap.begin; at < gap.end; ++at) {
    const Cue& cue = page.cues[at];
    const bool alike = are_alike(page, at, previous) || are_alike(page, at, next);
    const std::int32_t last = previous ? page.cues[*previous].number : 0;
    bool opens = false;
    if (cue.is_title()) {
      opens =
          cue.is_numbered() &&
          (cue.number != last || (are_alike(page, at, previous) &&
                                  title_of(page.lines[at].text).topic != title_of(page.lines[*previous].text).topic)) &&
          (alike || (!previous && !next));
    } else if (cue.lead == Lead::number) {
      const bool skipped = next && page.cues[*next].number > cue.number;
      const bool asked =
          asks(page.after_lead(at)) || page.cue(at + 1).names_key() || page.cue(at - 1).role == Role::kind;
      opens =
          (alike || (!previous && !next && asked)) &&
          (cue.number == last + 1 || (skipped && cue.number > last && previous) ||
           (cue.number == last && page.lines[at].gap && next && last == 1)) &&
          (skipped ||
           (!inner[at - gap.begin] && (!next || asked || (previous && page.lines[at].gap && cue.number == last + 1))) ||
           page.lines[at].is_heading()) &&
          (previous || asked || cue.number + 1 == page.cues[*next].number);
    } else if (cue.lead == Lead::bullet && cue.role == Role::none) {
      opens = are_alike(page, at, previous);
    } else if (cue.role == Role::stem) {
      opens = are_alike(page, at, previous) || (!previous && !next);
    } else {
      opens = is_plain_heading(page, at) && are_alike(page, at, previous) && reads_as_stem(page.lines[at]);
    }
    if (opens) {
      openers.push_back(at);
      previous = at;
    }
  }
  return openers;
}

}  // namespace ogive::data
