#include "ogive/analytics/reports/learner_report.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "ogive/analytics/embedded.hpp"
#include "ogive/analytics/reports/readiness_charts.hpp"
#include "ogive/data/records/passage_heading.hpp"
#include "ogive/data/records/typed_answer.hpp"

namespace ogive::analytics {
namespace {

std::string verdict_card(const Readiness& readiness) {
  std::string caveats;
  for (const std::string& caveat : wording::caveats(readiness)) {
    caveats += fmt::format("<li>{}</li>", html::escape(caveat));
  }
  return fmt::format(R"(<section class="card verdict {}"><div><h2>{}</h2><p class="recommendation">{}</p>)"
                     R"(<p class="muted small">{} {}</p>{}</div>{}</section>)"
                     "\n",
                     html::class_of(tone_of(readiness.forecast.verdict)), wording::label(readiness.forecast.verdict),
                     html::escape(wording::recommendation(readiness)),
                     html::escape(wording::assumed_exam(*readiness.assumptions)),
                     html::escape(wording::basis(*readiness.assumptions)),
                     caveats.empty() ? "" : fmt::format(R"(<ul class="muted small">{}</ul>)", caveats),
                     chance_ring(readiness.forecast));
}

std::string score_card(const Readiness& readiness) {
  const Forecast& forecast = readiness.forecast;
  const std::string preface = forecast.verdict == Verdict::too_early ? "So far this is only a rough guess. " : "";
  return html::section(forecast.answers == 0 ? "How a typical learner scores" : "Your likely score",
                       forecast.answers == 0
                           ? fmt::format("Nine in ten learners score {}. Your answers will show where you stand.",
                                         wording::percent_range(forecast.score))
                           : preface + wording::likely_score(readiness),
                       score_chart(readiness.assumptions->rule, forecast));
}

std::string exam_share_and_answers(double weight, std::size_t answers) {
  return fmt::format("{} · {}", weight > 0.0 ? wording::percent(weight) + " of the exam" : "Not on the exam",
                     answers > 0 ? wording::counted(answers, "answer") : "no answers");
}

std::string domains_card(const Readiness& readiness) {
  const Assumptions& assumptions = *readiness.assumptions;
  if (assumptions.domains.size() < 2) {
    return {};
  }
  std::vector<RangeRow> rows;
  for (std::size_t index = 0; index < assumptions.domains.size(); ++index) {
    const DomainForecast& domain = readiness.forecast.domains[index];
    const irt::Range accuracy = accuracy_range(domain.score.value, domain.accuracy_sd);
    if (assumptions.domains[index].weight > 0.0 || domain.answers > 0) {
      rows.push_back({.name = wording::domain_name(assumptions, assumptions.domains[index].name),
                      .detail = exam_share_and_answers(assumptions.domains[index].weight, domain.answers),
                      .inner = accuracy,
                      .outer = domain.score,
                      .standing = wording::standing_of(assumptions.rule, domain.answers, accuracy)});
    }
  }
  return html::section("Domain by domain",
                       readiness.forecast.answers == 0
                           ? "Once you have answered, this shows where you stand in each."
                           : "The share of each domain's questions that you would get right. A few answers prove "
                             "little, so a domain stays near your overall level until it has more.",
                       range_list(assumptions.rule, rows, "Where your level lies", "Your score on the day"));
}

std::string trend_card(const Guidance& guidance) {
  const std::vector<TrendPoint>& trend = guidance.advice.trend;
  return trend.size() < 2 || guidance.readiness.forecast.verdict == Verdict::too_early
             ? ""
             : html::section("Your trend", wording::trend(trend),
                             trend_chart(guidance.readiness.assumptions->rule, trend));
}

/// A page that shows the report to its learner finds the plan's lines by these attributes, and links them to practice.
std::string plan_line(std::string_view kind, std::string_view name, std::string_view content) {
  return fmt::format(R"(<li data-practise="{}" data-name="{}">{}</li>)", kind, html::escape(name), content);
}

std::string target_list(std::string_view heading, std::string_view kind, const Readiness& readiness,
                        std::span<const StudyTarget> ranked) {
  const std::span<const StudyTarget> targets = worth_studying(ranked, 3);
  if (targets.empty() || readiness.forecast.answers == 0) {
    return {};
  }
  std::string list;
  for (const StudyTarget& target : targets) {
    const std::string level =
        target.answers == 0
            ? "untested"
            : fmt::format(R"html(you get about {} <span class="share">({})</span>)html",
                          wording::percent(target.accuracy.value), wording::percent_range(target.accuracy));
    list += plan_line(kind, target.name,
                      fmt::format(R"(<b>{}</b><p class="muted small">{} of the exam · {}</p><p class="gain">{}</p>)",
                                  html::escape(wording::domain_name(*readiness.assumptions, target.name)),
                                  wording::percent(target.weight), level, wording::gain(readiness, target)));
  }
  return fmt::format(R"(<div><h3>{}</h3><ol class="steps">{}</ol></div>)", heading, list);
}

std::string question_title(const QuestionStem& question) {
  const std::string where = question.domain.empty() ? question.id : question.id + " · " + question.domain;
  return question.text.words.empty()
             ? html::escape("Question " + where)
             : fmt::format(R"(<span class="stem">{}</span> <span class="muted small">{}</span>)",
                           html::excerpt(question.text.words), html::escape(where));
}

std::string plan_card(const Guidance& guidance) {
  const std::string targets = target_list("Domains", "domain", guidance.readiness, guidance.advice.domains) +
                              target_list("Topics", "topic", guidance.readiness, guidance.advice.topics);
  std::string content = targets.empty() ? "" : fmt::format(R"(<div class="columns">{}</div>)", targets);
  if (guidance.next_questions.empty()) {
    content += "<p>There is no question left for you to practise in this bank.</p>";
  } else {
    content += R"(<div><h3>Questions to practise next</h3><ul class="questions">)";
    for (const QuestionStem& question : guidance.next_questions) {
      content += plan_line("item", question.id, question_title(question));
    }
    content += "</ul></div>";
  }
  return html::section("What to study next",
                       targets.empty()
                           ? ""
                           : fmt::format("Ranked by what you would gain on the exam by getting {} right there.",
                                         wording::percent(guidance.advice.goal)),
                       content);
}

std::string reviewed_option(const Miss& miss, std::size_t option, html::TextReader read) {
  const bool in_key = miss.item.key.contains(option);
  const bool chosen = miss.answer.contains(option);
  const auto all_votes = static_cast<std::size_t>(miss.votes.total());
  const html::Tone tone = in_key ? html::Tone::good : chosen ? html::Tone::bad : html::Tone::muted;
  std::vector<std::string> remarks;
  if (in_key) {
    remarks.emplace_back(R"(<b class="mark">Right answer</b>)");
  }
  if (chosen) {
    remarks.emplace_back(R"(<b class="mark">Your answer</b>)");
  }
  if (all_votes > 0) {
    remarks.push_back(fmt::format(R"(<span class="muted">{} of {}</span>)",
                                  fmt::group_digits(miss.votes.votes_including(option)),
                                  wording::counted(all_votes, "community vote")));
  }
  return fmt::format(R"(<li class="{}"><b class="mark">{}</b><div>{}<div class="muted small">{}</div>)"
                     R"(<div class="small">{}</div></div></li>)",
                     html::class_of(tone), data::option_label(option),
                     html::shown(read(miss.item.options[option].text)),
                     html::shown(read(miss.item.options[option].explanation)), fmt::join(remarks, " · "));
}

std::string mark_in_words(int score, int max_score) {
  return score >= max_score ? "Right"
         : score > 0        ? fmt::format("Partly right: {} of {} marks", score, max_score)
                            : "Wrong";
}

/// `answer` is absent where the log holds only the mark.
std::string reviewed_part(const data::Part& part, const std::string& label, const std::string* answer,
                          html::TextReader read) {
  const int top = data::max_score(part);
  std::string body = html::shown(read(part.prompt));
  const auto add_line = [&](std::string_view heading, const std::string& text) {
    body += fmt::format(R"(<div class="answer"><span class="muted small">{}</span><div>{}</div></div>)", heading, text);
  };
  const int score = answer == nullptr ? 0 : data::mark_part(part, *answer);
  if (answer != nullptr && !answer->empty()) {
    const std::optional<std::size_t> choice = data::find_choice(part, *answer);
    add_line("Your answer", choice ? html::shown(read(part.choices[*choice])) : html::escape(*answer));
  }
  for (const data::Accepted& accepted : part.accepted) {
    if (accepted.score == top && score < top) {
      add_line("Right answer",
               part.kind == data::PartKind::pick
                   ? html::shown(read(part.choices.at(static_cast<std::size_t>(accepted.answer.front() - 'A'))))
                   : html::escape(data::describe(accepted)));
    }
  }
  if (answer != nullptr) {
    body +=
        fmt::format(R"(<b class="mark small">{}</b>)", answer->empty() ? "Not answered" : mark_in_words(score, top));
  }
  const html::Tone tone = answer == nullptr ? html::Tone::muted
                          : score == top    ? html::Tone::good
                          : score > 0       ? html::Tone::warning
                                            : html::Tone::bad;
  return fmt::format(R"(<li class="{}"><b class="mark">{}</b><div>{}</div></li>)", html::class_of(tone), label, body);
}

std::string reviewed_parts(const Miss& miss, html::TextReader read) {
  const std::vector<data::Part>& parts = miss.item.parts;
  const std::vector<std::string> answers = data::split_answer(miss.typed, parts.size());
  const bool known = !miss.typed.empty() && answers.size() == parts.size();
  std::string list;
  for (std::size_t place = 0; place < parts.size(); ++place) {
    list += reviewed_part(parts[place], parts.size() > 1 ? std::to_string(place + 1) : "",
                          known ? &answers[place] : nullptr, read);
  }
  return list;
}

std::string reviewed_miss(const Miss& miss, bool open, html::TextReader read) {
  const data::Item& item = miss.item;
  const QuestionStem question{.id = item.id, .text = read(item.text), .domain = item.domain};
  const std::string title =
      question_title(question) + (miss.score > 0 ? fmt::format(R"( <span class="badge warning">{}</span>)",
                                                               mark_in_words(miss.score, miss.max_score))
                                                 : "");
  if (item.is_bare()) {
    return fmt::format("<li>{}</li>", title);
  }
  std::string body = fmt::format(R"(<div>{}</div><ul class="options">)", html::shown(question.text));
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    body += reviewed_option(miss, option, read);
  }
  body += reviewed_parts(miss, read) + "</ul>";
  if (!item.explanation.empty()) {
    body += fmt::format(R"(<div class="note accent"><p class="eyebrow">Why</p>{}</div>)",
                        html::shown(read(item.explanation)));
  }
  if (!item.trap.empty()) {
    body += fmt::format(R"(<div class="note warning"><p class="eyebrow">Exam trap</p>{}</div>)",
                        html::shown(read(item.trap)));
  }
  if (!item.source_url.empty()) {
    body += fmt::format(R"(<p class="muted small">Source: {}</p>)", html::link(item.source_url, item.source_url));
  }
  return fmt::format("<li><details{}><summary>{}</summary><div class=\"review\">{}</div></details></li>\n",
                     open ? " open" : "", title, body);
}

/// The passage once, and under it every miss that is about it.
std::string reviewed_case_study(const LearnerReport& report, const data::Passage& passage, bool open) {
  std::string list;
  for (const Miss& miss : report.misses) {
    if (miss.item.passage == passage.id) {
      list += reviewed_miss(miss, open && list.empty(), report.read);
    }
  }
  return fmt::format(R"(<li class="case-study"><details{}><summary><b>{}</b></summary>)"
                     R"(<div class="note neutral">{}</div></details><ul class="questions">{}</ul></li>)"
                     "\n",
                     open ? " open" : "", html::escape(data::heading_of(passage)),
                     html::shown(report.read(passage.text)), list);
}

std::string misses_card(const LearnerReport& report) {
  const bool some_may_be_hidden = report.session_open && report.guidance.readiness.forecast.answers > 0;
  if (report.misses.empty() && !some_may_be_hidden) {
    return {};
  }
  const bool partly = std::ranges::any_of(report.misses, [](const Miss& miss) { return miss.score > 0; });
  std::string lead = report.misses.empty() ? ""
                                           : fmt::format("{} that you got wrong{} at your last try, the latest first.",
                                                         wording::counted(report.miss_count, "question"),
                                                         partly ? " or only partly right" : "");
  if (report.miss_count > report.misses.size()) {
    lead += fmt::format(" These are the latest {}.", report.misses.size());
  }
  if (report.session_open) {
    lead += " The questions of an exam that you have not finished are left out.";
  }
  if (!report.passages.empty()) {
    lead += " Those on one case study stand together.";
  }
  std::string list;
  std::set<std::string_view> passages_shown;
  for (const Miss& miss : report.misses) {
    const auto passage = report.passages.find(miss.item.passage);
    if (passage == report.passages.end()) {
      list += reviewed_miss(miss, list.empty(), report.read);
    } else if (passages_shown.insert(passage->first).second) {
      list += reviewed_case_study(report, passage->second, list.empty());
    }
  }
  return html::section("Learn from your misses", lead,
                       list.empty() ? "" : fmt::format(R"(<ul class="questions">{}</ul>)", list));
}

}  // namespace

std::string render_learner_report(const LearnerReport& report) {
  const Readiness& readiness = report.guidance.readiness;
  return html::render({.kind = "Readiness report",
                       .title = readiness.learner,
                       .subtitle = fmt::format("{}{} · {}", report.exam.empty() ? "" : report.exam + " · ",
                                               html::date(readiness.created_at),
                                               wording::counted(readiness.forecast.answers, "answer")),
                       .html = verdict_card(readiness) + score_card(readiness) + domains_card(readiness) +
                               trend_card(report.guidance) + plan_card(report.guidance) + misses_card(report),
                       .style = embedded_file("reports/readiness.css")});
}

}  // namespace ogive::analytics
