#include "ogive/data/input/input_file.hpp"

#include "ogive/tests/support/catch.hpp"
#include "ogive/tests/support/scratch_folder.hpp"

namespace ogive::data {
namespace {

using namespace std::string_literals;
using tests::Mentions;

// Python's gzip.compress of "a,b\n" and of "1,2\n".
std::string packed_header() {
  return "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\x4b\xd4\x49\xe2\x02\x00\xc5\x10\x97\x24\x04\x00\x00\x00"s;
}
std::string packed_row() {
  return "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\x33\xd4\x31\xe2\x02\x00\x33\x42\x21\x55\x04\x00\x00\x00"s;
}

TEST_CASE("gzip is known by its content, on disk and in memory", "[data][input]") {
  const tests::ScratchFolder folder;
  CHECK(read_input_file(folder.write("log.csv", packed_header())).bytes == "a,b\n");
  CHECK(make_input_file("upload", packed_header()).bytes == "a,b\n");
  CHECK(make_input_file("plain.gz", "a,b\n").bytes == "a,b\n");
}

TEST_CASE("gzip files that were joined are read as one, and padding after them is ignored", "[data][input]") {
  CHECK(make_input_file("log.gz", packed_header() + packed_row()).bytes == "a,b\n1,2\n");
  CHECK(make_input_file("log.gz", packed_header() + std::string(512, '\0')).bytes == "a,b\n");
}

TEST_CASE("a gzip file that is cut anywhere is refused by name", "[data][input]") {
  const std::string whole = packed_header();
  for (std::size_t size = 2; size < whole.size(); ++size) {
    CAPTURE(size);
    CHECK_THROWS_WITH(make_input_file("log.gz", whole.substr(0, size)),
                      "log.gz: the gzip file is damaged or cut short.");
    CHECK_THROWS_WITH(make_input_file("log.gz", packed_row() + whole.substr(0, size)), Mentions("cut short"));
  }
}

TEST_CASE("a gzip file with a false checksum or size is refused", "[data][input]") {
  std::string packed = packed_header();
  packed[packed.size() - GENERATE(1U, 8U)] ^= 0x40;
  CHECK_THROWS_WITH(make_input_file("log.gz", packed), Mentions("damaged"));
}

TEST_CASE("a name's kind and stem are seen through its .gz", "[data][input]") {
  CHECK(has_extension("Bank.CSV.gz", {".tsv", ".csv"}));
  CHECK_FALSE(has_extension("bank.csv.txt", {".csv"}));
  CHECK(stem_of("exports/bank.csv.gz") == "bank");
}

}  // namespace
}  // namespace ogive::data
