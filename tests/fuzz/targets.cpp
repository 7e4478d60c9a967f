// One libFuzzer program for every parser; $OGIVE_FUZZ_TARGET picks one. A parser may refuse input with data::Error.
// Any other exception, a sanitizer's report or a broken promise below is a finding.

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>

#include "../support/zip_of.hpp"
#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/banks/passages/repeated_openings.hpp"
#include "ogive/data/banks/read_bank.hpp"
#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/banks/tables/vote_table.hpp"
#include "ogive/data/banks/write_bank.hpp"
#include "ogive/data/blueprint/blueprint_file.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/markup/word/read_word.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/moodle_responses.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/layouts/attribute_table.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/data/tables/layouts/readiness_table.hpp"
#include "ogive/data/tables/number_format.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

void require(bool holds, std::string_view promise) {
  if (!holds) {
    std::cerr << "Broken promise: " << promise << '\n';
    std::abort();
  }
}

/// Skipping bad rows lets a reader get to the end of the file.
Reading lenient_reading(std::string format = {}) { return {.format = std::move(format), .problems = Problems(true)}; }

void allowing_refusal(const std::function<void()>& read) {
  try {
    read();
  } catch (const Error& error) {
    require(*error.what() != '\0', "a refusal has a message");
  }
}

void check_parts_of(const Item& item) {
  require(item.options.empty() && item.key.empty(), "a question with parts has no options");
  require(item.parts.size() <= kMostParts && max_score(item, {}) <= kHighestScore, "parts within the limits");
  for (const Part& part : item.parts) {
    const bool is_pick = part.kind == PartKind::pick;
    require(is_pick ? part.choices.size() >= 2 && part.choices.size() <= kMostOptions : part.choices.empty(),
            "a pick has 2 to 26 choices");
    require(!part.accepted.empty(), "a part accepts an answer");
    for (const Accepted& accepted : part.accepted) {
      require(accepted.score > 0 && accepted.tolerance >= 0, "an accepted answer can be stored");
      require(is_pick ? accepted.answer.size() == 1 &&
                            static_cast<std::size_t>(accepted.answer[0] - 'A') < part.choices.size()
                      : accepted.wildcard || matches(part, accepted, accepted.answer),
              "an accepted answer can be given");
    }
  }
}

void check_questions(const std::vector<ReadQuestion>& questions) {
  for (const ReadQuestion& question : questions) {
    const Item& item = question.item;
    require(!question.passage || (!item.passage.empty() && question.passage->id == item.passage),
            "a passage has an id");
    require((item.kind == QuestionKind::choice) == item.parts.empty(), "every other kind has parts");
    if (!item.parts.empty()) {
      require(!question.tally, "a question with parts has no votes");
      check_parts_of(item);
      continue;
    }
    require(item.is_bare() || (item.options.size() >= 2 && item.options.size() <= kMostOptions), "2 to 26 options");
    require(item.is_bare() == item.key.empty() && item.key.fits(item.options.size()), "the key names options");
    for (const VoteCount& count : question.tally.value_or(Tally()).counts) {
      require(count.votes >= 0 && (item.is_bare() || count.answer.fits(item.options.size())), "votes name options");
    }
  }
}

void check_round_trip(const std::vector<ReadQuestion>& questions, bool as_json) {
  if (questions.empty() || questions.back().item.is_bare()) {
    return;
  }
  Item item = questions.back().item;
  item.id = "q1";
  PassagesById passages;
  if (questions.back().passage) {
    passages[item.passage] = *questions.back().passage;
  }
  std::ostringstream out;
  if (as_json) {
    write_json_bank({&item, 1}, out, passages);
  } else {
    item.attributes.clear();
    write_moodle_xml({&item, 1}, out, nullptr, passages);
  }
  Reading reading;
  const auto again = read_bank({"export", out.str()}, reading);
  require(again && again->size() == 1 && again->front().item == item, "an export imports unchanged");
}

void fuzz_bank(const std::string& bytes, const std::string& format) {
  Reading reading = lenient_reading(format);
  std::vector<ReadQuestion> questions = read_bank({"input", bytes}, reading).value_or(std::vector<ReadQuestion>());
  check_questions(questions);
  check_round_trip(questions, bytes.size() % 2 == 0);
  std::vector<ReadQuestion*> all;
  all.reserve(questions.size());
  for (ReadQuestion& question : questions) {
    all.push_back(&question);
  }
  lift_repeated_openings(all, {});
  check_questions(questions);
}

/// Checksums would stop nearly every mutated archive, so the input is packed here: its parts, split at form feeds,
/// become the named files.
std::string zip_of(std::string_view bytes, std::initializer_list<const char*> paths) {
  std::vector<std::pair<std::string, std::string>> files;
  for (const char* path : paths) {
    files.emplace_back(path, bytes.substr(0, bytes.find('\f')));
    bytes.remove_prefix(std::min(files.back().second.size() + 1, bytes.size()));
  }
  return tests::zip_of(files);
}

template <typename Reader>
void fuzz_table(const std::string& bytes, Reader read) {
  allowing_refusal([&] {
    Reading reading = lenient_reading();
    static_cast<void>(read(make_input_file("input", bytes), reading));
  });
}

void fuzz_tables(const std::string& bytes) {
  fuzz_table(bytes, [](InputFile file, Reading& reading) {
    check_questions(read_question_table(std::move(file), reading).questions);
  });
  fuzz_table(bytes, read_vote_table);
  fuzz_table(bytes, read_parameters);
  fuzz_table(bytes, read_attributes);
  fuzz_table(bytes, read_outcomes);
  fuzz_table(bytes, read_pairs);
  fuzz_table(bytes, read_readiness);
}

void fuzz_results(const std::string& bytes) {
  fuzz_table(bytes, [](InputFile file, Reading& reading) {
    const Item item{.id = "Q1",
                    .text = {"Pick."},
                    .options = {{.text = {"a<b"}}, {.text = {"a; b"}}, {.text = {"b"}}},
                    .key = Choice::of(1)};
    const KnownQuestions known{.items = {&item, 1}, .imported_key = [&](ItemIndex) { return item.key; }};
    return join_printed_responses(read_response_log(std::move(file), reading), known, reading.problems);
  });
}

void fuzz_votes(const std::string& bytes) {
  const std::optional<PrintedVotes> votes = parse_votes(bytes);
  if (votes && !votes->tally.counts.empty() && votes->tally.total() <= 1'000'000'000) {
    const std::optional<PrintedVotes> again = parse_votes(print_votes(votes->tally));
    require(again && again->tally == votes->tally, "printed votes read back");
  }
}

/// Writes the lines as a text, and shows that in every way.
void fuzz_lines(const Document& lines) {
  for (const Line& line : lines) {
    for (const Span& span : line.spans) {
      require(span.begin <= span.end && span.end <= line.text.size(), "a span lies within its line");
    }
  }
  Problems problems;
  const Text text = TextWriter(problems, {"input"}).write(lines);
  static_cast<void>(readable(text));
  require(to_html(text).find("<script") == std::string::npos, "no script reaches the HTML");
}

void fuzz_number_format(const std::string& bytes) {
  const NumberFormat format(bytes);
  for (const double number : {0.0, 0.125, -7.0, 45'000.75, 1e-320, 1e308}) {
    static_cast<void>(format.value(number, {}) + format.shown(number, {}));
  }
}

void fuzz_word(const std::string& bytes) {
  const InputFile file{"input", zip_of(bytes, {"word/document.xml", "word/numbering.xml", "word/styles.xml",
                                               "word/_rels/document.xml.rels"})};
  ZipArchive archive(file);
  Problems problems;
  fuzz_lines(read_word(archive, problems));
  fuzz_bank(file.bytes, "word");
}

void fuzz_blueprint(const std::string& bytes) {
  Reading reading = lenient_reading();
  const Blueprint blueprint = read_blueprint({"input", bytes}, reading);
  require(read_blueprint({"export", write_blueprint(blueprint)}, reading) == blueprint, "a blueprint reads back");
}

using Target = std::function<void(const std::string&)>;

Target chosen_target() {
  const auto bank = [](const char* format) { return [format](const std::string& bytes) { fuzz_bank(bytes, format); }; };
  const std::map<std::string, Target> targets{
      {"pages",
       [](const std::string& bytes) { fuzz_bank(bytes, ""), fuzz_bank(bytes, "pages"), fuzz_bank(bytes, "aiken"); }},
      {"gift", bank("gift")},
      {"blackboard", bank("blackboard")},
      {"word", fuzz_word},
      {"yaml", bank("yaml")},
      {"javascript", bank("javascript")},
      {"html-bank", bank("html")},
      {"markdown", bank("markdown")},
      {"json", bank("json")},
      {"moodle-xml", bank("moodle-xml")},
      {"qti",
       [](const std::string& bytes) {
         fuzz_bank(bytes.starts_with("PK") ? bytes : zip_of(bytes, {"a/item.xml", "dot.png", "a/passage.xml"}), "qti");
       }},
      {"html", [](const std::string& bytes) { fuzz_lines(read_html(bytes, {"input"})); }},
      {"html-page", [](const std::string& bytes) { fuzz_lines(read_html(bytes, {"input"}, HtmlScope::page)); }},
      {"texts",
       [](const std::string& bytes) { fuzz_lines(read_markdown(bytes, {"input"})), fuzz_lines(read_text({bytes})); }},
      {"votes", fuzz_votes},
      {"tables", fuzz_tables},
      {"results", fuzz_results},
      {"xapi", [](const std::string& bytes) { fuzz_table(bytes, read_xapi_statements); }},
      {"workbook",
       [](const std::string& bytes) {
         const std::string book = zip_of(bytes, {"xl/sheet.xml", "xl/strings.xml", "xl/styles.xml", "xl/workbook.xml",
                                                 "xl/_rels/workbook.xml.rels"});
         fuzz_table(book, read_response_log);
         fuzz_table(book, read_question_table);
       }},
      {"number-format", fuzz_number_format},
      {"blueprint", fuzz_blueprint}};
  const char* name = std::getenv("OGIVE_FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "$OGIVE_FUZZ_TARGET names a target");
  return targets.at(name);
}

}  // namespace
}  // namespace ogive::data

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const ogive::data::Target kTarget = ogive::data::chosen_target();
  ogive::data::allowing_refusal([&] { kTarget(std::string(data, data + size)); });
  return 0;
}
