#include "ogive/data/banks/notation/written_key.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/notation/vocabulary.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool continues_word(std::string_view rest) {
  const bool joins = rest.size() > 1 && is_one_of(rest[0], "'-.") && scan::is_lower(rest[1]);
  return joins || (!rest.empty() && without_leading_symbols(rest).size() == rest.size());
}

/// One word of a key: "B", "b" or "ACD".
Choice take_letter_run(std::string_view& text) {
  Choice run;
  std::string_view rest = text;
  bool small = false;
  bool rising = true;
  for (std::string_view before = rest; const std::optional<std::size_t> option = take_option_letter(rest);
       before = rest) {
    if (run.contains(*option)) {
      return {};
    }
    small = small || scan::is_lower(before.front());
    rising = rising && run.fits(*option);
    run = run.with(*option);
  }
  const bool is_word = run.size() > 1 && (small ? !rising || !run.fits(6) : !run.fits(rising ? 16 : 8));
  if (run.empty() || is_word || continues_word(rest)) {
    return {};
  }
  text = rest;
  return run;
}

std::string_view without_final_stop(std::string_view wording) {
  wording = trim(wording.substr(0, wording.find('\n')));
  scan::take_end(wording, {".", "。"});
  return wording;
}

/// The one option with exactly these words, or else with them in another case.
Choice option_worded(std::string_view text, std::span<const std::string> options) {
  text = without_final_stop(text);
  const auto wording = [&](std::size_t option) { return without_final_stop(options[option]); };
  const std::size_t count = text.empty() ? 0 : options.size();
  const Choice exact = options_where(count, [&](std::size_t option) { return wording(option) == text; });
  const Choice alike = options_where(count, [&](std::size_t option) { return scan::equals(wording(option), text); });
  return exact.size() == 1 ? exact : alike.size() == 1 ? alike : Choice();
}

/// The options that the text's first lines spell out, one to a line.
Choice options_on_lines(std::string_view text, std::span<const std::string> options) {
  Choice key;
  for (text = trim(text); !option_worded(text, options).empty();
       text = trim(text.substr(std::min(text.size(), text.find('\n'))))) {
    key = joined(key, option_worded(text, options));
  }
  return key;
}

Choice option_as_true(std::optional<bool> truth, std::span<const std::string> options) {
  for (std::size_t option = 0; truth && options.size() == 2 && option < 2; ++option) {
    if (truth_named(options[option]) == truth) {
      return Choice::of(option);
    }
  }
  return {};
}

/// Follows "A. First; C. Third" to its end. An option that was cut short is known by its start.
Choice take_quoted_options(std::string_view& text, Choice key, std::span<const std::string> options) {
  constexpr std::size_t kStart = 12;
  for (std::size_t option = 0; option < options.size(); ++option) {
    const std::string_view wording = without_final_stop(options[option]);
    std::string_view rest = trim(text);
    if (key.contains(option)) {
      scan::take(rest, {".", ":", ")", "(", "-", "–", "—", "、"});
      scan::take(rest, {"(", "-", "–", "—"});
      text =
          !wording.empty() && scan::take(rest, {wording}) && (rest.empty() || !scan::is_lower(rest[0])) ? rest : text;
      text = rest.starts_with("and ") ? rest : text;
      continue;
    }
    for (const std::string_view stop : {". ", ") ", ": ", " (", " - ", " – "}) {
      const std::size_t at = text.find(option_label(option).append(stop) + std::string(wording.substr(0, kStart)));
      std::string_view before = trim(text.substr(0, at));
      if (at != scan::kNowhere && key.fits(option) &&
          (before.size() <= 1 || scan::take_end(before, {"and", ",", ";", "&", "/", "|", "…"}))) {
        key = key.with(option);
        text.remove_prefix(at + 1 + stop.size());
        scan::take(text, {wording});
        break;
      }
    }
  }
  return key;
}

}  // namespace

Choice joined(Choice first, Choice second) {
  return options_where(kMostOptions,
                       [=](std::size_t option) { return first.contains(option) || second.contains(option); });
}

std::optional<std::size_t> take_option_letter(std::string_view& text) {
  if (!text.empty() && scan::is_letter(text.front())) {
    return scan::lower(take_bytes(text, 1).front()) - 'a';
  }
  const std::size_t bytes = text.starts_with('\xef') ? 3 : 2;
  for (const std::string_view alphabet : {"АБВГДЕЖЗ", "абвгдежз", "ΑΒΓΔΕΖ", "αβγδεζ", "ＡＢＣＤＥＦＧＨ"}) {
    const std::size_t at = text.size() < bytes ? scan::kNowhere : alphabet.find(text.substr(0, bytes));
    if (at != scan::kNowhere && at % bytes == 0 && alphabet.starts_with('\xef') == (bytes == 3)) {
      text.remove_prefix(bytes);
      return at / bytes;
    }
  }
  return std::nullopt;
}

Choice take_key_letters(std::string_view& text) {
  Choice key;
  for (std::string_view rest = text;;) {
    scan::take(rest, {"options ", "option ", "choice ", "letter ", "letra "});
    scan::take(rest, {"(", "[", "（", "\"", "'"});
    const bool small = !rest.empty() && scan::is_lower(rest.front());
    const Choice run = take_letter_run(rest);
    const bool spaced = !key.empty() && trim(text.substr(0, text.size() - rest.size())).size() == 1;
    const bool opens_phrase = rest.size() > 2 && rest[0] == ' ' && scan::is_letter(rest[1]) &&
                              !rest.starts_with(" and ") && (scan::is_letter(rest[2]) || (small && run.size() > 1));
    // "A, GPU memory" is not the key AGPU, nor "B A larger batch" the key AB.
    if (run.empty() || (!key.empty() && run.size() > 1) || (run.bits() & key.bits()) != 0 ||
        (opens_phrase && (spaced || small))) {
      return key;
    }
    key = joined(key, run);
    rest.remove_prefix(rest.starts_with(')') || rest.starts_with(']') ? 1 : 0);
    text = rest;
    scan::take(rest, {""});
    scan::take(rest, {",", "&", "+", "/", ";", "，", "、"});
    scan::take(rest, {"and ", "und ", "et ", "y "});
  }
}

Choice take_written_key(std::string_view& text, std::span<const std::string> options) {
  options = options.first(std::min(options.size(), kMostOptions));
  std::string_view rest = trim(text);
  Choice key = take_key_letters(rest);
  const bool only_letters = !key.empty() && without_leading_symbols(rest).empty();
  if (!only_letters || !key.fits(options.size()) || key.size() > 1) {  // "AB" may be a blood group.
    Choice worded = options_on_lines(text, options);
    worded = worded.empty() ? option_as_true(truth_named(text), options) : worded;
    if (!worded.empty()) {
      text = {};
      return worded;
    }
  }
  // "A load balancer" opens with a word, unless that is option A's own start.
  const bool article = key.size() == 1 && (key.contains(0) || key.contains(8)) && rest.size() > 1 && rest[0] == ' ' &&
                       scan::is_letter(rest[1]) && !text.substr(0, text.size() - rest.size()).ends_with(')') &&
                       !scan::starts(rest, {" is ", " because "}) &&
                       (options.empty() || !scan::starts(trim(rest), {without_final_stop(options[0])}));
  if (!key.empty() && !article) {
    key = take_quoted_options(rest, key, options);
    while (scan::take(rest, {".", ")", ":", ",", "-", "–", "—", "。", "🗳️", "🗳", "✅", "✓", "✔️", "\t", " "})) {
    }
    text = rest;
    return key;
  }
  for (const char* const stop : {". ", " - ", " – ", " — ", "\t", " ("}) {  // "Paris. It lies on the Seine."
    if (const std::size_t at = text.find(stop);
        at != scan::kNowhere && !option_worded(text.substr(0, at), options).empty()) {
      key = option_worded(text.substr(0, at), options);
      text = without_leading_symbols(text.substr(at));
      return key;
    }
  }
  key = {};
  for (const std::string& part : split(text, !holds(text, ';') ? ',' : ';')) {  // "Paris; Nice"
    if (option_worded(part, options).empty()) {
      return {};
    }
    key = joined(key, option_worded(part, options));
  }
  text = key.empty() ? text : "";
  return key;
}

std::string doubt_about_first_option(std::size_t taken) {
  return fmt::format(
      "nothing shows whether the keys count from 0 or 1; {} was taken as option A. Check one, and if it is wrong give "
      "the keys as letters.",
      taken);
}

}  // namespace ogive::data
