#pragma once

#include <cstddef>

/// Past these, input is refused. They are stated in docs/input-formats.md.
namespace ogive::data::limits {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

/// A file on disk or standard input.
inline constexpr std::size_t kFileBytes = 2048 * kMebibyte;
/// A file that is parsed as a whole: XML, JSON, a saved page.
inline constexpr std::size_t kDocumentBytes = 128 * kMebibyte;
/// Its XML elements, JSON values or lines.
inline constexpr std::size_t kDocumentParts = 5'000'000;
/// All that is unpacked from one zip archive.
inline constexpr std::size_t kUnpackedBytes = 256 * kMebibyte;
inline constexpr std::size_t kArchiveEntries = 50'000;
/// A gzip file may unpack to kGzipFreeBytes, or to kGzipRatio times its size if that is more.
inline constexpr std::size_t kGzipFreeBytes = 64 * kMebibyte;
inline constexpr std::size_t kGzipRatio = 100;
/// One cell or one text of a question, with its images.
inline constexpr std::size_t kFieldBytes = 8 * kMebibyte;
inline constexpr std::size_t kImageBytes = 2 * kMebibyte;
/// In the HTML of one text.
inline constexpr std::size_t kHtmlTags = 20'000;
/// In a saved page.
inline constexpr std::size_t kPageElements = 2'000'000;
inline constexpr std::size_t kPageNesting = 400;
/// One row of a table or one line of text.
inline constexpr std::size_t kLineBytes = 32 * kMebibyte;
/// The id of an item or a learner.
inline constexpr std::size_t kIdBytes = 256;
/// A heading or category that the questions below it take as their domain.
inline constexpr std::size_t kHeadingBytes = 1024;
inline constexpr std::size_t kColumns = 65'536;
/// Levels of XML, HTML, JSON or TOML.
inline constexpr std::size_t kNesting = 100;

}  // namespace ogive::data::limits
