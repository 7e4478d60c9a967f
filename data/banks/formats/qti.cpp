#include <algorithm>
#include <filesystem>
#include <unordered_set>

#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/formats/qti_items.hpp"
#include "ogive/data/input/zip_archive.hpp"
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

/// Reads the files of one package.
class QtiReader {
 public:
  explicit QtiReader(QuestionList& list) : list_(list) {}

  void read(const XmlDocument& document) {
    if (local_name(document.root()) == "questestinterop") {
      read_group(document, document.root(), {});
    } else if (is_qti_root(local_name(document.root()))) {
      read_qti2_item(document.root(), document.place_of(document.root()).line, list_);
    } else {
      for (const char* name : {"rubricBlock", "qti-rubric-block"}) {
        for (const pugi::xml_node rubric : elements_named(document.root(), name)) {
          warn_of_shared_text(document, rubric);
        }
      }
    }
  }

 private:
  /// The items of QTI 1.2 take the nearest title around them as their domain. Canvas keeps a bank's in its metadata.
  void read_group(const XmlDocument& document, pugi::xml_node group, std::string_view domain) {
    std::string title = qti1_field(child_named(group, "qtimetadata"), {"bank_title"});
    title = title.empty() ? group.attribute("title").value() : title;
    domain = title.empty() ? domain : list_.checked_heading(document.place_of(group).line, title);
    for (const pugi::xml_node child : group) {
      const std::string_view name = local_name(child);
      if (local_name(group) == "section" && (name == "presentation_material" || name == "rubric")) {
        warn_of_shared_text(document, child);
      } else if (name != "item") {
        read_group(document, child, domain);
      } else if (!is_canvas_copy(child)) {
        read_qti1_item(child, document.place_of(child).line, domain, list_);
      }
    }
  }

  void warn_of_shared_text(const XmlDocument& document, pugi::xml_node text) {
    const std::string_view view = text.attribute("view").as_string("All");
    const bool pictured = text.find_node([](pugi::xml_node node) {
      return scan::is_any(local_name(node), {"matimage", "img", "object", "include"});
    });
    if ((view == "All" || scan::contains(view, "candidate")) && (pictured || says_much(inner_text(text)))) {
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
};

/// Other systems repeat a question in each test that uses it.
void drop_repeats(std::vector<ReadQuestion>& questions) {
  std::unordered_set<std::string> seen;
  std::erase_if(questions, [&](const ReadQuestion& question) {
    std::string wording = question.item.id + '\n' + question.item.text.source;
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
      reader.read(XmlDocument(entry));
      any = any || is_qti_root(root);
    } else if (root == "quiz" && scan::contains(opening, "<question type=")) {
      read_moodle_xml(entry, list);
      any = true;
    }
  }
  if (!any) {
    throw Error::invalid({file.name}, "the archive holds no QTI or Moodle XML questions.");
  }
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
