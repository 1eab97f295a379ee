export { checkDecision } from "./decisions";
export { pickQuestion, readAnswers } from "./draws";
export { listAlike, listQuestions, tallyQuestions } from "./questions";
export { readText } from "./text";
export { listValues } from "./values";
