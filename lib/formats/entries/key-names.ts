// What people call the parts of a record. The same words serve for keys, columns and files.

/** Which of a document's two values is being read: a system's answer, or the ground truth. */
export type Side = "answer" | "truth";

/** `trueJsonOutput`, `Ground Truth` and `ground_truth` all fall into words. */
export const wordsOf = (name: string) =>
  name
    .slice(0, 200)
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** The keys and headings that name a document. The first whose value fits one counts. */
export const NAME_KEYS = [
  ...["id", "custom_id", "key", "request", "doc_id", "document_id", "file", "filename"],
  ...["file_name", "document", "document_name", "file_path", "image", "image_path", "pdf"],
  ...["docId", "documentId", "fileName", "image_url", "imageUrl"],
];

const TRUTH_WORD =
  /^(expected|gold|golden|gt|truths?|groundtruths?|true|esperad[oa]|gabarito|attendue?|erwartet|atteso)$/;
/** These say less: a model predicts labels too. */
const LABEL_WORD =
  /^(labels?|labell?ed|targets?|references?|correct|corrected|reviewed|human|ideal|solution|oracle)$/;
/** Services use these in longer names for their own output, as in `document_annotation`. */
const TRUTH_NAME = /^(annotations?|annotated|ref|answer key)$/;
const PREDICTION_WORD = /^(preds?|predict|predicted|predictions?)$/;
const MODEL_WORD = /^(preds?|predict|predicted|predictions?|model|generated|extracted)$/;
const ANSWER_WORD = /^(output|answer|response|completion|result|actual|got)$/;

const hasWord = (name: string, word: RegExp) => wordsOf(name).some((each) => word.test(each));

/** `expected_extraction` and `trueJsonOutput` are, and `predicted_label` is not. */
export function isTruthName(name: string): boolean {
  const words = wordsOf(name);
  const has = (word: RegExp) => words.some((each) => word.test(each));
  if (has(TRUTH_WORD)) return true;
  return !has(MODEL_WORD) && (has(LABEL_WORD) || TRUTH_NAME.test(words.join(" ")));
}

/** `actual` is the answer beside `expected`, and the ground truth beside `predicted`. */
export const isActual = (name: string) => /actual/i.test(name) && hasWord(name, /^actuals?$/);

const hasPrediction = (names: string[]) => names.some((name) => hasWord(name, PREDICTION_WORD));

/** `my_prediction` and `pred_json` are, and `prediction_error` is not. */
export function isPredictionName(name: string): boolean {
  if (!/pred/i.test(name) || !hasWord(name, PREDICTION_WORD) || isTruthName(name)) return false;
  const last = wordsOf(name).at(-1)!;
  return PREDICTION_WORD.test(last) || ANSWER_WORD.test(last) || /^(json|data|text)$/.test(last);
}

/** Whether a key of this object is named like ground truth. */
export const isTruthKey = (key: string, object: object) =>
  isTruthName(key) || (isActual(key) && hasPrediction(Object.keys(object)));

export function isAnswerName(name: string): boolean {
  const last = wordsOf(name).at(-1) ?? "";
  const isNamed =
    hasWord(name, MODEL_WORD) || hasWord(name, /^extraction$/) || ANSWER_WORD.test(last);
  return (
    isNamed && name !== "model" && !/^(id|name|time|ms|cost)$/.test(last) && !isTruthName(name)
  );
}

/** Whether a heading, or a part of one, is this side's in a table with these headings. */
export function isNameOf(side: Side, name: string, headings: string[] = []): boolean {
  if (isActual(name) && !isTruthName(name))
    return side === "truth" ? !headings.some(isTruthName) : !hasPrediction(headings);
  return side === "truth" ? isTruthName(name) : isAnswerName(name);
}

export const isSchemaName = (name: string) => wordsOf(name).at(-1) === "schema";
