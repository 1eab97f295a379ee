// Table 5 of arXiv 2602.12247. It divides by every schema key, where a list is one field here, so
// it has no value F1 and is ranked apart from the runs that are scored on this site.
import type { ReportedResult } from "../../formats/reported/types";

const DOCUMENTS = 35;

const SCHEMAS = [
  { domain: "finance", type: "credit_agreement", fields: 130 },
  { domain: "academic", type: "research", fields: 96 },
  { domain: "hiring", type: "resume", fields: 217 },
  { domain: "sport", type: "swimming", fields: 60 },
  { domain: "finance", type: "10kq", fields: 2583 },
];

/** Valid documents, and the fields passed under each schema. */
const MODELS = [
  { system: "Gemini 3 Flash", valid: 25, passed: [111, 46, 45, 11, 0] },
  { system: "Gemini 3 Pro", valid: 21, passed: [110, 5, 46, 8, 0] },
  { system: "GPT-5.2", valid: 21, passed: [105, 6, 43, 8, 0] },
  { system: "GPT-5", valid: 13, passed: [113, 0, 8, 2, 0] },
  { system: "Claude Sonnet 4.5", valid: 15, passed: [0, 47, 46, 8, 0] },
  { system: "Claude Opus 4.5", valid: 12, passed: [0, 16, 52, 8, 0] },
];

const tagsOf = ({ domain, type }: (typeof SCHEMAS)[number]) => [
  "",
  `domain:${domain}`,
  `type:${type}`,
];

function passRateOf(passed: number[], tag: string): number {
  const sumOf = (counts: number[]) =>
    counts.reduce((sum, count, at) => (tagsOf(SCHEMAS[at]!).includes(tag) ? sum + count : sum), 0);
  return sumOf(passed) / sumOf(SCHEMAS.map(({ fields }) => fields));
}

export const CONTEXTUAL_RESULTS: ReportedResult[] = MODELS.map(({ system, valid, passed }) => {
  const slices = Object.fromEntries(
    SCHEMAS.flatMap(tagsOf).map((tag) => [tag, { passRate: passRateOf(passed, tag) }]),
  );
  const whole = { ...slices[""], validRate: valid / DOCUMENTS, documents: DOCUMENTS };
  return { system, category: "Commercial VLM", slices: { ...slices, "": whole } };
});
