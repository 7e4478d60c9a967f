#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/xml.hpp"
#include "ogive/data/text/scan.hpp"

/// Each looks_like_ function is given the opening lines of a file. Each reader throws Error::invalid if the file as a
/// whole is broken or past a limit.
namespace ogive::data {

[[nodiscard]] bool looks_like_gift(scan::Lines lines);
void read_gift(const InputFile& file, QuestionList& list);

[[nodiscard]] bool looks_like_blackboard(scan::Lines lines);
void read_blackboard(const InputFile& file, QuestionList& list);

[[nodiscard]] bool looks_like_moodle_xml(scan::Lines lines);
void read_moodle_xml(const InputFile& file, QuestionList& list);

[[nodiscard]] bool looks_like_qti(scan::Lines lines);
/// Whether a zip archive holds XML and is no office document.
[[nodiscard]] bool looks_like_package(const InputFile& file);
/// QTI 1.2, 2.x or 3.0, as one XML file or a zip package.
void read_qti(const InputFile& file, QuestionList& list);

/// The start of the file as text, cut so that no character is split; empty if it is not text.
[[nodiscard]] std::string opening_text(const InputFile& file);

/// The local name of the first element in these lines; empty unless they open as XML.
[[nodiscard]] std::string xml_root_name(scan::Lines lines);

/// The domain in one of Moodle's category paths: "Routing" for "$course$/top/Networks/Routing".
[[nodiscard]] std::string domain_of_category(std::string_view path);

/// Whether marked-up text holds more than a stock phrase such as "Your answer is incorrect.", in any language.
[[nodiscard]] bool says_much(std::string_view markup);

/// Feedback for any wrong answer has no place in an item. Warns unless it adds nothing to the explanation.
void leave_out_wrong_feedback(std::string_view markup, std::size_t line, const Item& item, QuestionList& list);

[[nodiscard]] inline std::string trimmed_text(pugi::xml_node node) { return std::string(trim(inner_text(node))); }

}  // namespace ogive::data
