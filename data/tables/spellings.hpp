#pragma once

#include <string_view>

/// Headings that several kinds of table share, as keywords (see header.hpp) and best first. Beside English: German,
/// French, Spanish, Portuguese, Italian and Dutch.
namespace ogive::data::spellings {

inline constexpr std::string_view kLearner =
    "learner learnerid user userid uid student studentid anonstudentid person personid candidate candidateid examinee "
    "examineeid participant participantid respondent respondentid subjectid testtaker username login email "
    "emailaddress learnername studentname player pupil name fullname teilnehmer schuler lernender benutzer etudiant "
    "eleve apprenant estudiante alumno usuario aluno estudante studente leerling nom nombre nome naam";

inline constexpr std::string_view kItem =
    "item itemid questionid qid problemid taskid itemname itemcode itemno itemnumber questionnumber questionno "
    "question problem task frageid frage aufgabe pregunta questao pergunta domanda vraag";

/// These name the question only in a table whose rows are about questions, and not about learners.
inline constexpr std::string_view kQuestionId = "id item itemid questionid qid code uid itemcode frageid codigo";
inline constexpr std::string_view kQuestionNumber =
    "no nr number # question# num questionnumber questionno qno sno srno nummer numero slno serialno 序号 题号 番号 "
    "номер";

inline constexpr std::string_view kStem =
    "questiontext question stem itemstem itemtext prompt text questions questionstem questionwording fragetext frage "
    "enonce enunciado pregunta pergunta questao domanda vraag questioncontent questionbody questionstatement "
    "questiontitle questext qtext ques pytanie otazka вопрос текствопроса soru 题干 题目 题目内容 问题 題目 題幹 "
    "問題文 問題 문제";

inline constexpr std::string_view kKey =
    "key answerkey correctanswer correctanswers correctoption correctoptions correctchoice correctletter rightanswer "
    "correct answer answers ans answerindex answeridx correctindex correctanswerindex correctoptionindex solution "
    "richtigeantwort losung richtig antwort bonnereponse "
    "reponsecorrecte reponse respuestacorrecta correcta respuesta clave respostacorreta alternativacorreta correta "
    "gabarito resposta rispostacorretta risposta juisteantwoord antwoord suggestedanswer suggestedanswers "
    "officialanswer correctans correctopt correctchoices correctresponse correctkey correctanswerletter "
    "correctoptionnumber correctoptionid correctoptionids answerletter rightoption optionans cop poprawnaodpowiedz "
    "odpowiedz правильныиответ ответ "
    "cevap 正确答案 标准答案 参考答案 答案 正確答案 正解 正解番号 정답";

inline constexpr std::string_view kAnswer =
    "answer response choice option selected chosen selectedoption selectedanswer chosenoption chosenanswer "
    "useranswer studentanswer givenanswer answergiven letter antwort reponse respuesta resposta risposta antwoord";

inline constexpr std::string_view kTime =
    "time timestamp answeredat datetime date submittedat submitted createdat completedat examdate zeitstempel "
    "zeitpunkt datum zeit horodateur fecha marcatemporal data";

inline constexpr std::string_view kGroup =
    "group groupname groupid cohort class section gruppe klasse groupe classe grupo turma gruppo groep";

inline constexpr std::string_view kDomain =
    "domain category section subject area contentarea chapter unit module kategorie bereich kapitel categorie domaine "
    "categoria dominio domainname categoryname sectionname subjectname 章节 分類 分野 категория раздел";

}  // namespace ogive::data::spellings
