#include "ogive/data/banks/notation/vocabulary.hpp"

#include <array>
#include <string>

#include <utf8proc.h>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/code_points.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

enum class Use : std::uint8_t {
  both,
  label,   // In a document: before a colon, or alone on its line.
  lead,    // In a document, whatever follows it.
  member,  // In JSON or YAML.
};

struct Names {
  Role role;
  Use use;
  std::string_view names;
};

constexpr auto kVocabulary = std::to_array<Names>({
    {Role::stem, Use::both,
     "question|question text|stem|frage|pregunta|pergunta|questão|domanda|vraag|pytanie|soru|soal|câu hỏi|вопрос|题目|"
     "問題|问题|문제|enunciado"},
    {Role::stem, Use::label, "q|ques|qn|new question|practice question|question number|câu|aufgabe|题干|問"},
    {Role::stem, Use::member,
     "prompt|text|q|question title|question body|question html|question stem|body|content|statement|title"},
    {Role::passage, Use::both, "passage|stimulus|scenario|context|case study"},
    {Role::code, Use::member, "code|code snippet|snippet|code block"},
    {Role::pictures, Use::member,
     "image|image url|img|question image|question images|images|image urls|picture|pictures|figure|exhibit|exhibits"},
    {Role::options, Use::both,
     "options|choices|answer options|answer choices|alternatives|possible answers|opciones|opções|alternativas|"
     "antworten|optionen|propositions|варианты|варианты ответов|选项|選択肢"},
    {Role::options, Use::label, "select one|select one or more|choose one|select all that apply"},
    {Role::options, Use::member, "selections|answers|respuestas|respostas|réponses|risposte|odpowiedzi|opts|variants"},
    {Role::distractors, Use::member, "incorrect answers|wrong answers|distractors|incorrect"},
    {Role::key, Use::both,
     "correct answer|correct answers|correct option|correct options|correct choice|correct choices|answer key|key|"
     "correct|answer|right answer|right answers|official answer|ans|solution|correct response|richtige antwort|antwort|"
     "lösung|réponse|bonne réponse|réponse correcte|respuesta|respuesta correcta|resposta|resposta correta|gabarito|"
     "risposta|risposta corretta|risposta esatta|antwoord|odpowiedź|poprawna odpowiedź|cevap|doğru cevap|jawaban|"
     "kunci jawaban|đáp án|đáp án đúng|ответ|правильный ответ|答案|正确答案|正確答案|参考答案|标准答案|正解|解答|정답"},
    {Role::key, Use::member,
     "keys|correct index|correct answer index|correct option index|correct indices|correct indexes|answer index|"
     "answer indexes|answer idx|correct option id|correct option ids|correct answer id|correct answer ids|"
     "correct letter|answer letter|correct key|correct keys|solutions|answer ET|cop|correcta|correta"},
    {Role::key, Use::label,
     "answers|answer(s)|correct answer(s)|final answer|best answer|verified answer|show answer|view answer|"
     "reveal answer|see answer|click to see answer|click to reveal answer|click for answer|correct ans"},
    {Role::key, Use::lead,
     "the correct answer is|the correct answers are|the correct answers is|the correct answer are|correct answer is|"
     "correct answers are|the answer is|answer is|the correct option is|the right answer is"},
    {Role::suggested_key, Use::both, "suggested answer|suggested answers|site answer|given answer|provided answer"},
    {Role::pick, Use::both,
     "most voted|most voted answer|most voted answers|community answer|community answers|top voted answer|"
     "highly voted answer|community choice|community pick|community consensus|voted answer|popular answer"},
    {Role::right_mark, Use::label,
     "correct selection|your answer is correct|your selection is correct|seleção correta|sua resposta está correta|"
     "sua seleção está correta|selección correcta|tu respuesta es correcta|tu selección es correcta|richtige auswahl|"
     "deine antwort ist richtig|deine auswahl ist richtig|sélection correcte|votre réponse est correcte"},
    {Role::explanation, Use::both,
     "explanation|rationale|feedback|general feedback|explanations|overall explanation|detailed explanation|reasoning|"
     "justification|answer description|answer explanation|erklärung|begründung|explication|explicación|explicação|"
     "justificativa|spiegazione|uitleg|wyjaśnienie|açıklama|pembahasan|giải thích|пояснение|объяснение|解析|答案解析|"
     "解説|해설"},
    {Role::explanation, Use::member, "exp|explain|reason"},
    {Role::explanation, Use::label,
     "explanation/reference|why each option|correct answer & explanation|correct answers & explanation|"
     "correct answer and explanation|answer & explanation|answer and explanation|show answer and explanation|"
     "show explanation|hint|explicação geral|explicación general|gesamterklärung|explication générale"},
    {Role::reason, Use::lead,
     "why it's wrong here|why this is correct|why it's correct|why this is wrong|why it's wrong"},
    {Role::trap, Use::both, "trap|common exam trap|exam trap"},
    {Role::votes, Use::both,
     "votes|tally|voted answers tally|voted answers|community votes|community vote|vote distribution|"
     "community vote distribution|vote counts|vote tally|voted stats|vote stats|voting|community voting|"
     "community voting statistics|voting statistics|how the community answered|answers community"},
    {Role::votes, Use::lead, "community vote distribution"},
    {Role::vote_total, Use::member, "total votes|votes total|total|total community votes|vote total"},
    {Role::vote, Use::both, "selected answer|selected answers"},
    {Role::comments, Use::both,
     "comments|discussion|discussions|community discussion|top comments|user comments|community comments|replies|"
     "show discussion|show discussions|view discussion|show comments"},
    {Role::id, Use::member, "id|item|question id|item id|qid|uuid"},
    {Role::kind, Use::both, "type|question type|kind"},
    {Role::domain, Use::both, "domain|category|section|subject|exam domain"},
    {Role::topics, Use::both, "topics|tags|topic|keywords"},
    {Role::difficulty, Use::both, "difficulty label|difficulty|level"},
    {Role::source, Use::both, "source url|url|link|discussion url|source|sources|reference|references|documentation"},
    {Role::source, Use::label, "concept tested|concepts tested|resources|recursos|ressourcen"},
    {Role::byline, Use::lead, "submitted by"},
    {Role::variation, Use::label, "variation"},
    {Role::noise, Use::both, "timestamp|points|question number|exam|date|author"},
    {Role::noise, Use::member, "answer images|answer image|explanation images|filename|error|vote source|status"},
    {Role::noise, Use::label,
     "title|quiz title|quiz description|shuffle answers|show correct answers|pts|ref|dif|obj|msc|nat|top|bloom's|"
     "learning objective|hide answer|your answer|advertisement"},
    {Role::noise, Use::lead,
     "reveal solution hide solution discussion|back to top|back to category index|view on examtopics|reveal "
     "solution|hide solution|show suggested answer|"
     "end of case study|end of passage|actual exam question from|you have selected|your answer is incorrect|your "
     "selection is incorrect|"
     "sua resposta está incorreta|sua seleção está incorreta|tu respuesta es incorrecta|tu selección es incorrecta|"
     "deine antwort ist falsch|deine auswahl ist falsch|votre réponse est incorrecte"},
    {Role::aside, Use::label,
     "table of contents|contents|why each option matters|answer analysis|option-by-option breakdown|go deeper|"
     "related to this question|about these practice questions|same concept, more angles|quick answer|instructions|"
     "how to use|license|licence|contributing|next questions"},
    {Role::aside, Use::lead,
     "answer the question above|written by|reviewed by|last reviewed|sign up to join|viewing page|viewing questions|"
     "previous questions"},
});

/// Takes one character, and returns it in lower case; 0 if it is no letter or digit.
utf8proc_int32_t take_word_character(std::string_view& text) {
  const char first = text.front();
  if (scan::is_ascii(first)) {
    text.remove_prefix(1);
    return is_alphanumeric(first) ? scan::lower(first) : 0;
  }
  const auto code = static_cast<utf8proc_int32_t>(take_code_point(text));
  const utf8proc_category_t category = utf8proc_category(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO ? utf8proc_tolower(code) : 0;
}

/// An accented Latin letter counts as the plain one.
void append_to_name(std::string& name, utf8proc_int32_t code) {
  if (code < 0x80) {
    name += static_cast<char>(code);
    return;
  }
  std::array<utf8proc_int32_t, 4> parts{code};
  utf8proc_decompose_char(code, parts.data(), parts.size(), UTF8PROC_DECOMPOSE, nullptr);
  append_code_point(name, static_cast<char32_t>(parts[0] < 0x80 ? parts[0] : code));
}

std::string spelling_of(std::string_view text) {
  std::string name;
  while (!text.empty()) {
    if (const utf8proc_int32_t code = take_word_character(text); code != 0) {
      append_to_name(name, code);
    }
  }
  return name;
}

Role guess_member(std::string_view spelling) {
  if (scan::starts(spelling, {"is", "has", "num", "show", "total"}) ||
      mentions_any(spelling, {"format", "image", "upvot", "downvot", "highly"})) {
    return Role::none;
  }
  if (spelling == "description") {
    return Role::stem;
  }
  if (mentions_any(spelling, {"expla", "rationale"})) {
    return mentions_any(spelling, {"option", "choice"}) ? Role::reason : Role::explanation;
  }
  if (mentions_any(spelling, {"vote", "voting", "distribution"}) &&
      !mentions_any(spelling, {"mostvoted", "topvoted"})) {
    return Role::votes;
  }
  return scan::take_end(spelling, {"answer", "answers", "answerletters", "answerkey"})          ? whose_answer(spelling)
         : scan::take_end(spelling, {"options", "choices"}) && spelling.starts_with("question") ? Role::options
                                                                                                : Role::none;
}

struct Dictionary {
  StringMap<Label> labels;  // With every start of a name too, so that a search can give up early.
  StringMap<MemberName> members;
};

const Dictionary& dictionary() {
  static const Dictionary kDictionary = [] {
    Dictionary all;
    for (const auto& [role, use, names] : kVocabulary) {
      for (const std::string& written : split(names, '|')) {
        const std::string name = spelling_of(written);
        if (use == Use::both || use == Use::member) {
          all.members.try_emplace(name, MemberName{role, all.members.size()});
        }
        for (std::size_t size = 1; use != Use::member && size <= name.size(); ++size) {
          Label& label = all.labels[name.substr(0, size)];
          label.role = size == name.size() && label.role == Role::none ? role : label.role;
          label.is_lead = label.is_lead || (size == name.size() && use == Use::lead);
        }
      }
    }
    return all;
  }();
  return kDictionary;
}

}  // namespace

Label label_of(std::string_view line) {
  Label found;
  std::string name;
  for (std::string_view rest = without_leading_symbols(line); !rest.empty(); rest = without_leading_symbols(rest)) {
    const std::size_t known = name.size();
    for (std::string_view next = rest; !next.empty() && !scan::is_digit(next.front()); rest = next) {
      const utf8proc_int32_t code = take_word_character(next);
      if (code == 0) {
        break;
      }
      append_to_name(name, code);
    }
    const auto entry = dictionary().labels.find(name);
    if (name.size() == known || entry == dictionary().labels.end()) {
      break;
    }
    if (entry->second.role != Role::none) {
      found = {entry->second.role, line.size() - rest.size(), entry->second.is_lead};
    }
    if (scan::starts(rest, {":", "：", "\t"})) {
      break;
    }
  }
  return found;
}

Role whose_answer(std::string_view name) {
  const std::string spelling = spelling_of(name);
  return mentions_any(spelling, {"incorrect", "wrong", "your", "user", "select", "choose"})            ? Role::none
         : mentions_any(spelling, {"community", "voted", "accepted", "popular", "consensus", "crowd"}) ? Role::pick
         : mentions_any(spelling,
                        {"suggested", "site", "given", "provided", "original", "platform", "examtopic", "vendor"})
             ? Role::suggested_key
         : mentions_any(spelling,
                        {"correct", "right", "adopted", "final", "verified", "official", "actual", "expected"})
             ? Role::key
             : Role::none;
}

MemberName member_named(std::string_view name) {
  const std::string spelling = spelling_of(name);
  const auto entry = dictionary().members.find(spelling);
  return entry == dictionary().members.end() ? MemberName{guess_member(spelling), kGuessedRank} : entry->second;
}

std::optional<bool> truth_named(std::string_view word) {
  const std::string name = word.size() > 20 ? "" : spelling_of(word);
  if (scan::is_any(name,
                   {"true", "t", "yes", "wahr", "richtig", "vrai", "verdadero", "verdadeiro", "vero", "正确", "对"})) {
    return true;
  }
  return scan::is_any(name, {"false", "f", "no", "falsch", "faux", "falso", "错误", "错"}) ? std::optional(false)
                                                                                           : std::nullopt;
}

std::string_view without_leading_symbols(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && take_word_character(rest) == 0;) {
    text = rest;
  }
  return text;
}

}  // namespace ogive::data
