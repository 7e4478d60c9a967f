#include "ogive/data/blueprint/blueprint_file.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "ogive/data/blueprint/assembly_keys.hpp"
#include "ogive/data/blueprint/assembly_reader.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/tables/header.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kBlueprintKeys =
    "questions minutes pass_mark domains kept_back part_marks constraints enemies together include order_by passages "
    "scale";

bool is_blueprint_key(std::string_view key) {
  return std::ranges::any_of(split(kBlueprintKeys, ' '),
                             [&](const std::string& known) { return keyword_of(known) == keyword_of(key); });
}

/// What people call the keys.
constexpr std::string_view kOtherNamesOfKeys =
    "length examlength items numquestions numberofquestions questioncount time timelimit duration pass passscore "
    "passingscore passingmark passgrade cutscore cutoff threshold partialcredit weights topics sections categories "
    "exclude enemy friends order sortby casestudies";

constexpr std::string_view kBlueprintTemplate =
    R"(# This exam has no blueprint. Every key is optional: remove the # before those you need.
# questions = 60
# minutes = 90
# pass_mark = 0.70   # or a range, [0.65, 0.75]
# kept_back = 0.20   # the share of each domain that practice leaves for mocks
# part_marks = true  # a mark for each right option of a multi-select question
# enemies = [["q1", "q2"]]  # never in the same exam
# constraints = [{ where = { kind = "ordering" }, min = 2, max = 4 }]

# [scale]            # the vendor's, on which pass stands for pass_mark
# min = 100
# max = 1000
# pass = 700

# [domains]          # relative weights
# "Data preparation" = 30
# "Monitoring" = 15
)";

/// With what word processors and web pages put in place of plain spaces and line ends undone. Refuses a key with so
/// many dots that the parser, which does not count those as nesting, would run out of stack.
std::string tidy_toml(const std::string& file, std::string_view text) {
  std::string tidy;
  std::size_t dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool no_break_space = text.substr(at, 2) == "\u00a0";
    tidy += no_break_space ? ' ' : text[at] == '\r' ? '\n' : text[at];
    at += no_break_space || text.substr(at, 2) == "\r\n" ? 1U : 0U;
    dots = tidy.back() == '\n' ? 0 : dots + (tidy.back() == '.' ? 1 : 0);
    if (dots > limits::kNesting) {
      throw Error::invalid({file}, fmt::format("keys are nested deeper than the limit of {}.", limits::kNesting));
    }
  }
  return tidy;
}

class BlueprintReader {
 public:
  BlueprintReader(std::string file, Problems& problems) : file_(std::move(file)), problems_(problems) {}

  Blueprint read(const toml::table& document) {
    const bool has_known_key = std::any_of(document.begin(), document.end(),
                                           [](const auto& entry) { return is_blueprint_key(entry.first.str()); });
    AssemblyReader assembly(file_);
    for (const auto& [key, value] : document) {
      const std::string name = keyword_of(key.str());
      if (name == "questions") {
        blueprint_.questions = read_question_count(value);
      } else if (name == "minutes") {
        blueprint_.minutes = read_minutes(value);
      } else if (name == "passmark") {
        blueprint_.pass_mark = read_pass_mark(value);
      } else if (name == "keptback") {
        blueprint_.kept_back = read_kept_back(value);
      } else if (name == "partmarks") {
        blueprint_.part_marks = read_part_marks(value);
      } else if (name == "domains") {
        read_domains(value);
      } else if (name == "scale") {
        blueprint_.scale = read_scale(value);
      } else if (!assembly.read(key.str(), value)) {
        report_unknown(key.str(), value, has_known_key);
      }
    }
    blueprint_.assembly = assembly.rules();
    if (!blueprint_.questions && (!blueprint_.assembly.constraints.empty() || blueprint_.assembly.passages.count)) {
      throw Error::invalid({file_}, "the counts are those of one exam, so state its length too, as in questions = 60.");
    }
    return blueprint_;
  }

 private:
  [[noreturn]] void refuse(const toml::node& value, std::string_view cause) const {
    throw Error::invalid({file_, value.source().begin.line}, cause);
  }

  [[nodiscard]] int read_question_count(const toml::node& value) const {
    const double count = number_of(value);
    if (!(count >= 1 && count <= kMostExamQuestions) || count != std::floor(count)) {
      refuse(value, fmt::format("questions must be a whole number from 1 to {}.", kMostExamQuestions));
    }
    return static_cast<int>(count);
  }

  [[nodiscard]] double read_minutes(const toml::node& value) const {
    const double minutes = number_of(value);
    if (!(minutes > 0 && minutes <= 1e6)) {
      refuse(value, "minutes must be a number above 0 and at most a million.");
    }
    return minutes;
  }

  static double share_of(const toml::node& value) {
    return number_of(value) / (value.value_or(std::string_view()).ends_with('%') ? 100 : 1);
  }

  [[nodiscard]] double read_kept_back(const toml::node& value) const {
    if (!(share_of(value) >= 0 && share_of(value) <= 0.9)) {
      refuse(value, "kept_back must be a share from 0 to 0.9, such as 0.20 or \"20%\".");
    }
    return share_of(value);
  }

  [[nodiscard]] bool read_part_marks(const toml::node& value) const {
    if (!value.is_boolean()) {
      refuse(value, "part_marks must be true or false, without quotes.");
    }
    return value.value_or(false);
  }

  [[nodiscard]] double read_share(const toml::node& value) const {
    const double share = share_of(value);
    if (!(share > 0 && share <= 1)) {
      refuse(value,
             fmt::format(
                 "pass_mark must be a share above 0 and at most 1, such as 0.70 or \"70%\", or a range of two.{}",
                 share > 1 ? fmt::format(
                                 " If {0:g} is a score on the vendor's scale, add a section [scale] with min, max and "
                                 "pass = {0:g}.",
                                 share)
                           : ""));
    }
    return share;
  }

  [[nodiscard]] PassMark read_pass_mark(const toml::node& value) const {
    const toml::array* range = value.as_array();
    if (range == nullptr || range->size() != 2) {
      return {read_share(value), read_share(value)};
    }
    const PassMark mark{read_share(range->front()), read_share(range->back())};
    if (mark.low > mark.high) {
      refuse(value, "pass_mark's range must start with the lower share.");
    }
    return mark;
  }

  [[nodiscard]] VendorScale read_scale(const toml::node& value) const {
    VendorScale scale{.min = NAN, .max = NAN, .pass = NAN};
    for (const auto& [key, entry] : value.is_table() ? entries_of(*value.as_table()) : entries_of({})) {
      if (!spells(key, "min max pass")) {
        refuse(*entry, fmt::format("{} stands below [scale], whose keys are min, max and pass.", in_quotes(key)));
      }
      (spells(key, "min") ? scale.min : spells(key, "max") ? scale.max : scale.pass) = number_of(*entry);
    }
    if (!(scale.min < scale.pass && scale.pass <= scale.max && scale.min >= -1e9 && scale.max <= 1e9)) {
      refuse(value, "[scale] needs three rising numbers, such as min = 100, pass = 700 and max = 1000.");
    }
    return scale;
  }

  void read_domains(const toml::node& value) {
    if (!value.is_table()) {
      refuse(value, "domains must be a section, [domains], with lines such as \"Networking\" = 20.");
    }
    const auto entries = entries_of(*value.as_table());
    std::set<std::string> seen;
    double total = 0.0;
    for (const auto& [name, node] : entries) {
      const double weight = number_of(*node);
      if (is_among(name, "questions minutes pass_mark kept_back part_marks") ||
          (std::isnan(weight) && is_blueprint_key(name))) {
        refuse(*node, fmt::format("{} stands below [domains] and would be a domain. Move it above.", name));
      } else if (!(weight >= 0 && weight <= 1e9)) {
        refuse(*node, fmt::format("the weight of {} must be a number from 0 to a billion.", in_quotes(name)));
      } else if (!seen.insert(fold(name)).second) {
        refuse(*node, fmt::format("the domain {} is listed twice.", in_quotes(name)));
      }
      total += weight;
      blueprint_.domains.push_back({name, weight});
    }
    if (!entries.empty() && total == 0.0) {
      refuse(value, "at least one domain needs a weight above 0.");
    }
  }

  /// A misspelt key would silently leave the pass mark at its default, and a file of unknown keys alone would erase the
  /// stored blueprint, so both are faults. Other keys are notes.
  void report_unknown(std::string_view key, const toml::node& value, bool has_known_key) const {
    const std::vector<std::string> known = split(kBlueprintKeys, ' ');
    const std::string cause =
        fmt::format("{} is none of a blueprint's keys: {}{}", in_quotes(key), join(known, ", "), suggest(key, known));
    const toml::table* section = value.as_table();
    if (section != nullptr &&
        std::ranges::any_of(known, [&](const std::string& name) { return section->contains(name); })) {
      refuse(value,
             fmt::format("a blueprint has no section {}. Move its lines to the top of the file.", in_quotes(key)));
    }
    if (!has_known_key || nearest_spelling(key, known) || spells(key, kOtherNamesOfKeys)) {
      refuse(value, cause);
    }
    problems_.skip({file_, value.source().begin.line}, cause);
  }

  std::string file_;
  Problems& problems_;
  Blueprint blueprint_;
};

}  // namespace

Blueprint read_blueprint(InputFile file, Reading& reading) {
  const std::string name = file.name;
  if (file.bytes.size() > limits::kMebibyte) {
    throw Error::invalid({name}, "the file is larger than the limit of 1 MiB for a blueprint.");
  }
  if (trim(file.bytes).empty()) {
    throw Error::invalid({name}, "the file is empty.");
  }
  reading.layouts.push_back({.file = name, .format = "blueprint"});
  try {
    return BlueprintReader(name, reading.problems).read(toml::parse(tidy_toml(name, decode_text(std::move(file)))));
  } catch (const toml::parse_error& error) {
    throw Error::invalid({name, error.source().begin.line},
                         fmt::format("this is not valid TOML ({}). A blueprint has lines such as pass_mark = 0.70, "
                                     "and names with spaces need quotes.",
                                     error.description()));
  }
}

std::string write_blueprint(const Blueprint& blueprint) {
  if (blueprint == Blueprint{}) {
    return std::string(kBlueprintTemplate);
  }
  std::ostringstream text;
  text << (blueprint.questions ? fmt::format("questions = {}\n", *blueprint.questions) : "");
  text << (blueprint.minutes ? fmt::format("minutes = {}\n", *blueprint.minutes) : "");
  if (const std::optional<PassMark>& mark = blueprint.pass_mark) {
    text << (mark->low == mark->high ? fmt::format("pass_mark = {}\n", mark->low)
                                     : fmt::format("pass_mark = [{}, {}]\n", mark->low, mark->high));
  }
  text << (blueprint.kept_back ? fmt::format("kept_back = {}\n", *blueprint.kept_back) : "");
  text << (blueprint.part_marks ? "part_marks = true\n" : "");
  text << write_assembly(blueprint.assembly);
  if (const std::optional<VendorScale>& scale = blueprint.scale) {
    text << fmt::format("\n[scale]\nmin = {}\nmax = {}\npass = {}\n", scale->min, scale->max, scale->pass);
  }
  text << (blueprint.domains.empty() ? "" : "\n[domains]\n");
  for (const DomainWeight& entry : blueprint.domains) {
    text << fmt::format("{} = {}\n", toml_string(entry.domain), entry.weight);
  }
  return text.str();
}

}  // namespace ogive::data
