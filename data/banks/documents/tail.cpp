#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/documents/parts.hpp"
#include "ogive/data/banks/documents/site_rules.hpp"
#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

class TailSorter : public PartSorter {
 public:
  using PartSorter::PartSorter;

  void sort(Stretch tail, bool is_entry) {
    Role section = Role::none;
    Choice marked;
    for (std::size_t at = tail.begin; at < tail.end; ++at) {
      const Line& line = page_.lines[at];
      const Role role = page_.cues[at].role;
      const bool keyed = !parts_.keys.empty();
      if (role == Role::votes) {
        parts_.on_community_page = parts_.on_community_page || line.text.starts_with("How the");
        section = parts_.votes.add_tally_line(page_.value(at)) && line.kind != Line::Kind::data ? role : section;
      } else if (page_.cues[at].is_comment() || section == Role::comments) {
        // A label that stands out is the file's own again, and no commenter's.
        const bool own = page_.cues[at].names_key() && !keyed && (line.is_all(Span::Kind::bold) || line.is_heading());
        at = own ? read_key(at, tail.end, role) : at;
        target_ = own ? target_ : nullptr;
        count_selected_answers(line.text, parts_.votes.comments);
        section = Role::comments;
      } else if (continues_section(section, at)) {
        continue;
      } else if (is_entry && at == tail.begin) {
        at = page_.value(at) == page_.after_lead(*question_.opener) ? at : read_key(at, tail.end, Role::key);
        parts_.unread_key.clear();
      } else if (page_.cues[at].names_key() &&
                 (role != Role::key || !keyed || (target_ == &parts_.explanation && target_->empty()))) {
        at = read_key(at, tail.end, role);
        section = Role::none;
      } else if (role == Role::explanation || role == Role::trap || role == Role::reason) {
        target_ = role == Role::trap ? &parts_.trap : &parts_.explanation;
        section = role;
        std::string_view value = page_.value(at);
        if (!keyed && !value.empty() && scan::contains(page_.label(at), "answer") && !take_key(value).empty()) {
          at = read_key(at, tail.end, Role::key);
        } else {
          add_value(at);
        }
      } else if (role == Role::aside || (line.is_rule() && !line.folded && (keyed || !parts_.explanation.empty()))) {
        drop_initials(parts_.explanation);
        target_ = nullptr;
      } else if (page_.is_tag(at, Role::topics)) {
        section = role;
      } else if (role == Role::noise || line.is_rule() || read_detail(page_, at, parts_) ||
                 (at == tail.begin && read_why(at, tail.end))) {
        target_ = role == Role::source && target_ != nullptr ? &parts_.explanation : target_;
      } else if (role == Role::none && holds(line.text, "%)") && parse_votes(line.text)) {
        parts_.votes.add_tally_line(line.text);
        section = Role::votes;
      } else if (const std::string_view tally = labelled_tally(line.text); !tally.empty()) {
        parts_.votes.add_tally_line(tally);
      } else if (is_entry && line.is_heading() &&
                 line.level <= std::max<int>(page_.lines[tail.begin].level, at + 1 == tail.end ? 6 : 0)) {
        target_ = nullptr;
      } else if (const std::string share = share_beside_option(at); !share.empty()) {
        parts_.votes.add_tally_line(share);
      } else if (const auto repeated = repeated_option(at);
                 repeated && target_ != nullptr &&
                 (target_ != &parts_.explanation || lists_all_options(at, tail.end))) {
        target_ = &parts_.options.reasons[repeated->first];
        const bool tagged = at + 1 < tail.end && page_.lines[at + 1].text == "Correct";
        marked = repeated->second || tagged ? marked.with(repeated->first) : marked;
        at += tagged ? 1 : 0;
      } else if (section != Role::votes || !parts_.on_community_page) {
        target_ = role == Role::source && target_ != nullptr ? &parts_.explanation : target_;
        section = section == Role::votes ? Role::none : section;
        const bool is_summary =
            line.folded && !page_.lines[at - 1].folded && line.text.size() < 40 && !line.text.ends_with('.');
        if (!read_key_in_prose(at) && !(is_summary && at + 1 < tail.end && page_.lines[at + 1].folded)) {
          add_line(at);
        }
      }
    }
    if (!marked.empty()) {
      parts_.keys.push_back(marked);
    }
  }

 private:
  /// The option that the line repeats, as the heading of the reason for it, and whether it says "Correct".
  [[nodiscard]] std::optional<std::pair<std::size_t, bool>> repeated_option(std::size_t at) const {
    std::string_view text = page_.lines[at].text;
    take_bullet(text);
    const Cue& cue = page_.cues[at];
    const bool lettered = cue.is_letter();
    const std::optional<std::size_t> option =
        lettered ? std::optional<std::size_t>(cue.number) : take_option_letter(text);
    text = lettered ? page_.after_lead(at) : trim(text);
    if (!option || *option >= std::min(parts_.options.wordings.size(), kMostOptions)) {
      return std::nullopt;
    }
    const std::string& wording = parts_.options.wordings[*option];
    if (wording.empty() || !text.starts_with(wording)) {
      return std::nullopt;
    }
    text = trim(text.substr(wording.size()));
    const bool right = cue.right || take_closing_tick(text) || scan::take(text, {"Correct"});
    return text.empty() || scan::is_any(text, {"Incorrect", "❌", "✗"}) ? std::optional(std::pair(*option, right))
                                                                        : std::nullopt;
  }

  /// "B (61%)" for a line that repeats option B with the share who chose it.
  [[nodiscard]] std::string share_beside_option(std::size_t at) const {
    const auto option = static_cast<std::size_t>(page_.cues[at].number);
    std::string_view text = trim(page_.after_lead(at));
    const std::optional<double> share = page_.cues[at].is_letter() ? take_closing_share(text) : std::nullopt;
    OptionVotes votes;
    if (share && option < parts_.options.wordings.size() && scan::equals(text, trim(parts_.options.wordings[option]))) {
      votes.add_share(option, fmt::to_string(*share));
    }
    return votes.shares;
  }

  [[nodiscard]] bool opens_with_option(std::size_t at) const {
    const auto option = static_cast<std::size_t>(page_.cues[at].number);
    return page_.cues[at].is_letter() && option < std::min(parts_.options.wordings.size(), kMostOptions) &&
           (page_.after_lead(at).starts_with(parts_.options.wordings[option].substr(0, 20)) ||
            page_.lines[at].is_all(Span::Kind::bold));
  }

  /// The further right options of a key that gives each a line with a remark. If all are there, none is meant as right.
  [[nodiscard]] Choice options_described_from(std::size_t at, std::size_t end) const {
    Choice described;
    for (; at < end && opens_with_option(at) && !mentions_any(page_.lines[at].text, {"incorrect", "wrong"}); ++at) {
      described = described.with(static_cast<std::size_t>(page_.cues[at].number));
    }
    return described.size() + 1 < parts_.options.wordings.size() ? described : Choice();
  }

  /// What follows a key's letters may contradict them: "or C", or another option's words.
  [[nodiscard]] Choice rival_key(std::string_view rest) const {
    const bool is_other = scan::take(rest, {"or "})
                              ? rest.size() <= 2
                              : rest.size() > 1 && std::ranges::count(parts_.options.wordings, rest) == 1;
    return is_other ? take_key(rest) : Choice();
  }

  /// "Poll results: A 12, B 40", under any label.
  [[nodiscard]] static std::string_view labelled_tally(std::string_view text) {
    const std::size_t colon = text.substr(0, 40).find(':');
    const std::optional<PrintedVotes> votes =
        colon == scan::kNowhere || colon < 4 || text.size() > 200 ? std::nullopt : parse_votes(text.substr(colon + 1));
    const bool is_tally = votes && votes->tally.counts.size() >= 2 &&
                          std::ranges::any_of(text.substr(colon), scan::is_upper) &&
                          mentions_any(text, {"%", "poll", "vote", "communit", "chose", "respon"});
    return is_tally ? text.substr(colon + 1) : "";
  }

  /// Returns the last line that belongs to the key, which may stand below its label, an option to a line.
  std::size_t read_key(std::size_t at, std::size_t end, Role role, std::optional<std::size_t> start = {}) {
    std::size_t line = at;
    std::string_view text = std::string_view(page_.lines[at].text).substr(start.value_or(page_.cues[at].value));
    if (text.empty() && at + 1 < end && page_.cues[at + 1].role == Role::none) {
      ++line;
      text = page_.cues[line].lead == Cue::Lead::bullet || page_.cues[line].lead == Cue::Lead::verdict
                 ? page_.after_lead(line)
                 : page_.lines[line].text;
    }
    const std::string_view whole = text;
    const bool in_marker = line > at && page_.cues[line].is_letter() && page_.lines[line].marker.size() > 1;
    Choice key = in_marker ? Choice::of(static_cast<std::size_t>(page_.cues[line].number)) : take_key(text);
    if (const std::vector<Span>& spans = page_.lines[line].spans;
        key.empty() && line > at && !spans.empty() && spans[0].begin == 0 && spans[0].end == 1) {
      key = take_key_letters(text = whole);  // Its style shows that "A" is no article here.
    }
    const bool is_order = line > at && line + 1 < end && page_.cues[line].lead == Cue::Lead::number &&
                          counts_on(page_, line + 1, line) && question_.options.lead != Cue::Lead::number;
    if (key.empty() || is_order) {
      const bool is_first =
          parts_.keys.empty() && parts_.unread_key.empty() && role != Role::pick && page_.lines[at].text != "Correct";
      parts_.unread_key = is_first ? whole : parts_.unread_key;
      add_value(at, target_ == &parts_.explanation && !target_->empty() && !page_.value(at).empty()
                        ? 0
                        : page_.cues[at].value);
      return at;
    }
    if (holds(text, '%') && parse_votes(whole)) {
      text = parts_.votes.add_tally_line(whole) ? "" : text;
    }
    while (line + 1 < end && text.empty() && page_.cues[line + 1].role == Role::none &&
           !lists_all_options(line + 1, end)) {
      std::string_view more =
          page_.cues[line + 1].lead == Cue::Lead::bullet ? page_.after_lead(line + 1) : page_.lines[line + 1].text;
      const Choice further = take_written_key(more, parts_.options.wordings);
      const bool is_listed = line > at && page_.cues[line].lead == Cue::Lead::bullet &&
                             page_.cues[line + 1].lead == Cue::Lead::bullet && !page_.lines[line + 1].gap &&
                             page_.lines[line + 1].depth == page_.lines[line].depth;
      if (is_listed && further.empty() && whole.size() > 2 && !scan::contains(page_.lines[line + 1].text, ":")) {
        parts_.unread_key = page_.after_lead(line + 1);  // Half a key would mark learners wrongly.
        return line;
      }
      if (further.size() != 1 || !more.empty() || (further.bits() < key.bits() && !is_listed) ||
          (line == at && whole.size() <= 2 * key.size() && further != key && !page_.lines[line].quoted)) {
        break;
      }
      key = joined(key, further);
      ++line;
    }
    key = line > at && opens_with_option(line) ? joined(key, options_described_from(line + 1, end)) : key;
    note_key(role, key);
    if (const Choice other = rival_key(text); !other.empty() && role == Role::key) {
      parts_.keys.push_back(other);
    }
    target_ = &parts_.explanation;
    if (!text.empty() && !in_marker && !without_leading_symbols(text).empty()) {
      const Cue rest = cue_of({.text = std::string(text.substr(0, 100))});
      const std::size_t label = rest.role == Role::explanation ? rest.value
                                : rest.role == Role::noise     ? text.size()
                                                               : 0;
      add_value(line, page_.lines[line].offset_of(text) + label);
    }
    return line;
  }

  [[nodiscard]] bool lists_all_options(std::size_t from, std::size_t end) const {
    std::size_t repeated = 0;
    for (std::size_t at = from; at < std::min(end, from + 100); ++at) {
      repeated += repeated_option(at) ? 1U : 0U;
    }
    return repeated + 1 >= std::max<std::size_t>(parts_.options.wordings.size(), 3);
  }

  /// Takes a further line of a tally or of a list of topics.
  bool continues_section(Role section, std::size_t at) {
    const Cue& cue = page_.cues[at];
    const std::string& text = page_.lines[at].text;
    return section == Role::votes ? (cue.role == Role::none || (!parts_.keys.empty() && cue.names_key())) &&
                                        parts_.votes.add_tally_line(text)
                                  : section == Role::topics && cue.role == Role::none &&
                                        read_topics(text, cue.lead == Cue::Lead::bullet, parts_.details);
  }

  /// Takes "Why C:" or "Why A and C:".
  bool read_why(std::size_t at, std::size_t end) {
    std::string_view text = page_.lines[at].text;
    const Choice key = scan::take(text, {"Why "}) ? take_key_letters(text) : Choice();
    if (key.empty() || !scan::take(text, {":"}) || (at + 1 < end && page_.lines[at + 1].text.starts_with("Why "))) {
      return false;
    }
    parts_.keys.push_back(key);
    add_value(at, page_.lines[at].offset_of(text));
    return true;
  }

  /// Where nothing else has given the key: "Option B is correct", or a folded line that is an option. Returns whether
  /// the line is used up.
  bool read_key_in_prose(std::size_t at) {
    if (!parts_.keys.empty() || !parts_.options.ticked.empty() || !parts_.suggested_key.empty()) {
      return false;
    }
    std::string_view text = page_.lines[at].text;
    if (page_.lines[at].folded && parts_.explanation.empty() && !take_key(text).empty() &&
        (text.empty() || !page_.lines[at].spans.empty())) {
      read_key(at, at + 1, Role::key, 0);
      return true;
    }
    text = without_leading_symbols(page_.lines[at].text);
    const Choice key = take_key_letters(text);
    if (scan::starts(without_leading_symbols(text),
                     {"is correct", "are correct", "is the correct", "correct.", "correct:", "correct!", "correct)"})) {
      parts_.argued_key = joined(parts_.argued_key, key);
    }
    return false;
  }
};

}  // namespace

void sort_tail(const Page& page, const Outline& question, Stretch tail, bool is_entry, QuestionParts& parts) {
  TailSorter(page, question, parts, parts.explanation).sort(tail, is_entry);
}

}  // namespace ogive::data
