export { renamePrediction } from "./rename-prediction";
export { askQuestions, scoreBatch } from "./score-batch";
export { splitUpload } from "./split-upload";
export { writeAnswers } from "./write-answers";
