// A program written against release 0.2.0. It uses every public name that 0.1.0 lacks, apart from those marked "for
// ogive's own code", and must build and run with every later release. Run it in inputs/.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../checks.hpp"
#include "ogive/data/records/passage.hpp"
#include "ogive/data/records/question_kind.hpp"
#include "ogive/data/records/text.hpp"
#include "ogive/data/records/vendor_scale.hpp"
#include "ogive/engine/engine.hpp"
#include "ogive/irt/irt.hpp"
#include "ogive/irt/item_form.hpp"

namespace {

namespace analytics = ogive::analytics;
namespace data = ogive::data;
namespace engine = ogive::engine;
namespace irt = ogive::irt;
using namespace std::literals;
using checks::aggregate, checks::has_members;
using std::int64_t, std::optional, std::size_t, std::string, std::vector;
using Rates = std::map<string, double>;
using Remedies = std::map<size_t, data::Remedy>;
using Texts = vector<string>;
constexpr data::TextFormat kMarkdown = data::TextFormat::markdown;

void use_enumerations() {
  {
    using enum data::Remedy;
    static_assert(checks::numbered_in_order(none, start_database, open_as_database, choose_exam, import_questions,
                                            skip_bad_rows, name_encoding, name_date_order, prefix_item_ids,
                                            rehearse_import, calibrate, recalibrate_in_old_unit, list_calibrations,
                                            list_items, list_tokens, audit, compact, list_suspects));
  }
  {
    using enum data::QuestionKind;
    static_assert(checks::numbered_in_order(choice, number, text, ordering, matching, blanks));
  }
  {
    using enum data::PartKind;
    static_assert(checks::numbered_in_order(pick, text, number));
  }
  {
    using enum engine::PracticeSource;
    static_assert(checks::numbered_in_order(all, unseen, missed, due, bookmarked));
  }
  {
    using enum engine::Rewording;
    static_assert(checks::numbered_in_order(keep, afresh, separate, suggested));
  }
  static_assert(checks::numbered_in_order(data::TextFormat::plain, kMarkdown));
  static_assert(static_cast<int>(engine::ImportKind::attributes) == 7);
  GIVES(data::name_of(data::QuestionKind::blanks), "blanks"sv);
  GIVES(data::name_of(data::PartKind::pick), "pick"sv);
  GIVES(data::question_kind_named("ordering"), optional(data::QuestionKind::ordering));
  GIVES(data::part_kind_named("number"), optional(data::PartKind::number));
  EXPECT(data::session_mode_names().at(2) == "practice");
}

void use_new_structs() {
  aggregate<irt::WrongAnswer>(__LINE__, MEMBER(votes, 1.25), MEMBER(plausibility, 2.25), MEMBER(options_off, 3.25));
  aggregate<irt::ItemForm>(__LINE__, MEMBER(steps, size_t{11}), MEMBER(wrong_answers, vector<irt::WrongAnswer>()));
  aggregate<data::Text>(__LINE__, MEMBER(source, "source"s), MEMBER(format, kMarkdown));
  aggregate<data::Passage>(__LINE__, MEMBER(id, "id"s), MEMBER(title, "title"s), MEMBER(text, data::Text()));
  aggregate<data::VendorScale>(__LINE__, MEMBER(min, 1.25), MEMBER(max, 2.25), MEMBER(pass, 3.25));
  aggregate<engine::GroupAbility>(__LINE__, MEMBER(group, "group"s), MEMBER(learners, size_t{12}),
                                  MEMBER(ability, irt::Normal()));
  aggregate<engine::RewordingChoices>(__LINE__, MEMBER(all, optional(engine::Rewording::afresh)), MEMBER(keep, Texts()),
                                      MEMBER(afresh, Texts()), MEMBER(separate, Texts()));
  aggregate<engine::QuestionPart>(__LINE__, MEMBER(kind, data::PartKind::number), MEMBER(prompt, data::Text()),
                                  MEMBER(choices, vector<data::Text>()));
  aggregate<engine::ReviewedPart>(__LINE__, MEMBER(answer, "answer"s), MEMBER(score, 12), MEMBER(max_score, 13),
                                  MEMBER(accepted, Texts()));
  aggregate<engine::AnswerShares>(__LINE__, MEMBER(answers, int64_t{11}), MEMBER(right, optional(2.25)),
                                  MEMBER(options, vector<double>()));
  aggregate<engine::Crowds>(__LINE__, MEMBER(community, optional(engine::AnswerShares())),
                            MEMBER(learners, optional(engine::AnswerShares())),
                            MEMBER(community_prefers, data::Choice()));
  aggregate<engine::PracticeLimits>(__LINE__, MEMBER(only, "only"s), MEMBER(domains, Texts()), MEMBER(topics, Texts()),
                                    MEMBER(items, Texts()));
  aggregate<engine::ChanceThen>(__LINE__, MEMBER(before, optional(1.25)), MEMBER(after, optional(2.25)),
                                MEMBER(note, "note"s));
}

void use_new_members_below_the_engine() {
  has_members<irt::ItemPosterior>(__LINE__, MEMBER(shape, vector<double>()));
  has_members<irt::ItemErrors>(__LINE__, MEMBER(shape, vector<double>()));
  has_members<irt::FitOptions>(__LINE__, MEMBER(learner_groups, vector<std::uint32_t>()), MEMBER(hold_slopes, true),
                               MEMBER(forms, vector<irt::ItemForm>()));
  has_members<irt::FitResult>(__LINE__, MEMBER(group_populations, vector<irt::Normal>()));
  has_members<data::Problem>(__LINE__, MEMBER(remedy, data::Remedy::audit));
  has_members<data::CalibrationSummary>(__LINE__, MEMBER(learner_rates, Rates()), MEMBER(real_results, int64_t{12}),
                                        MEMBER(exam_gap, 3.25), MEMBER(exam_gap_se, 4.25));
  has_members<analytics::Assumptions>(__LINE__, MEMBER(not_in_bank, 1.25), MEMBER(real_results, size_t{12}),
                                      MEMBER(exam_harder_by, irt::Range()), MEMBER(part_marks, true),
                                      MEMBER(scale, optional(data::VendorScale())));
  has_members<analytics::Readiness>(__LINE__, MEMBER(unseen, size_t{11}), MEMBER(since_new, size_t{12}));
}

void use_new_members_of_the_engine() {
  has_members<engine::CalibrateResult>(__LINE__, MEMBER(remedies, Remedies()),
                                       MEMBER(groups, vector<engine::GroupAbility>()), MEMBER(learning, "learning"s),
                                       MEMBER(real_exam, "real_exam"s));
  has_members<engine::ImportOptions>(__LINE__, MEMBER(encoding, "encoding"s),
                                     MEMBER(reworded, engine::RewordingChoices()));
  has_members<engine::ImportResult>(__LINE__, MEMBER(change, optional<int64_t>(11)));
  has_members<engine::SessionOptions>(__LINE__, MEMBER(all_kinds, true), MEMBER(form, "form"s),
                                      MEMBER(only, engine::PracticeSource::due), MEMBER(domains, Texts()),
                                      MEMBER(topics, Texts()), MEMBER(items, Texts()), MEMBER(today, true),
                                      MEMBER(by_learner, true));
  has_members<engine::SessionAnswer>(__LINE__, MEMBER(parts, Texts()), MEMBER(score, optional(12)));
  has_members<engine::Question>(
      __LINE__, MEMBER(text_format, kMarkdown), MEMBER(option_formats, vector<data::TextFormat>()),
      MEMBER(kind, data::QuestionKind::text), MEMBER(parts, vector<engine::QuestionPart>()), MEMBER(max_score, 15),
      MEMBER(passage, optional(data::Passage())), MEMBER(answerable, false));
  has_members<engine::ReviewedQuestion>(
      __LINE__, MEMBER(explanation_format, kMarkdown), MEMBER(option_explanation_formats, vector<data::TextFormat>()),
      MEMBER(trap_format, kMarkdown), MEMBER(score, 14), MEMBER(parts, vector<engine::ReviewedPart>()),
      MEMBER(withheld, "withheld"s), MEMBER(crowds, engine::Crowds()));
  has_members<engine::SheetEntry>(__LINE__, MEMBER(parts, Texts()), MEMBER(passage, "passage"s));
  has_members<engine::SessionScore>(__LINE__, MEMBER(points, 1.25), MEMBER(max_points, 2.25),
                                    MEMBER(equated_share, optional(3.25)), MEMBER(scaled_score, optional(4.25)),
                                    MEMBER(scale, optional(data::VendorScale())), MEMBER(pass_mark, optional(6.25)),
                                    MEMBER(withheld, size_t{17}));
  has_members<engine::SessionSummary>(__LINE__, MEMBER(form, "form"s), MEMBER(discarded, true),
                                      MEMBER(limits, engine::PracticeLimits()), MEMBER(at_guest_limit, true));
  has_members<engine::SessionView>(__LINE__, MEMBER(all_kinds, true), MEMBER(question_outdated, true));
  has_members<engine::SessionReview>(__LINE__, MEMBER(chance, optional(engine::ChanceThen())));
}

void use_values() {
  static_assert(data::kSecondsPerDay == 86'400 && irt::Response::kMostItems >= 16'777'216);
  static_assert(irt::kMostSteps >= 100 && irt::kMostWrongAnswers >= 32);
  GIVES(irt::Response(3, true).outcome(), std::uint32_t{1});
  for (const std::string_view name : {"pcm", "gpcm", "graded", "nested"}) {
    GIVES(irt::name_of(irt::parse_model(name).value()), name);
  }

  EXPECT(data::Text().empty() && data::Text{"x"} == data::Text{"x", data::TextFormat::plain});
  EXPECT(data::Passage{"a"} != data::Passage{"b"} && data::VendorScale() == data::VendorScale{0.0, 100.0, 70.0});
  EXPECT(engine::PracticeLimits().empty() && irt::ItemForm().steps == 1 && irt::WrongAnswer().plausibility == 1.0);
  const engine::SessionOptions session;
  EXPECT(!session.all_kinds && session.only == engine::PracticeSource::all && !session.today && !session.by_learner);

  const data::Error error = data::Error::invalid("why");
  GIVES(error.remedy(), data::Remedy::none);
  GIVES(error.with(data::Remedy::calibrate).remedy(), data::Remedy::calibrate);
}

void use_questions_with_parts(engine::Workspace& workspace) {
  using enum engine::ImportKind;
  EXPECT(engine::import_files(workspace, questions, {"kinds.json"}, {.exam = "kinds", .encoding = "utf-8"}).change);
  EXPECT(engine::import_files(workspace, responses, {"kinds-log.csv"}).added == 660);
  engine::import_files(workspace, attributes, {"attributes.csv"});
  engine::import_files(workspace, blueprint, {"rules.toml"});
  const engine::Exam exam = workspace.exam("kinds");
  EXPECT(engine::calibrate(exam, {.model = irt::parse_model("gpcm")}).summary.model == "gpcm");
  EXPECT(engine::estimate_readiness(exam, "v1").assumptions->scale == data::VendorScale{100.0, 1000.0, 700.0});

  const engine::SessionView practice =
      engine::start_session(exam, "ann", {.mode = data::SessionMode::practice, .all_kinds = true, .items = {"w1"}});
  EXPECT(practice.question->kind == data::QuestionKind::blanks && practice.question->max_score == 2);
  const engine::SessionView marked = engine::answer_question(exam, practice.id, {.item = "w1", .parts = {"2.5", "A"}});
  EXPECT(marked.feedback->score == 1 && marked.feedback->parts.at(1).accepted == Texts{"B"});

  HAS_TYPE(engine::discard_session(exam, practice.id), engine::SessionView);
  EXPECT(engine::discard_session(exam, engine::start_session(exam, "bob").id).discarded);
}

void use_bare_items(engine::Workspace& workspace) {
  engine::import_files(workspace, engine::ImportKind::parameters, {"steps.csv"}, {.exam = "steps"});
  const engine::Exam exam = workspace.exam("steps");
  engine::SessionView view = engine::start_session(exam, "ann", {.length = 3, .seed = 1});
  view = engine::answer_question(exam, view.id, {.item = view.question->id, .score = 1});
  HAS_TYPE(engine::skip_question(exam, view.id, view.question->id), engine::SessionView);
  EXPECT(engine::skip_question(exam, view.id, view.question->id).answered == 1);
}

void use_engine() {
  engine::Workspace workspace(":memory:", {.create = true});
  use_questions_with_parts(workspace);
  use_bare_items(workspace);
}

}  // namespace

int main() {
  for (const auto use : {use_enumerations, use_new_structs, use_new_members_below_the_engine,
                         use_new_members_of_the_engine, use_values, use_engine}) {
    use();
  }
  return checks::failures == 0 ? 0 : 1;
}
