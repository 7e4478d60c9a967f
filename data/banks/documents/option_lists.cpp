#include "ogive/data/banks/documents/option_lists.hpp"

#include <algorithm>

#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/records/choice.hpp"

namespace ogive::data {
namespace {

using Lead = Cue::Lead;

bool is_ticked(const Page& page, std::size_t at) {
  std::string_view text = page.after_lead(at);
  return page.cues[at].right || take_closing_tick(text);
}

/// No option's text runs past such a line.
bool ends_list(const Page& page, std::size_t at) {
  const Cue& cue = page.cues[at];
  const Line& line = page.lines[at];
  const bool is_mark = cue.names_key() && page.value(at).empty();  // "Most Voted", under its option.
  return cue.is_title() || line.divides() || (cue.names_key() && !is_mark && line.depth == 0) ||
         cue.role == Role::votes || cue.role == Role::comments || cue.role == Role::aside || cue.role == Role::stem;
}

/// Whether some of the options pass the test, and some do not.
bool singles_out(const OptionList& list, auto test) {
  return std::ranges::any_of(list.lines, test) && !std::ranges::all_of(list.lines, test);
}

/// The lines without a label from `first` on, for as long as they pass the test.
OptionList run_from(const Page& page, std::size_t first, Lead lead, auto test) {
  OptionList list{.lead = lead};
  for (std::size_t at = first; at < page.size() && page.cues[at].role == Role::none && test(at, page.cues[at]); ++at) {
    list.lines.push_back(at);
  }
  return list;
}

OptionList letters_from(const Page& page, std::size_t first) {
  OptionList list{.lines = {first}, .lead = Lead::letter};
  const std::uint16_t shape = page.cues[first].shape;
  for (std::size_t at = first + 1; at < page.size(); ++at) {
    const Cue& cue = page.cues[at];
    const std::int32_t last = page.cues[list.lines.back()].number;
    const bool adjoins = at == list.lines.back() + 1;
    const bool alike =
        cue.is_letter() && cue.role == Role::none && (cue.shape == shape || (adjoins && cue.number == last + 1));
    if (alike && cue.number == last + 1) {
      list.lines.push_back(at);
    } else if (alike && cue.number > 0 && (cue.number == last + 2 || (cue.number == last && adjoins))) {
      list.lines.push_back(at);
      list.broken = true;
    } else if ((alike && cue.number == 0) || ends_list(page, at) ||
               (cue.lead == Lead::number && asks(page.after_lead(at)) && page.lines[at].depth <= 1)) {
      break;
    }
  }
  return list.lines.size() >= 2 ? list : OptionList();
}

/// Code and pictures between two boxes are an option's. A paragraph is too, until the list has a key: from then on it
/// more likely asks something new.
OptionList boxes_from(const Page& page, std::size_t first) {
  OptionList list{.lines = {first}, .lead = page.cues[first].lead};
  bool keyed = page.cues[first].right;
  bool interleaved = false;
  bool paragraph = false;
  for (std::size_t at = first + 1; at < page.size(); ++at) {
    const Line& line = page.lines[at];
    const Cue& cue = page.cues[at];
    if (cue.lead == list.lead && cue.shape == page.cues[first].shape) {
      interleaved = interleaved || paragraph;
      paragraph = false;
      keyed = keyed || cue.right;
      list.lines.push_back(at);
      continue;
    }
    const bool inside = line.depth >= std::max<int>(1, page.lines[first].depth) && line.marker.empty();
    const bool prose = line.is_prose() && !inside && !line.quoted && line.gap && !line.text.starts_with(kObjectMark) &&
                       list.lead == Lead::box;
    const bool numbered = cue.lead == Lead::number && line.depth <= std::max<int>(1, page.lines[first].depth);
    paragraph = paragraph || prose;
    const bool outer = !line.marker.empty() && !line.is_code() && line.depth < page.lines[first].depth;
    if (ends_list(page, at) || numbered || outer || (line.folded && !page.lines[first].folded) ||
        (!inside && line.is_prose() && !line.quoted && line.text.ends_with('?')) ||
        (prose && keyed && !interleaved && list.lines.size() > 1)) {
      break;
    }
  }
  const bool is_mixed = singles_out(list, [&](std::size_t at) { return page.cues[at].right; });
  return list.lines.size() >= 2 && (list.lead == Lead::box || is_mixed) ? list : OptionList();
}

bool key_follows(const Page& page, std::size_t at) {
  while (page.cue(at).role == Role::noise) {
    ++at;
  }
  return page.cue(at).names_key();
}

/// Bullets or numbers in a row, if one is marked or a key follows them.
OptionList items_from(const Page& page, std::size_t first) {
  const Cue& model = page.cues[first];
  OptionList list = run_from(page, first, model.lead, [&](std::size_t at, const Cue& cue) {
    return cue.lead == model.lead && cue.shape == model.shape && page.lines[at].depth == page.lines[first].depth &&
           (cue.lead == Lead::bullet || cue.number == static_cast<std::int32_t>(at - first + 1));
  });
  const auto is_marked = [&](std::size_t at) { return is_ticked(page, at) || page.lines[at].is_all(Span::Kind::bold); };
  const std::size_t size = list.lines.size();
  return size >= 2 && size <= kMostOptions && (singles_out(list, is_marked) || key_follows(page, first + size))
             ? list
             : OptionList();
}

/// Bullets among which only the right ones have a tick at the front.
OptionList part_ticked_from(const Page& page, std::size_t first) {
  OptionList list = run_from(page, first, Lead::bullet, [](std::size_t /*at*/, const Cue& cue) {
    return cue.lead == Lead::bullet || (cue.lead == Lead::verdict && cue.right && cue.shape != 0);
  });
  return singles_out(list, [&](std::size_t at) { return page.cues[at].right; }) ? list : OptionList();
}

/// Unmarked lines between a question mark and a key.
OptionList bare_lines_from(const Page& page, std::size_t first) {
  constexpr std::size_t kMostBareLines = 8;
  OptionList list = run_from(page, first, Lead::none, [&](std::size_t at, const Cue& cue) {
    const Line& line = page.lines[at];
    return at - first <= kMostBareLines && cue.is_plain() && line.is_prose() && !line.text.starts_with("http") &&
           !asks(line.text);
  });
  const std::size_t size = list.lines.size();
  return size >= 2 && size <= kMostBareLines && key_follows(page, first + size) ? list : OptionList();
}

OptionList list_from(const Page& page, std::size_t at) {
  const Cue& cue = page.cues[at];
  const bool opens = page.cue(at - 1).lead != cue.lead;
  OptionList list;
  if (cue.is_letter() && cue.number == 0) {
    list = letters_from(page, at);
  } else if (opens && (cue.lead == Lead::bullet || cue.lead == Lead::verdict) &&
             page.cue(at - 1).lead != Lead::bullet) {
    list = part_ticked_from(page, at);
  }
  if (list.empty() &&
      (cue.lead == Lead::box || (cue.lead == Lead::verdict && (opens || page.cues[at - 1].shape != cue.shape)))) {
    list = boxes_from(page, at);
  } else if (list.empty() && ((cue.lead == Lead::bullet && opens) || (cue.lead == Lead::number && cue.number == 1))) {
    list = items_from(page, at);
  } else if (list.empty() && at > 0 && !page.cues[at - 1].is_option() &&
             (page.cues[at - 1].role == Role::options ||
              (asks(page.lines[at - 1].text) && !page.value(at - 1).empty()))) {
    list = bare_lines_from(page, at);
  }
  return list;
}

}  // namespace

std::vector<OptionList> find_option_lists(const Page& page) {
  std::vector<OptionList> lists;
  for (std::size_t at = 0; at < page.size(); ++at) {
    if (OptionList list = list_from(page, at); !list.empty()) {
      list.ticked = std::ranges::any_of(list.lines, [&](std::size_t line) { return is_ticked(page, line); });
      at = list.lines.back();
      lists.push_back(std::move(list));
    }
  }
  // Where most lists are sure ones, a loose one is more likely a list of features or steps.
  const auto loose = static_cast<std::size_t>(std::ranges::count_if(lists, &OptionList::is_loose));
  std::erase_if(lists, [&, outnumbered = lists.size() >= 4 * loose](const OptionList& list) {
    return outnumbered && list.is_loose() &&
           (list.lines[0] == 0 || !page.lines[list.lines[0] - 1].text.ends_with('?') ||
            page.lines[list.lines[0] - 1].is_heading());
  });
  return lists;
}

}  // namespace ogive::data
