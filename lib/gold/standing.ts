// What stands in a draft while a question is open. A maker has one vote, however many runs it has.
// The document's text breaks ties, and speaks for records that some systems never reached.
import { addTo, countEach, groupBy } from "../group-by";
import { formatPath, valueAt } from "../json/path";
import { sameJson, type Json } from "../json/value";
import { sum } from "../stats/sample";
import { isAboutRecord, type Candidate, type Dispute } from "./dispute";
import { leavesOf } from "./leaves";
import type { Printed } from "./printed";

/** Weights are fractions such as a third, whose sums are not exact. */
const ROUNDING = 1e-9;

/** With less of the ground truth in it, the text is a scan's leavings and proves nothing. */
const LEAST_PRINTED = 0.6;

/** A system that lacks more of a list's records than both of these skipped them. */
const MOST_DENIED = { records: 2, share: 0.1 };

/** By the name of each voice. */
export type Weights = Map<string, number>;

function weightOf(voices: string[], weights: Weights): number {
  return sum(voices.map((voice) => weights.get(voice)!));
}

/** The text, if enough of a draft is found in it. */
export function trustedText(printed: Printed | undefined, gold: Json): Printed | undefined {
  const times = [...leavesOf(gold)].flatMap(({ value }) => printed?.times(value) ?? []);
  const found = times.filter(Boolean).length;
  return found > 0 && found >= LEAST_PRINTED * times.length ? printed : undefined;
}

/** The candidates of a disputed cell that count as right for now. The first is the ground truth. */
export function standingValues(dispute: Dispute, weights: Weights, text?: Printed): Candidate[] {
  const votesOf = ({ voices }: Candidate) => weightOf(voices, weights);
  const most = Math.max(...dispute.candidates.map(votesOf));
  const tied = dispute.candidates.filter((each) => votesOf(each) > most - ROUNDING);

  // A value that cannot be looked for, such as a date in another form, is as good as a printed one.
  function meritOf({ value }: Candidate): number {
    if (value === null) return 1;
    return text?.times(value) === 0 ? 0 : 2;
  }
  const best = Math.max(...tied.map(meritOf));
  const isGold = ({ value }: Candidate) => Number(sameJson(value, dispute.gold));
  return tied.filter((each) => meritOf(each) === best).sort((a, b) => isGold(b) - isGold(a));
}

const recordOf = ({ gold, agreed }: Dispute) => gold ?? agreed;

const sideOf = ({ candidates }: Dispute, hasIt: boolean) =>
  candidates.find(({ value }) => (value !== null) === hasIt)!.voices;

const valuesOf = (record: Json) =>
  [...leavesOf(record)].map(({ segments, value }) => ({
    key: `${formatPath(segments)} ${String(value)}`,
    value,
  }));

/**
 * Whether a record is printed, going by the values that best tell it from the list's others. Each
 * must be printed as often as records hold it, so that a repeated record is not borne out.
 */
function isPrinted(record: Json, uses: Map<string, number>, text?: Printed): boolean | undefined {
  const sought = valuesOf(record).flatMap(({ key, value }) => {
    const times = text?.times(value);
    return times === undefined ? [] : { times, uses: uses.get(key)! };
  });
  const fewest = sought.reduce((least, each) => Math.min(least, each.uses), Infinity);
  const telling = sought.filter((each) => each.uses === fewest);
  const found = telling.filter((each) => each.times >= each.uses).length;
  if (2 * found === telling.length) return undefined;
  return 2 * found > telling.length;
}

/**
 * The voices that were cut short, or skipped a part. Two makers seldom do so at the very same
 * places, so those that lack the same records mean that they do not belong.
 */
function skippersOf(disputes: Dispute[], records: number, weights: Weights): Set<string> {
  const lacked = new Map<string, number[]>();
  disputes.forEach((dispute, at) => {
    for (const voice of sideOf(dispute, false)) addTo(lacked, voice, at);
  });
  const mostDenied = Math.max(MOST_DENIED.records, MOST_DENIED.share * records);
  const many = [...lacked.keys()].filter((voice) => lacked.get(voice)!.length > mostDenied);
  const alike = groupBy(many, (voice) => lacked.get(voice)!.join());
  return new Set(
    [...alike.values()].filter((voices) => weightOf(voices, weights) < 1 + ROUNDING).flat(),
  );
}

function standingInList(list: Json[], disputes: Dispute[], weights: Weights, text?: Printed) {
  const missing = disputes.filter(({ kind }) => kind === "missing record").map(recordOf);
  const records = [...list, ...missing];
  const uses = countEach(records.flatMap(valuesOf).map(({ key }) => key));
  const skippers = skippersOf(disputes, records.length, weights);

  return disputes.filter((dispute) => {
    const record = recordOf(dispute);
    const printed = isPrinted(record, uses, text);
    const isRepeat = valuesOf(record).every(({ key }) => uses.get(key)! > 1);
    const isLikely = printed ?? !isRepeat;

    const lacking = sideOf(dispute, false);
    const skipping = isLikely ? lacking.filter((voice) => skippers.has(voice)) : [];
    // Skipping says nothing against a printed record, and half as much against one that may be.
    const excused = (printed ? 1 : 0.5) * weightOf(skipping, weights);
    const lead = weightOf(sideOf(dispute, true), weights) - weightOf(lacking, weights) + excused;
    return Math.abs(lead) < ROUNDING ? isLikely : lead > 0;
  });
}

/** Of the disputes about records, those whose record is in the ground truth for now. */
export function standingRecords(gold: Json, disputes: Dispute[], weights: Weights, text?: Printed) {
  const listOf = ({ segments }: Dispute) => formatPath(segments.slice(0, -1));
  const byList = groupBy(disputes.filter(isAboutRecord), listOf);
  return new Set(
    [...byList.values()].flatMap((own) => {
      const list = valueAt(gold, own[0]!.segments.slice(0, -1));
      return standingInList(Array.isArray(list) ? list : [], own, weights, text);
    }),
  );
}
