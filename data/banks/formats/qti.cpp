#include <algorithm>
#include <filesystem>
#include <map>
#include <unordered_set>

#include "ogive/data/banks/formats/descriptions.hpp"
#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/formats/qti_items.hpp"
#include "ogive/data/input/zip_archive.hpp"
#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/matching/offered_texts.hpp"
#include "ogive/data/text/unmarked.hpp"

namespace ogive::data {
namespace {

bool is_qti_root(std::string_view name) {
  return name == "questestinterop" || name == "assessmentItem" || name == "qti-assessment-item";
}

bool is_qti_test_root(std::string_view name) {
  return scan::is_any(name, {"assessmentTest", "assessmentSection", "qti-assessment-test", "qti-assessment-section"});
}

/// Blackboard names its XML files .dat, and Canvas some of its own .qti. Archives from a Mac hold shadow files.
bool may_be_xml(std::string_view path) {
  return !path.starts_with("__MACOSX/") && scan::take_end(path, {".xml", ".qti", ".dat"});
}

bool is_for_candidates(pugi::xml_node text) {
  const std::string_view view = text.attribute("view").as_string("All");
  return view == "All" || scan::contains(view, "candidate");
}

bool shows_a_file(pugi::xml_node text) {
  return text.find_node([](pugi::xml_node node) {
    return scan::is_any(local_name(node), {"matimage", "img", "object", "include"});
  });
}

/// What a section shows above its questions is as often an instruction.
bool is_section_passage(const Text& text, std::size_t questions) {
  constexpr std::size_t kMostQuestions = 20;
  constexpr std::size_t kShortestUnnamed = 150;
  const std::string_view words = text.source;
  return questions > 0 && questions <= kMostQuestions && reads_as_passage(words) &&
         (mentions_any(words, {"passage", "case study"}) ||
          (words.size() >= kShortestUnnamed &&
           !mentions_any(words, {"answer all", "each question", "this section", "this test", "this exam", "this quiz",
                                 "time limit", "calculator"})));
}

/// Reads the files of one package.
class QtiReader {
 public:
  explicit QtiReader(QuestionList& list) : list_(list) {}

  /// `path` is the file's own in its package.
  void read(const XmlDocument& document, const std::string& path = {}) {
    if (local_name(document.root()) == "questestinterop") {
      read_stimuli(document);
      read_group(document, document.root(), {}, nullptr);
    } else if (is_qti_root(local_name(document.root()))) {
      const std::size_t first = list_.questions.size();
      read_qti2_item(document.root(), document.place_of(document.root()).line, list_);
      if (list_.questions.size() > first) {
        positions_[path] = first;
      }
    } else {
      read_rubrics(document, path);
    }
  }

  /// A test may stand before its items in the package.
  void finish() {
    for (const auto& [path, passage] : sections_) {
      const auto position = positions_.find(path);
      if (position == positions_.end()) {
        continue;
      }
      ReadQuestion& question = list_.questions[position->second];
      if (!question.passage) {
        put_on_passage(question, passage);
      } else if (question.passage != passage) {
        list_.problems.warn(question.place, "it has a passage already, so the text of its section was left out.");
      }
    }
  }

 private:
  void read_rubrics(const XmlDocument& document, const std::string& path) {
    std::map<pugi::xml_node, bool> is_passage;  // By section.
    for (const pugi::xml_node rubric : qti_elements(document.root(), "rubricblock")) {
      const pugi::xml_node section = rubric.parent();
      if (!is_passage.contains(section)) {
        const std::vector<pugi::xml_node> items = qti_elements(section, "assessmentitemref");
        const SharedPassage passage = qti_name(local_name(section)) == "assessmentsection"
                                          ? passage_of_section(document, section, items.size())
                                          : nullptr;
        is_passage[section] = passage != nullptr;
        for (const pugi::xml_node item : std::span(items).first(passage ? items.size() : 0)) {
          const std::filesystem::path file =
              std::filesystem::path(path).parent_path() / path_of_link(item.attribute("href").value());
          sections_.emplace_back(file.lexically_normal().string(), passage);
        }
      }
      if (!is_passage[section]) {
        warn_of_shared_text(document, rubric);
      }
    }
  }

  /// Null if it shows none.
  SharedPassage passage_of_section(const XmlDocument& document, pugi::xml_node section, std::size_t questions) {
    Text text;
    for (const pugi::xml_node child : section) {
      const std::string name = qti_name(local_name(child));
      if (name == "rubricblock" && is_for_candidates(child)) {
        add_paragraph(text, read_qti2_text(child, document.place_of(child).line, list_));
      } else if ((name == "presentationmaterial" || name == "rubric") && is_for_candidates(child)) {
        TextWriter writer = list_.writer(document.place_of(child).line);
        append_material(child, writer, text);
      }
    }
    return is_section_passage(text, questions)
               ? list_.share(document.place_of(section).line, {.id = made_up_passage_id(text), .text = text})
               : nullptr;
  }

  static std::string stimulus_named_by(pugi::xml_node node) {
    return local_name(node) == "item" ? qti1_field(child_named(node, "itemmetadata"), {"parent_stimulus_item_ident"})
                                      : node.attribute("parent_stimulus_item_ident").value();
  }

  Text text_of_item(const XmlDocument& document, pugi::xml_node item) {
    TextWriter writer = list_.writer(document.place_of(item).line);
    Text text;
    append_material(child_named(item, "presentation"), writer, text);
    return text;
  }

  /// In Canvas's New Quizzes a stimulus is an item without answers, which its questions name.
  void read_stimuli(const XmlDocument& document) {
    const std::vector<pugi::xml_node> items = elements_named(document.root(), "item");
    std::unordered_set<std::string> named;
    for (const pugi::xml_node item : items) {
      named.insert({stimulus_named_by(item), stimulus_named_by(item.parent())});
    }
    stimuli_.clear();
    for (const pugi::xml_node item : items) {
      if (const std::string id = item.attribute("ident").value();
          !id.empty() && named.contains(id) && is_text_only(item)) {
        stimuli_[id] = list_.share(document.place_of(item).line,
                                   {id, item.attribute("title").value(), text_of_item(document, item)});
      }
    }
  }

  static bool is_text_only(pugi::xml_node item) {
    return qti1_field(child_named(item, "itemmetadata"), {"question_type"}) == "text_only_question";
  }

  /// The items of QTI 1.2 take the nearest title around them as their domain. Canvas keeps a bank's in its metadata.
  void read_group(const XmlDocument& document, pugi::xml_node group, std::string_view domain,
                  const SharedPassage& outer) {
    std::string title = qti1_field(child_named(group, "qtimetadata"), {"bank_title"});
    title = title.empty() ? group.attribute("title").value() : title;
    domain = title.empty() ? domain : list_.checked_heading(document.place_of(group).line, title);
    const bool is_section = local_name(group) == "section";
    const SharedPassage own =
        is_section && !outer ? passage_of_section(document, group, elements_named(group, "item").size()) : nullptr;
    Descriptions descriptions(list_);
    for (const pugi::xml_node child : group) {
      const std::string_view name = local_name(child);
      if (is_section && (name == "presentation_material" || name == "rubric")) {
        if (!own) {
          warn_of_shared_text(document, child);
        }
      } else if (name == "item") {
        read_item(document, child, domain, own ? own : outer, descriptions);
      } else {
        if (name == "section") {
          descriptions.open_category({});  // A group may stand for any number of questions.
        }
        read_group(document, child, domain, own ? own : outer);
      }
    }
  }

  void read_item(const XmlDocument& document, pugi::xml_node item, std::string_view domain, SharedPassage passage,
                 Descriptions& descriptions) {
    const std::size_t line = document.place_of(item).line;
    if (stimuli_.contains(std::string_view(item.attribute("ident").value())) ||
        (is_text_only(item) && descriptions.take(line, text_of_item(document, item)))) {
      return;
    }
    std::string stimulus = stimulus_named_by(item);
    stimulus = stimulus.empty() ? stimulus_named_by(item.parent()) : stimulus;
    const std::size_t first = list_.questions.size();
    if (!is_canvas_copy(item)) {
      read_qti1_item(item, line, domain, list_);
    }
    if (const auto found = stimuli_.find(stimulus); found != stimuli_.end()) {
      passage = found->second;
    } else if (!stimulus.empty()) {
      list_.warn(line, "the stimulus " + in_quotes(stimulus) + " that this question names is not in the file.");
    }
    descriptions.note_question(first);
    list_.put_on(passage, first);
  }

  void warn_of_shared_text(const XmlDocument& document, pugi::xml_node text) {
    if (is_for_candidates(text) && (shows_a_file(text) || says_much(inner_text(text)))) {
      list_.problems.warn(document.place_of(text),
                          "this text for a whole section was left out. If its questions need it, add it to them.");
    }
  }

  /// Canvas writes a question into its bank and twice into each quiz. A copy bears the id of the original, or names it.
  bool is_canvas_copy(pugi::xml_node item) {
    const std::string origin = qti1_field(child_named(item, "itemmetadata"), {"assessment_question_identifierref"});
    if (origin.empty() && !list_.file.ends_with(".xml.qti") && !list_.file.ends_with("/assessment_qti.xml")) {
      return false;
    }
    const std::string id = origin.empty() ? item.attribute("ident").value() : origin;
    return !canvas_questions_.insert(without_spaces(id + inner_text(child_named(item, "presentation")))).second;
  }

  QuestionList& list_;
  std::unordered_set<std::string> canvas_questions_;
  StringMap<SharedPassage> stimuli_;                             // Of the file being read.
  StringMap<std::size_t> positions_;                             // In the list, by the path of the item's file.
  std::vector<std::pair<std::string, SharedPassage>> sections_;  // The passage above each such path.
};

/// Other systems repeat a question in each test that uses it.
void drop_repeats(std::vector<ReadQuestion>& questions) {
  std::unordered_set<std::string> seen;
  std::erase_if(questions, [&](const ReadQuestion& question) {
    std::string wording = question.item.id + '\n' + question.item.text.source;
    wording += question.passage ? '\n' + question.passage->text.source : "";
    for (const Text* text : offered_texts(question.item)) {
      wording += '\n' + text->source;
    }
    return !seen.insert(std::move(wording)).second;
  });
}

/// Items are found by their content, since manifests differ from tool to tool and are often missing.
void read_qti_package(const InputFile& file, QuestionList& list) {
  ZipArchive archive(file);
  StringMap<std::string> path_by_name;  // For links from a base that only the exporting system knows.
  for (const std::string& path : archive.paths()) {
    const auto [entry, added] = path_by_name.try_emplace(path.substr(path.rfind('/') + 1), path);
    entry->second = added ? path : "";
  }
  QtiReader reader(list);
  bool any = false;
  for (const std::string& path : archive.paths()) {
    const InputFile entry = may_be_xml(path) ? archive.read(path) : InputFile();
    const std::string opening = opening_text(entry);
    const std::string root = xml_root_name(scan::split_lines(opening, entry.name));
    list.find_file = [&](const std::string& link) -> std::optional<std::string> {
      const std::string below_base = link.substr(link.starts_with('$') ? link.find('/') + 1 : 0);
      const auto named = path_by_name.find(link.substr(link.rfind('/') + 1));
      for (const std::string& candidate :
           {(std::filesystem::path(path).parent_path() / below_base).lexically_normal().string(), below_base,
            "web_resources/" + below_base, named == path_by_name.end() ? "" : named->second}) {
        if (archive.contains(candidate)) {
          return archive.read(candidate).bytes;
        }
      }
      return std::nullopt;
    };
    list.file = entry.name;
    if (is_qti_root(root) || is_qti_test_root(root)) {
      reader.read(XmlDocument(entry), path);
      any = any || is_qti_root(root);
    } else if (root == "quiz" && scan::contains(opening, "<question type=")) {
      read_moodle_xml(entry, list);
      any = true;
    }
  }
  if (!any) {
    throw Error::invalid({file.name}, "the archive holds no QTI or Moodle XML questions.");
  }
  reader.finish();
  drop_repeats(list.questions);
}

}  // namespace

bool looks_like_qti(scan::Lines lines) {
  const std::string root = xml_root_name(lines);
  return is_qti_root(root) || is_qti_test_root(root) || root == "manifest";
}

bool looks_like_package(const InputFile& file) {
  const ZipArchive archive(file);
  return !archive.contains("[Content_Types].xml") && !archive.contains("xl/workbook.xml") &&
         !archive.contains("mimetype") && std::ranges::any_of(archive.paths(), may_be_xml);
}

void read_qti(const InputFile& file, QuestionList& list) {
  if (is_zip(file)) {
    read_qti_package(file, list);
    return;
  }
  const XmlDocument document(file);
  if (!is_qti_root(local_name(document.root()))) {
    throw Error::invalid(document.place_of(document.root()),
                         "it holds no QTI items. If it only lists other files, import those or the whole zip package.");
  }
  list.find_file = {};  // Only a package brings its pictures.
  QtiReader(list).read(document);
}

}  // namespace ogive::data
