import { flagsOf } from "../../benchmarks/tasks/gold";
import { rewrite, type Rewrite } from "../../benchmarks/tasks/rewrite";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { toStorable } from "../../formats/text";
import { auditDocument } from "../../gold/audit";
import type { Dispute, Voice } from "../../gold/dispute";
import { countLeaves } from "../../gold/leaves";
import { draftProvisionally, isDrafted, isSettled, uncheckedCells } from "../../gold/provisional";
import { formatPath } from "../../json/path";
import { canonicalJson } from "../../json/value";
import { seededRandom } from "../../random";
import type { RulebookName } from "../../scoring";
import { predictionFormat } from "../../store/formats";
import { unpackJson } from "../../store/packing";
import { stakesOf } from "../truth/stake";

interface Input extends Rewrite {
  content: Uint8Array[];
  rulebook: RulebookName;
  runs: { id: string; name: string; prediction: Uint8Array[] | undefined }[];
  /** Ground truth that is missing is drafted. */
  drafts: boolean;
  /** Records that a person has said are not in the document, as canonical JSON. */
  rejected: string[];
  /** How many of the values on which all agree to draw for checking. */
  sampled: number;
  /** How many disagreements may be listed. The largest are. */
  maxQuestions: number;
}

function drawSample(document: BenchmarkDocument, disputes: Dispute[], size: number): Dispute[] {
  const cells = size ? uncheckedCells(document, disputes) : [];
  const random = seededRandom(document.id);
  return Array.from({ length: Math.min(size, cells.length) }, () => {
    const [cell] = cells.splice(Math.floor(random() * cells.length), 1);
    const { segments, value } = cell!;
    return {
      document: document.id,
      path: formatPath(segments),
      segments,
      kind: "wrong value",
      gold: value,
      agreed: value,
      voices: [],
      of: 0,
      strength: 0,
      candidates: [{ value, voices: [], citations: [] }],
    };
  });
}

function findDisputes(original: BenchmarkDocument, voices: Voice[], { rulebook, drafts }: Input) {
  if (isDrafted(original) || (drafts && original.gold === null))
    return draftProvisionally(original, voices, rulebook);
  const disputes = auditDocument(original, voices, rulebook);
  return { document: original, disputes: disputes.filter((each) => !isSettled(original, each)) };
}

const sizeOf = ({ gold, agreed }: Dispute) => Math.max(countLeaves(gold), countLeaves(agreed));

/**
 * A document's draft and every disagreement about it. Ground truth that people wrote is left as it
 * is, and questioned only where the systems outvote it.
 */
export function compareSystems(input: Input) {
  const original = unpackJson<BenchmarkDocument>(input.content);
  const voices = input.runs.map(({ name, prediction }) => ({
    name,
    answer: (prediction && predictionFormat.unpack(prediction).answer) ?? { output: null },
  }));
  const { document, disputes } = findDisputes(original, voices, input);
  const rejected = new Set(input.rejected);
  const open = disputes.filter(
    ({ kind, agreed }) => kind !== "missing record" || !rejected.has(canonicalJson(agreed)),
  );
  const isPartial = open.length > input.maxQuestions;
  const asked = isPartial
    ? open.sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, input.maxQuestions)
    : open;
  const runOf = (voice: string) => input.runs.find(({ name }) => name === voice)!.id;
  const stakes = stakesOf(asked, { runOf, acceptsTies: isDrafted(document), isPartial });
  return {
    questions: flagsOf(document, asked).map((detail, at) => ({
      detail,
      stake: { ...stakes[at]!, field: toStorable(stakes[at]!.field) },
    })),
    sample: isDrafted(document)
      ? flagsOf(document, drawSample(document, disputes, input.sampled))
      : [],
    draft: isDrafted(document) ? rewrite(document, input.rulebook, input) : undefined,
  };
}
