export { checkDecision, weighDecisions } from "./decisions";
export { listQuestions, tallyQuestions } from "./questions";
export { readText } from "./text";
export { listValues } from "./values";
