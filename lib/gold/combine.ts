// Several systems' answers to a document, made into one by a vote. Unlike a draft, it leaves
// nothing open, and says of each value how many of the systems give it.
import type { Prediction, Usage } from "../formats/predictions/types";
import { formatPath, setKey, type Segment } from "../json/path";
import { canonicalJson, isObject, type Json, type JsonObject } from "../json/value";
import {
  asShape,
  isBlank,
  type Answer,
  type Citation,
  type Dictionary,
  type Group,
  type List,
  type RulebookName,
} from "../scoring";
import { sum } from "../stats/sample";
import { campsOf, citationsOf, groupsOf, valueOf } from "./agreement/camps";
import type { Comparer } from "./agreement/comparer";
import { below, isEmpty, keysOf, readVoices, type Said } from "./agreement/reading";
import { gatherRecords, itemsOf } from "./agreement/records";

/** Voices come back in the order of their names, which must be the order given. */
const nameOf = (at: number) => String(at).padStart(6, "0");

const earliestOf = (camp: Said[]) => Math.min(...camp.map(({ voice }) => Number(voice)));

/** The largest camp, and of equal ones that with the earliest system. */
function winnerOf(camps: Said[][]): Said[] {
  if (camps.length === 1) return camps[0]!;
  return camps.toSorted((a, b) => b.length - a.length || earliestOf(a) - earliestOf(b))[0]!;
}

const spellingOf = ({ value }: Said) => (value === undefined ? value : canonicalJson(value));

class Vote {
  readonly confidence: Record<string, number> = {};
  readonly citations: Citation[] = [];
  private readonly segments: Segment[] = [];

  constructor(
    private readonly comparer: Comparer,
    /** Those that gave no answer count too, since a lone answer is no agreement. */
    private readonly systems: number,
  ) {}

  on(said: Said[]): Json | undefined {
    const filled = said.filter(({ tree }) => !isEmpty(tree));
    if (filled.length < said.length) {
      const empty = said.filter((each) => !filled.includes(each));
      if (winnerOf([filled, empty]) === empty) return this.unscored(empty);
    }
    const alike = winnerOf(groupsOf(filled, ({ tree }) => asShape(tree, undefined)!.shape));
    const first = asShape(alike[0]!.tree, undefined)!;
    if (first.kind === "cell") return this.cell(said);
    // A system that gives this place another shape has no say on its parts.
    const rest = said.filter((each) => alike.includes(each) || !filled.includes(each));
    if (first.kind !== "list") return this.object(first, rest);
    return first.shape.fixed ? this.tuple(first, rest) : this.list(first, rest);
  }

  private cell(said: Said[]): Json | undefined {
    const camp = winnerOf(campsOf(said, this.comparer));
    if (isEmpty(camp[0]!.tree)) return this.unscored(camp);
    const field_path = this.agree(camp);
    for (const { page, bbox } of citationsOf(camp)) this.citations.push({ field_path, page, bbox });
    return valueOf(camp[0]!);
  }

  /** Blanks, and fields that the rules pass over, have no cells. They go by how they are written. */
  private unscored(said: Said[]): Json | undefined {
    const camp = winnerOf(groupsOf(said, (each) => (isBlank(each.value) ? "" : spellingOf(each))));
    const { value } = winnerOf(groupsOf(camp, spellingOf))[0]!;
    if (value !== undefined) this.agree(camp);
    return value;
  }

  private object(first: Group | Dictionary, said: Said[]): JsonObject {
    const object: JsonObject = {};
    for (const key of keysOf(first, said)) {
      const parts = said.map((each) => below(each, first.shape, key));
      const value = this.at(key, parts);
      if (value !== undefined) setKey(object, key, value);
    }
    return object;
  }

  private tuple({ shape }: List, said: Said[]): Json[] {
    const lengthOf = ({ value }: Said) => (Array.isArray(value) ? value.length : 0);
    const length = lengthOf(winnerOf(groupsOf(said, lengthOf))[0]!);
    return Array.from({ length }, (_, index) => {
      const parts = said.map((each) => below(each, shape, index));
      return this.at(index, parts) ?? null;
    });
  }

  /** Whether a row is there is voted on first. Those that have it then vote on its values. */
  private list({ shape }: List, said: Said[]): Json[] {
    const lists = said.map((each) => itemsOf(each, shape));
    const rows: Json[] = [];
    for (const having of gatherRecords(lists, shape, this.comparer)) {
      const lacking = said.filter(({ voice }) => having.every((item) => item.voice !== voice));
      if (winnerOf([having, lacking]) === having) rows.push(this.at(rows.length, having) ?? null);
    }
    return rows;
  }

  private at(segment: Segment, said: Said[]): Json | undefined {
    this.segments.push(segment);
    const value = this.on(said);
    this.segments.pop();
    return value;
  }

  /** Notes who gives the value in hand, and returns its path. */
  private agree(camp: Said[]): string {
    const path = formatPath(this.segments);
    if (path) setKey(this.confidence, path, camp.length / this.systems);
    return path;
  }
}

/** An object of nulls says that the values are not there. One with no keys says nothing. */
const saysAnything = ({ output }: Answer) =>
  isObject(output) ? Object.keys(output).length > 0 : !isBlank(output);

/** A system with no answer has no vote. Undefined if none has one. */
export function combineAnswers(
  schema: Json,
  answers: (Answer | undefined)[],
  rulebook: RulebookName,
): Answer | undefined {
  const voices = answers.flatMap((answer, at) =>
    answer && saysAnything(answer) ? { name: nameOf(at), answer } : [],
  );
  if (!voices.length) {
    const empty = answers.find(Boolean);
    return empty && { output: empty.output };
  }
  const { said, comparer } = readVoices({ schema, gold: null, rules: [] }, voices, rulebook);
  const voters = voices.map(
    ({ name, answer }) =>
      said.find(({ voice }) => voice === name) ?? {
        voice: name,
        value: answer.output,
        tree: undefined,
      },
  );
  const vote = new Vote(comparer, answers.length);
  const output = vote.on(voters) ?? null;
  return { output, citations: vote.citations, confidence: vote.confidence };
}

/** The systems work side by side, so the slowest sets the time. */
function usageOf(predictions: Prediction[]): Usage {
  const stated = (name: "costUsd" | "latencyMs" | "pages") =>
    predictions.flatMap((each) => each[name] ?? []);
  const costs = stated("costUsd");
  const isPriced = costs.length === predictions.length;
  const isEstimated = isPriced && predictions.some(({ costEstimated }) => costEstimated);
  const latencies = stated("latencyMs");
  return {
    costUsd: isPriced ? Number(sum(costs).toPrecision(15)) : null,
    ...(isEstimated && { costEstimated: true }),
    latencyMs: latencies.length ? Math.max(...latencies) : null,
    pages: stated("pages")[0] ?? null,
  };
}

/** There is one for each system, in order. Undefined if none of them attempted the document. */
export function combinePredictions(
  schema: Json,
  predictions: (Prediction | undefined)[],
  rulebook: RulebookName,
): Prediction | undefined {
  const attempts = predictions.filter((each) => each !== undefined);
  if (!attempts.length) return undefined;
  const { id, file, failure } = attempts[0]!;
  const answers = predictions.map((each) => each?.answer);
  const answer = combineAnswers(schema, answers, rulebook);
  return { id, file, ...(answer ? { answer } : { failure }), ...usageOf(attempts) };
}
