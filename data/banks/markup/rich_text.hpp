#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/banks/question_list.hpp"

namespace ogive::data {

/// The bytes of a file that a bank holds, by the path that a question gives.
using FindFile = std::function<std::optional<std::string>(const std::string& path)>;

/// Turns one question's marked-up texts into plain ones, and warns once if a medium has to be left out.
/// Nothing is fetched, and nothing is read from the disk.
class RichText {
 public:
  RichText(QuestionList& list, std::size_t line, FindFile find_file = {})
      : problems_(list.problems()), place_{list.file, line}, find_file_(std::move(find_file)) {}

  [[nodiscard]] std::string from_html(std::string_view html);
  [[nodiscard]] std::string from_markdown(std::string_view markdown);
  /// By one of Moodle's names: "html", "markdown", "plain" or "plain_text"; else HTML only if it has tags or entities.
  [[nodiscard]] std::string from(std::string_view format, std::string_view text);

 private:
  std::string resolve(std::string_view address);

  Problems& problems_;
  Place place_;
  FindFile find_file_;
  std::size_t images_ = 0;
  std::size_t image_bytes_ = 0;
  bool warned_ = false;
};

}  // namespace ogive::data
