// The one comparison of the systems on a document. It drafts what is missing, and finds questions.
import type { Policy } from "../../accounts/policy";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { OUTVOTED, OUTVOTED_OR_BLANK } from "../../gold/agreement/standards";
import { auditDocument } from "../../gold/audit";
import { doubtOf, type Candidate, type Dispute, type Voice } from "../../gold/dispute";
import { countLeaves } from "../../gold/leaves";
import { habitsAmong, likenessOf } from "../../gold/likeness";
import { draftDocument, MIN_DRAFTING_VOICES } from "../../gold/draft";
import { Printed } from "../../gold/printed";
import { draftProvisionally, isDrafted, isSettled, uncheckedCells } from "../../gold/provisional";
import type { Question, QuestionSummary } from "../../gold/question";
import { reachOf } from "../../gold/reach";
import { withoutRuledOut, type RuledOut } from "../../gold/ruled-out";
import { cellsOf, stakesOf } from "../../gold/stakes";
import { sameJson } from "../../json/value";
import { seededRandom } from "../../random";
import { scoreDocument, type RulebookName } from "../../scoring";
import { predictionFormat } from "../../store/formats";
import { fromChunks } from "../../store/packing";

/** Where questions are drawn at random, one that is not listed could not be asked. */
const MAX_LISTED = { inOrder: 2000, drawn: 20_000 };

export interface Comparing {
  policy: Policy;
  rulebook: RulebookName;
  /** Ground truth that is missing is drafted. */
  drafts: boolean;
  runs: { id: string; name: string; weight: number; prediction: Uint8Array[] | undefined }[];
  text: Uint8Array[] | undefined;
  /** How many of the values on which all agree to draw for checking. */
  sampled: number;
}

interface Found {
  document: BenchmarkDocument;
  /** One that is not scored until all its questions are settled. */
  draft?: BenchmarkDocument;
  disputes: Dispute[];
  ties?: Map<Dispute, Candidate[]>;
}

/** Ground truth that people wrote is left as it is, and questioned only where it is outvoted. */
function findDisputes(
  document: BenchmarkDocument,
  voices: Voice[],
  { policy, rulebook, drafts, runs, text }: Comparing,
  ruledOut: RuledOut[],
): Found {
  const isMissing = drafts && document.gold === null;
  if (policy.scoresDrafts && (isMissing || isDrafted(document))) {
    const weights = new Map(runs.map(({ name, weight }) => [name, weight]));
    const printed = text && new Printed(fromChunks(text).toString());
    return draftProvisionally(document, { voices, weights, rulebook, printed, ruledOut });
  }
  if (isMissing) {
    const answering = voices.filter(({ answer }) => countLeaves(answer.output) > 0);
    if (answering.length < MIN_DRAFTING_VOICES) return { document, disputes: [] };
    const { document: draft, disputes } = draftDocument(document, answering, rulebook);
    return { document, draft, disputes };
  }
  const standard = policy.scoresDrafts ? OUTVOTED_OR_BLANK : OUTVOTED;
  const found = auditDocument(document, voices, rulebook, standard);
  const open = found.filter((dispute) => !isSettled(document, dispute));
  return { document, disputes: withoutRuledOut(open, ruledOut) };
}

function drawSample(document: BenchmarkDocument, disputes: Dispute[], size: number): Question[] {
  const cells = size ? uncheckedCells(document, disputes) : [];
  const random = seededRandom(`${document.id} ${cells.length}`);
  return Array.from({ length: Math.min(size, cells.length) }, () => {
    const [cell] = cells.splice(Math.floor(random() * cells.length), 1);
    const { segments, value } = cell!;
    const dispute = doubtOf(document.id, { kind: "wrong value", segments, gold: value }, value);
    return { dispute, source: "sample", weight: 0 };
  });
}

/**
 * A question's share of its document, times the share of the systems that speak against what
 * stands. Like questions are answered together, so each weighs as much as they all do.
 */
function weightsByShare(
  disputes: Dispute[],
  likenesses: string[],
  expected: number,
  rulebook: RulebookName,
): number[] {
  const totals = new Map<string, number>();
  disputes.forEach((dispute, at) => {
    const cells = Math.max(1, ...cellsOf(dispute, rulebook));
    const backing = dispute.candidates.find(({ value }) => sameJson(value, dispute.gold))!;
    const doubt = 1 - backing.voices.length / dispute.of;
    const weight = (doubt * cells) / Math.max(cells, expected);
    totals.set(likenesses[at]!, (totals.get(likenesses[at]!) ?? 0) + weight);
  });
  return likenesses.map((likeness) => totals.get(likeness)!);
}

export function compareSystems(
  original: BenchmarkDocument,
  comparing: Comparing,
  ruledOut: RuledOut[],
) {
  const { policy, rulebook, runs } = comparing;
  const answers = runs.map(
    ({ prediction }) => prediction && predictionFormat.unpack(prediction).answer,
  );
  const voices = runs.map(({ name }, at) => ({ name, answer: answers[at] ?? { output: null } }));
  const { document, draft, disputes, ties } = findDisputes(original, voices, comparing, ruledOut);

  // Only where open questions are scored is there anything at stake before they are settled.
  const isAtStake = policy.scoresDrafts && document.gold !== null;
  const scored = isAtStake ? answers.map((each) => scoreDocument(document, each, rulebook)) : [];
  const expected = Math.max(0, ...scored.map(({ cells }) => cells.expected));
  const likenesses = disputes.map(likenessOf);
  const weights = isAtStake
    ? weightsByShare(disputes, likenesses, expected, rulebook)
    : disputes.map(({ strength }) => strength);
  const sides = (isAtStake ? disputes : []).map((dispute) => {
    const campOf = (name: string) =>
      dispute.candidates.findIndex(({ voices }) => voices.includes(name));
    return { dispute, camps: runs.map(({ name }) => campOf(name)), tied: ties?.get(dispute) ?? [] };
  });
  const votes = runs.map(({ weight }) => weight);
  const { stakes, places } = stakesOf(sides, votes, rulebook);
  const open = disputes.map((dispute, at): Question => ({
    dispute,
    source: draft ? "draft" : "agreement",
    weight: weights[at]!,
    stake: places[at],
    likeness: likenesses[at],
  }));

  // An open cell of a draft that was not listed would become ground truth as a blank.
  const most = draft ? Infinity : isAtStake ? MAX_LISTED.drawn : MAX_LISTED.inOrder;
  const listed = open.toSorted((a, b) => b.weight - a.weight).slice(0, most);
  const isSampled = policy.scoresDrafts && isDrafted(document);
  const sample = isSampled ? drawSample(document, disputes, comparing.sampled) : [];
  const counts = scored.map(({ cells }, at) => (answers[at] ? cells : null));
  const summary: QuestionSummary = {
    runs: runs.map(({ id }) => id),
    counts,
    stakes,
    habits: habitsAmong(likenesses),
    listed: listed.length,
    samples: sample.length,
    weight: listed[0]?.weight ?? 0,
    scores: scored.map(({ valueF1 }) => valueF1),
    ...reachOf(counts, stakes),
  };
  return { document, draft, questions: [...listed, ...sample], summary };
}
