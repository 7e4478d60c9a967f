#include "ogive/engine/whole_questions.hpp"

#include <utility>

#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/records/item_texts.hpp"
#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/text/unmarked.hpp"

namespace ogive::engine {
namespace {

/// The options stay the same ones, so the curves of wrong answers go on applying to them.
void respell_texts(ItemOverview& overview, const auto& respell) {
  std::optional<data::ItemParameters>& parameters = overview.parameters;
  const bool fitted = parameters && !parameters->wrong_answers.empty() &&
                      parameters->options_fingerprint == data::fingerprint_of_options(overview.item);
  data::for_each_text(overview.item, [&](data::Text& text) { respell(text.source); });
  if (fitted) {
    parameters->options_fingerprint = data::fingerprint_of_options(overview.item);
  }
}

}  // namespace

void join_passage(ItemOverview& overview) {
  if (overview.passage && !overview.passage->text.empty() && !overview.item.is_bare()) {
    const data::Text stem = std::exchange(overview.item.text, std::exchange(overview.passage->text, {}));
    data::add_paragraph(overview.item.text, stem);
  }
}

void add_pictures(const Exam& exam, ItemOverview& overview) {
  respell_texts(overview, [&](std::string& source) { data::add_pictures(exam.database(), source); });
  overview.passage = data::with_pictures(exam.database(), std::move(overview.passage));
}

void abridge(ItemOverview& overview) {
  respell_texts(overview, [](std::string& source) {
    if (source.find("](data:") != std::string::npos) {
      source = data::with_pictures_described(source);
    }
  });
  if (overview.passage) {
    overview.passage->text = {};
  }
}

}  // namespace ogive::engine
