#include "ogive/tools/operations/editing.hpp"

#include "ogive/data/records/marking.hpp"
#include "ogive/tools/operations/changes.hpp"

namespace ogive::tools {
namespace {

template <typename Record>
Binding drafted_records_into(std::vector<Record>& records, Fields (*fields_of_record)(Record&)) {
  return {.kind = Binding::Kind::records,
          .add_record = [&records, fields_of_record] { return fields_of_record(records.emplace_back()); }};
}

Fields option_draft_fields(engine::OptionDraft& option) {
  return {required({"text", into(option.text)}),
          {"explanation", into(option.explanation), "TEXT", "Why it is right or wrong"}};
}

Fields answer_draft_fields(engine::AnswerDraft& answer) {
  return {required({"text", into(answer.text), "TEXT", "An answer to type, or a choice to pick"}),
          {"score",
           into(answer.score),
           "N",
           "Its marks (default: 1 for an answer to type, 0 for a choice)",
           {0, data::kHighestScore}},
          {"tolerance", into(answer.tolerance), "AMOUNT", "How far off a number may be, either way", {0}},
          {"wildcard", into(answer.wildcard), "", "In a text, * stands for any characters"},
          {"by_owner", into(answer.by_owner), "", "It was accepted after the import, which a later one leaves so"}};
}

Fields part_draft_fields(engine::PartDraft& part) {
  return {required({"kind", enum_into<data::PartKind>(part.kind, Words{"pick", "text", "number"})}),
          {"prompt", into(part.prompt), "TEXT", "A statement, or the left side of a pair"},
          required({"answers",
                    drafted_records_into(part.answers, answer_draft_fields),
                    "JSON",
                    "The accepted answers, or for a pick all its choices",
                    {0, 1000}}),
          {"match_case", into(part.match_case), "", "Capitals matter"}};
}

Fields question_draft_fields(engine::QuestionDraft& draft) {
  const auto label = [](const std::string& word) { return word == "none" ? std::string() : word; };
  return {
      {"kind",
       enum_into<data::QuestionKind>(draft.kind, Words{"choice", "number", "text", "ordering", "matching", "blanks"}),
       "", "How it is answered (default for a new one: choice)"},
      {"text", into(draft.text), "TEXT", "The question, in Markdown with maths between $ signs"},
      {"options",
       drafted_records_into(draft.options, option_draft_fields),
       "JSON",
       "All its options, each with a text and perhaps an explanation",
       {0, data::kMostOptions}},
      {"option_texts",
       into(draft.option_texts),
       "JSON",
       "Single options to reword or add, as in B=Amazon S3",
       {0, data::kMostOptions}},
      {"key", letters_into(draft.key), "LETTERS",
       "The right options (default: the same ones, wherever they now stand)"},
      {"parts",
       drafted_records_into(draft.parts, part_draft_fields),
       "JSON",
       "For every kind but choice: each thing to type or pick, with its kind and answers",
       {0, data::kMostParts}},
      {"explanation", into(draft.explanation), "TEXT", "What learners read after answering"},
      {"trap", into(draft.trap), "TEXT", "The mistake that it invites"},
      {"domain", into(draft.domain), "NAME", "Its domain"},
      {"topics", into(draft.topics), "JSON", "All its topics", {0, 1000}},
      {"source_url", into(draft.source_url), "URL", "Where to read more"},
      {"difficulty_label", word_into(draft.difficulty_label, Words{"none", "easy", "medium", "hard"}, label), "",
       "Your guess at its difficulty"},
      {"keeps_order", into(draft.keeps_order), "", "Never shuffle its options"},
      {"part_marks", enum_into<engine::PartMarks>(draft.part_marks, kPartMarksWords), "",
       "Whether each part, or each right option, earns a mark of its own"},
      {"points", into(draft.points), "POINTS", "What it is worth in an exam, or 0 for its top score", {0, 1e6}},
      {"attributes", into(draft.attributes), "JSON", "All its attributes, as in level=2", {0, 1000}},
      {"passage", into(draft.passage), "NAME", "The case study that it is about, or nothing for none"},
      {"passage_title", into(draft.passage_title), "TEXT", "That case study's title"},
      {"passage_text", into(draft.passage_text), "TEXT", "Its text, which all its questions share"}};
}

Fields revision_fields(engine::Edit& edit) {
  return question_draft_fields(edit.draft) +
         Fields{
             {"statistics", enum_into<engine::Statistics>(edit.statistics, Words{"auto", "keep", "afresh"}), "",
              "What becomes of its statistics (default: auto, which starts afresh if the meaning seems to change)"},
             {"based_on",
              into(edit.version),
              "N",
              "The version that you started from; refuses to overwrite a newer one",
              {1, kLargestInt}},
             {"passage_stamp", into(edit.passage_stamp), "STAMP", "From its source; does the same for the case study"}};
}

}  // namespace

Fields AddItem::fields() {
  return Fields{{"item", into(edit.item), "ID", "Its id (default: one made from its words)"}} +
         question_draft_fields(edit.draft);
}

Fields EditItem::fields() { return Fields{item_field(edit.item)} + revision_fields(edit); }

Fields PreviewItem::fields() {
  return Fields{{"item", into(edit.item), "ID", "The question to edit (default: a new one)"}} + revision_fields(edit);
}

engine::EditResult PreviewItem::run(const Context& context) const {
  engine::Edit tried = edit;
  tried.is_new = edit.item.empty();
  return engine::preview_edit(context.exam(), tried);
}

}  // namespace ogive::tools
