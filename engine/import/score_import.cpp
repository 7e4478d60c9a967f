#include "ogive/engine/import/score_import.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ogive/data/results/given_responses.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/marks/marks.hpp"
#include "ogive/data/store/marks/part_marks.hpp"

namespace ogive::engine {

std::string describe_new_part_marks(const data::Item& item) {
  return fmt::format("question {} was right or wrong until now. Its earlier right answers count as full marks.",
                     data::in_quotes(item.id));
}

ScoreImport::ScoreImport(const Exam& exam, LogBank& bank, const data::ResponseLog& log,
                         std::span<const std::optional<data::ItemIndex>> items, std::size_t first_new,
                         data::Problems& problems)
    : exam_(exam), log_bank_(bank), log_(log), problems_(problems), scales_(log.scoring.size()) {
  if (!scales_.empty() && exam.active_calibration()) {
    calibrated_ = exam.calibrated();
  }
  const std::span<const std::uint8_t> scores = log.rows.scores();
  for (std::size_t row = 0; row < scores.size(); ++row) {
    std::vector<int>& seen = scales_[log.rows.items()[row]].scores;
    if (scores[row] != data::kNoScore && std::ranges::find(seen, scores[row]) == seen.end()) {
      seen.push_back(scores[row]);
    }
  }
  for (std::size_t index = 0; index < scales_.size(); ++index) {
    if (items[index] && !scales_[index].scores.empty()) {
      scales_[index].item = *items[index];
      const bool was_right_or_wrong =
          *items[index] < first_new && bank_[*items[index]].is_bare() && bank_.max_score(*items[index]) == 1;
      if (log.marks_are_final) {
        fit_shares(index, *items[index] >= first_new);
      } else {
        fit_whole_scores(index);
      }
      if (was_right_or_wrong && bank_.max_score(*items[index]) > 1) {
        problems.warn({log.file}, describe_new_part_marks(bank_[*items[index]]));
      }
    }
  }
  const auto has_part_marks = [&](const std::optional<data::ItemIndex>& item) {
    return item && bank_[*item].is_bare() && bank_.max_score(*item) > 1;
  };
  if (const auto found = std::ranges::find_if(items, has_part_marks);
      found != items.end() && scales_.empty() && log.items_are_columns) {
    problems.warn({log.file}, fmt::format(R"(question {} has part marks, but the table only 0s and 1s, so 1 was taken )"
                                          R"(as full marks. If they are scores, add a row named "max_score".)",
                                          data::in_quotes(bank_[**found].id)));
  }
}

bool ScoreImport::has_imported_parameters(data::ItemIndex item) const {
  if (!calibrated_ || item >= calibrated_->bank->size() || !calibrated_->covers(item)) {
    return false;
  }
  const data::ItemParameters& parameters = *calibrated_->calibration.items[item];
  return parameters.anchor || (parameters.a_se == 0.0 && parameters.b_se == 0.0 && parameters.responses == 0);
}

void ScoreImport::rescale(data::ItemIndex item, int factor, int top, std::optional<double> points) {
  const int before = bank_.max_score(item);
  if (top == before && points == bank_[item].points) {
    return;
  }
  data::Bank& bank = log_bank_.changeable();
  if (before * factor < top) {
    data::demote_full_marks(exam_.database(), bank_, item);
  }
  if (factor > 1) {
    data::multiply_part_marks(exam_.database(), bank_, item, factor);
  }
  if (top != before && calibrated_ && item < calibrated_->bank->size() && calibrated_->covers(item)) {
    problems_.warn({log_.file}, fmt::format("the top score of question {} rises from {} to {}, so it has no parameters "
                                            "until the next calibration.",
                                            data::in_quotes(bank_[item].id), before, top));
  }
  data::Item changed = bank_[item];
  changed.bare_max_score = top;
  changed.points = points;
  data::save_item(exam_.database(), bank, std::move(changed));
}

void ScoreImport::fit_whole_scores(std::size_t index) {
  Scale& scale = scales_[index];
  const data::ItemScoring& scoring = log_.scoring[index];
  const int top = bank_.max_score(scale.item);
  if (!bank_[scale.item].is_bare()) {
    // Nothing but 0 and one score that is too high: that is what the question is worth.
    const auto is_extreme = [&](int score) { return score == 0 || score == scoring.max_score; };
    const bool is_weighted = scoring.max_score > top && std::ranges::all_of(scale.scores, is_extreme);
    scale.full_score = scoring.stated || is_weighted ? scoring.max_score : 0;
  } else if (scoring.max_score > top && !has_imported_parameters(scale.item)) {
    rescale(scale.item, 1, scoring.max_score, bank_[scale.item].points);
  } else if (scoring.stated && scoring.max_score != top) {
    problems_.warn(
        {log_.file},
        fmt::format("the max_score of question {} is {}, but it stays at {}, and the scores count out of that.",
                    data::in_quotes(bank_[scale.item].id), scoring.max_score, top));
  }
}

void ScoreImport::allow_part_marks(std::size_t index) {
  const Scale& scale = scales_[index];
  data::Item changed = bank_[scale.item];
  const int top = static_cast<int>(changed.key.size());
  const auto is_part_mark = [&](int score) {
    return credit_of(index, score).is_partial() && data::fits_scale(credit_of(index, score), top);
  };
  if (top > bank_.max_score(scale.item) && !changed.part_marks && !has_imported_parameters(scale.item) &&
      std::ranges::any_of(scale.scores, is_part_mark)) {
    problems_.warn({log_.file}, fmt::format("the file gives part marks for question {}, so it now earns one for each "
                                            "right option.",
                                            data::in_quotes(changed.id)));
    changed.part_marks = true;
    changed.points = changed.points.value_or(1.0);  // Its weight in an exam stays as it was.
    data::save_item(exam_.database(), log_bank_.changeable(), std::move(changed));
  }
}

void ScoreImport::fit_shares(std::size_t index, bool is_new) {
  Scale& scale = scales_[index];
  const data::ItemScoring& scoring = log_.scoring[index];
  const data::Item& item = bank_[scale.item];
  scale.full_score = scoring.max_score;
  if (!item.is_bare()) {
    allow_part_marks(index);
    return;
  }
  const int top = bank_.max_score(scale.item);
  // Where the most that anyone earned stands for full points, another file may have shown more, or this one does.
  const double in_file = scoring.points.value_or(item.points.value_or(1.0));
  const double stored = scoring.stated || is_new ? in_file : item.points.value_or(in_file);
  const double worth = std::max(in_file, stored);
  scale.full_score *= worth / in_file;
  if (has_imported_parameters(scale.item)) {
    return;
  }
  for (int factor = 1; factor * top <= data::kHighestScore; ++factor) {
    const double finer = factor * top * worth / stored;
    const auto finer_top = static_cast<int>(std::lround(std::min<double>(finer, data::kHighestScore)));
    const auto fits = [&](int score) {
      const double exact = score * finer_top / scale.full_score;
      return std::abs(exact - std::round(exact)) < 0.01;
    };
    if (std::abs(finer - finer_top) < 0.01 && std::ranges::all_of(scale.scores, fits) &&
        (!is_new || finer_top >= scoring.max_score)) {
      rescale(scale.item, factor, finer_top, scoring.stated ? item.points.value_or(worth) : worth);
      return;
    }
  }
}

data::Credit ScoreImport::credit_of(std::size_t index, int score) const {
  return {static_cast<double>(score), scales_[index].full_score};
}

std::optional<data::Outcome> ScoreImport::outcome_of(const data::LogRow& row) const {
  if (!row.score) {
    return data::right_if(row.mark == data::Mark::right);
  }
  const Scale& scale = scales_[row.item];
  const int top = bank_.max_score(scale.item);
  const int score = scale.full_score == 0.0 ? *row.score : data::score_on_scale(credit_of(row.item, *row.score), top);
  return score <= top ? std::optional(data::outcome_of(score, top)) : std::nullopt;
}

std::string ScoreImport::objection_to(const data::LogRow& row) const {
  const data::ItemIndex item = scales_[row.item].item;
  return fmt::format(
      bank_[item].is_bare()
          ? fmt::runtime("the score is {}, but the imported parameters of question {} are for the scores "
                         "0 to {}. Count the scores from 0, or import parameters with more steps.")
          : fmt::runtime(R"(the score is {}, but question {} has the scores 0 to {}. If the file counts )"
                         R"(otherwise, add "max_score".)"),
      row.score.value_or(0), data::in_quotes(bank_[item].id), bank_.max_score(item));
}

void ScoreImport::warn_if_rounded(const data::LogRow& row) {
  if (!row.score || scales_[row.item].full_score == 0.0 || scales_[row.item].was_rounded) {
    return;
  }
  Scale& scale = scales_[row.item];
  const int top = bank_.max_score(scale.item);
  const data::Credit credit = credit_of(row.item, *row.score);
  scale.was_rounded = !data::fits_scale({credit.points / credit.full_points, 1.0}, top);
  if (scale.was_rounded) {
    const std::string id = data::in_quotes(bank_[scale.item].id);
    problems_.warn(
        data::place_in(log_, row.line),
        top == 1
            ? fmt::format("question {} is either right or wrong, so its part marks count as wrong.", id)
            : fmt::format("question {} has the scores 0 to {}, so its part marks were rounded to those.", id, top));
  }
}

}  // namespace ogive::engine
