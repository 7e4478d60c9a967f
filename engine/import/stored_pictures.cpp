#include "ogive/engine/import/stored_pictures.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "ogive/data/records/item_texts.hpp"
#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/store/slices/draft.hpp"

namespace ogive::engine {
namespace {

bool embeds_a_picture(const data::ReadQuestion& question) {
  bool found = false;
  const auto look = [&](const data::Text& text) { found = found || text.source.find("](data:") != std::string::npos; };
  data::for_each_text(question.item, look);
  if (question.passage) {
    look(question.passage->text);
  }
  return found;
}

}  // namespace

std::optional<data::QuestionFile> with_pictures_stored(const Exam& exam, const data::QuestionFile& file) {
  if (std::ranges::none_of(file.questions, embeds_a_picture)) {
    return std::nullopt;
  }
  data::QuestionFile stored{.ids_are_firm = file.ids_are_firm};
  stored.questions.reserve(file.questions.size());
  std::map<const data::Passage*, std::shared_ptr<const data::Passage>> passages;  // Their questions go on sharing them.
  for (const data::ReadQuestion& given : file.questions) {
    data::ReadQuestion& question = stored.questions.emplace_back(given);
    // Nothing shows a picture until a question names it.
    data::write_hidden(exam.database(), [&] { data::store_pictures(exam.database(), exam.row(), question.item); });
    if (given.passage) {
      std::shared_ptr<const data::Passage>& shared = passages[given.passage.get()];
      if (!shared) {
        data::Passage passage = *given.passage;
        data::store_pictures(exam.database(), exam.row(), passage.text);
        shared = std::make_shared<const data::Passage>(std::move(passage));
      }
      question.passage = shared;
    }
  }
  data::rest_draft(exam.database());
  return stored;
}

}  // namespace ogive::engine
