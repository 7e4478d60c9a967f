#include "ogive/data/markup/word/numbering.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/markup/word/properties.hpp"
#include "ogive/data/text/unicode.hpp"

namespace ogive::data::word {
namespace {

constexpr int kHighestStart = 32'767;

/// The first letters of the formats that count through an alphabet, all of one length in bytes.
constexpr std::string_view kAlphabets =
    "upperLetter=ABCDEFGHIJKLMNOPQRSTUVWXYZ lowerLetter=abcdefghijklmnopqrstuvwxyz "
    "russianUpper=АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ russianLower=абвгдежзиклмнопрстуфхцчшщыэюя "
    "arabicAlpha=أبتثجحخدذر arabicAbjad=أبجدهوزحطي hebrew1=אבגדהוזחטי hebrew2=אבגדהוזחטי "
    "thaiLetters=กขคงจฉชซฌญ ganada=가나다라마바사아자차 aiueoFullWidth=アイウエオカキクケコ "
    "ideographTraditional=甲乙丙丁戊己庚辛壬癸 chineseCounting=一二三四五六七八九十 "
    "chineseCountingThousand=一二三四五六七八九十 japaneseCounting=一二三四五六七八九十 "
    "decimalEnclosedCircle=①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳ decimalEnclosedCircleChinese=①②③④⑤⑥⑦⑧⑨⑩";

/// In digits where the format is unknown or has run out.
std::string spell(int number, std::string_view format) {
  if (format == "none" || format == "bullet") {
    return {};
  }
  if (format.ends_with("Roman")) {
    return list_number(number, format == "upperRoman" ? 'I' : 'i');
  }
  static const Spellings kLetters(kAlphabets);
  if (const std::optional<std::string> letters = kLetters[format]; letters && number > 0) {
    const auto index = static_cast<std::size_t>(number - 1);
    const std::size_t bytes = first_character(*letters).bytes;
    if (index * bytes < letters->size()) {
      return letters->substr(index * bytes, bytes);
    }
    if (bytes == 1 && index < 26 * 30) {  // After Z come AA, BB, ...
      return std::string(index / 26 + 1, (*letters)[index % 26]);
    }
  }
  return fmt::format("{:0{}}", number, format == "decimalZero" ? 2 : 1);
}

}  // namespace

Numbering::Numbering(pugi::xml_node root) {
  StringMap<Levels> definitions;
  StringMap<std::string> definition_of_style;  // A list style has one definition, to which others only point.
  StringMap<std::string> style_of_pointer;
  for (const pugi::xml_node definition : elements_named(root, "abstractNum")) {
    const std::string id = attribute(definition, "abstractNumId").value();
    for (const pugi::xml_node level : elements_named(definition, "lvl")) {
      read_level(level, definitions[id]);
    }
    definition_of_style[property(definition, "styleLink").value()] = id;
    style_of_pointer[id] = property(definition, "numStyleLink").value();
  }
  for (const pugi::xml_node instance : elements_named(root, "num")) {
    std::string id = property(instance, "abstractNumId").value();
    id = style_of_pointer[id].empty() ? id : definition_of_style[style_of_pointer[id]];
    List list{definitions[id], &counters_[id]};
    for (const pugi::xml_node change : elements_named(instance, "lvlOverride")) {
      read_level(child_named(change, "lvl"), list.levels);
      if (const pugi::xml_attribute start = property(change, "startOverride")) {
        Level& level = list.levels.at(attribute(change, "ilvl").as_uint() % kLevels);
        level.start = std::clamp(start.as_int(), 0, kHighestStart);
        level.must_restart = true;
      }
    }
    lists_[attribute(instance, "numId").value()] = list;
  }
}

void Numbering::read_level(pugi::xml_node definition, Levels& levels) {
  constexpr std::size_t kLongestPattern = 100;
  if (const unsigned index = attribute(definition, "ilvl").as_uint(kLevels); index < kLevels) {
    const std::string_view pattern = property(definition, "lvlText").value();
    Look look;
    look.apply(child_named(definition, "rPr"));
    levels.at(index) = {.format = property(definition, "numFmt").value(),
                        .pattern = pattern.substr(0, kLongestPattern),
                        .style = property(definition, "pStyle").value(),
                        .font = look.font,
                        .start = std::clamp(property(definition, "start").as_int(), 0, kHighestStart),
                        .restarts_below = property(definition, "lvlRestart").as_uint(kLevels),
                        .digits_only = is_on(child_named(definition, "isLgl"))};
  }
}

ListLabel Numbering::count(pugi::xml_node paragraph_properties, const Style& style) {
  const pugi::xml_node own = child_named(paragraph_properties, "numPr");
  const auto found = lists_.find(std::string_view(property(own, "numId").as_string(style.list.c_str())));
  if (found == lists_.end() || found->first == "0") {
    return {};
  }
  List& list = found->second;
  const auto of_style = style.list_owner.empty()
                            ? 0
                            : std::ranges::find(list.levels, style.list_owner, &Level::style) - list.levels.begin();
  const unsigned index =
      property(own, "ilvl").as_uint(style.list_level.value_or(static_cast<unsigned>(of_style))) % kLevels;
  for (unsigned other = 0; other < kLevels; ++other) {
    Level& level = list.levels.at(other);
    std::optional<int>& counter = list.counters->at(other);
    if (other == index) {
      counter = std::exchange(level.must_restart, false) || !counter ? level.start : *counter + 1;
    } else if (other < index) {
      counter = counter.value_or(level.start);
    } else if (index < level.restarts_below) {
      counter.reset();
    }
  }
  const Level& level = list.levels.at(index);
  const bool bullet = level.format == "bullet";
  return {std::string(trim(as_drawn(print(list, level), bullet ? level.font : Font::ordinary))),
          static_cast<std::uint8_t>(index + 1), bullet};
}

std::string Numbering::print(const List& list, const Level& level) {
  std::string text;
  for (std::string_view rest = level.pattern; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.size() > 1 && rest[0] == '%' && rest[1] >= '1' && rest[1] <= '9') {
      const auto index = static_cast<std::size_t>(rest[1] - '1');
      const Level& named = list.levels.at(index);
      text += spell(list.counters->at(index).value_or(named.start), level.digits_only ? "" : named.format);
      rest.remove_prefix(1);
    } else {
      text += rest.front();
    }
  }
  return text;
}

}  // namespace ogive::data::word
