/** Display names by tag, such as `domain:D1`. */
export type TagLabels = Record<string, string>;

/** LlamaIndex's tags, which every benchmark may use. */
export const STANDARD_LABELS: TagLabels = {
  "domain:D1": "Finance",
  "domain:D2": "Energy",
  "domain:D3": "Government",
  "domain:D4": "Automotive",
  "domain:D5": "Supply chain",
  "domain:D6": "Healthcare",
  "domain:D7": "Legal",
  "domain:D8": "Real estate",
  "challenge:T1": "Long list",
  "challenge:T2": "Needle in a haystack",
  "challenge:T3": "Dense form",
  "structure:S1": "Merged headers",
  "structure:S2": "Pivoted",
  "structure:S3": "Cross-page",
  "structure:S4": "Enormous",
  "structure:S5": "Table in a cell",
  "perception:P1": "Rotated or image only",
  "perception:P2": "Scanned",
  "perception:P3": "Handwriting",
};

export const LENGTH_TAGS = ["length:short", "length:medium", "length:long"];

export const axisOf = (tag: string) => tag.slice(0, tag.indexOf(":"));
export const valueOf = (tag: string) => tag.slice(tag.indexOf(":") + 1);

export const MAX_KIND_LENGTH = 60;

/** The kind of document that its owner says it is, such as "Invoices". Empty if they have not. */
export const kindIn = (tags: string[]) => valueOf(tags.find((tag) => axisOf(tag) === "kind") ?? "");

export const namedKindsOf = (sets: { kind: string }[]) => [
  ...new Set(sets.flatMap(({ kind }) => kind || [])),
];

export const withKind = (tags: string[], kind: string) => [
  ...(kind ? [`kind:${kind}`] : []),
  ...tags.filter((tag) => axisOf(tag) !== "kind"),
];

export const axisName = (axis: string) => axis.replace(/[_-]/g, " ");

export function lengthTag(pages: number): string {
  return LENGTH_TAGS[pages <= 10 ? 0 : pages <= 50 ? 1 : 2]!;
}

/** Gives every tag an axis, and counts `challenge:T1.a` under `challenge:T1` too. */
export function normalizeTags(tags: string[]): string[] {
  const withAxes = tags.map((tag) => (tag.indexOf(":") > 0 ? tag : `tag:${tag}`));
  return [
    ...new Set(withAxes.flatMap((tag) => [/^([^:]+:[A-Z]\d+)\./.exec(tag)?.[1] ?? tag, tag])),
  ];
}

const LANGUAGE_CODE = /^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2})?$/i;
const FILE_TYPES = new Map([
  ["docx", "Word"],
  ["xlsx", "Excel"],
  ["pptx", "PowerPoint"],
  ["txt", "Plain text"],
  ["md", "Markdown"],
  ["eml", "Email"],
]);

let languages: Intl.DisplayNames | undefined;

/** The name of a language or a file type that is given by its code. */
function nameOfCode(tag: string): string | undefined {
  const code = valueOf(tag);
  if (axisOf(tag) === "file_type" && /^\w{1,4}$/.test(code))
    return FILE_TYPES.get(code.toLowerCase()) ?? code.toUpperCase();
  if (axisOf(tag) !== "language" || !LANGUAGE_CODE.test(code)) return undefined;
  languages ??= new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  return languages.of(code);
}

export function tagLabel(tag: string, labels: TagLabels): string {
  const words = valueOf(tag).replaceAll("_", " ");
  return (
    labels[tag] ??
    STANDARD_LABELS[tag] ??
    nameOfCode(tag) ??
    words.charAt(0).toUpperCase() + words.slice(1)
  );
}
