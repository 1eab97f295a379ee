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
  /^(expected|gold|golden|gt|truths?|groundtruths?|true|labels?|labell?ed|targets?|references?|correct|corrected|reviewed|human|ideal|solution|oracle)$/;
/** Services use these in longer names for their own output, as in `document_annotation`. */
const TRUTH_NAME = /^(annotations?|annotated|ref|answer key)$/;
const MODEL_WORD = /^(preds?|predicted|predictions?|model|generated|extracted|extraction)$/;
const ANSWER_WORD = /^(output|answer|response|completion|result|actual)$/;

/** `expected_output` and `trueJsonOutput` are, and `predicted_label` is not. */
export function isTruthName(name: string): boolean {
  const words = wordsOf(name);
  if (words.some((word) => MODEL_WORD.test(word))) return false;
  return words.some((word) => TRUTH_WORD.test(word)) || TRUTH_NAME.test(words.join(" "));
}

export function isAnswerName(name: string): boolean {
  const last = wordsOf(name).at(-1) ?? "";
  const isNamed = wordsOf(name).some((word) => MODEL_WORD.test(word)) || ANSWER_WORD.test(last);
  return (
    isNamed && name !== "model" && !/^(id|name|time|ms|cost)$/.test(last) && !isTruthName(name)
  );
}

export const isNameOf = (side: Side, name: string) =>
  side === "truth" ? isTruthName(name) : isAnswerName(name);

export const isSchemaName = (name: string) => wordsOf(name).at(-1) === "schema";
