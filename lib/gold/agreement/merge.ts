import { setKey, type Segment } from "../../json/path";
import type { Json, JsonObject } from "../../json/value";
import { asShape, type Dictionary, type Group, type List } from "../../scoring";
import type { Candidate, Cited } from "../dispute";
import { campsOf, candidateOf, citationsOf, groupsOf, namesOf, valueOf } from "./camps";
import type { Comparer } from "./comparer";
import { below, isEmpty, keysOf, type Said } from "./reading";
import { gatherRecords, itemsOf } from "./records";
import { judgeSilence } from "./silence";

export const MIN_AGREEING = 2;

/** A cell or record on which too few voices agree. */
export interface Open {
  segments: Segment[];
  isRecord: boolean;
  of: number;
  candidates: Candidate[];
}

/** The usual way of saying nothing here: null, an empty list or text, or leaving the key out. */
function usualBlank(said: Said[]): Json | undefined {
  const forms = said.map(({ value, tree }) => {
    const own = asShape(tree, undefined);
    if (own?.kind === "cell") return own.value;
    if (Array.isArray(value)) return [];
    return value === undefined ? undefined : null;
  });
  return groupsOf(forms, (form) => (form === undefined ? form : JSON.stringify(form)))[0]?.[0];
}

/** Makes one value of what several voices say, cell by cell. */
export class Merger {
  readonly citations: Cited[] = [];
  readonly open: Open[] = [];
  private readonly segments: Segment[] = [];
  private readonly cutShort = new Set<string>();

  constructor(
    private readonly comparer: Comparer,
    /**
     * A draft leaves what is not agreed to a reviewer. A proposal is for a reviewer, so it takes
     * the leading value.
     */
    private readonly making: "draft" | "proposal",
  ) {}

  merge(said: Said[]): Json | undefined {
    const filled = said.filter(({ tree }) => !isEmpty(tree));
    if (!filled.length) return this.blank(said);
    const [alike, ...unlike] = groupsOf(filled, ({ tree }) => asShape(tree, undefined)!.shape);
    const first = asShape(alike![0]!.tree, undefined)!;
    if (first.kind === "cell" || unlike.flat().length >= alike!.length) return this.cell(said);
    // A voice that gives this place another shape has no say on its parts.
    const rest = unlike.length
      ? said.filter((each) => alike!.includes(each) || isEmpty(each.tree))
      : said;
    return first.kind === "list" ? this.list(first, rest) : this.object(first, rest);
  }

  /** Under the unified rulebook, an object of nulls has cells that a null in its place lacks. */
  private blank(said: Said[]): Json | undefined {
    const objects = said
      .map(({ tree }) => asShape(tree, undefined))
      .filter((tree) => tree?.kind === "group");
    return 2 * objects.length > said.length ? this.object(objects[0]!, said) : usualBlank(said);
  }

  private agreed(voices: number, of: number): boolean {
    return 2 * voices > of && (voices >= MIN_AGREEING || this.making === "proposal");
  }

  private cell(said: Said[]): Json | undefined {
    const camps = campsOf(said, this.comparer);
    const [leading] = camps as [Said[]];
    if (this.making === "draft" && !this.agreed(leading.length, said.length)) {
      const candidates = camps.map(candidateOf);
      this.open.push({
        segments: [...this.segments],
        isRecord: false,
        of: said.length,
        candidates,
      });
      return null;
    }
    if (isEmpty(leading[0]!.tree)) return this.blank(leading);
    for (const cited of citationsOf(leading, [...this.segments])) this.citations.push(cited);
    return valueOf(leading[0]!);
  }

  private object(first: Group | Dictionary, said: Said[]): JsonObject {
    const keys = keysOf(first, said);
    const byKey = keys.map((key) => said.map((each) => below(each, first.shape, key)));
    const fillers = byKey.map((parts) => parts.filter(({ tree }) => !isEmpty(tree)).length);
    const excused = said.map((_, voice) => {
      // An explicit blank is a statement, which one voice that fills the key does not put in doubt.
      const expected = keys.flatMap((_, at) =>
        fillers[at]! >= (byKey[at]![voice]!.value === undefined ? 1 : MIN_AGREEING) ? at : [],
      );
      const lacks = expected.map((at) => isEmpty(byKey[at]![voice]!.tree));
      if (!lacks.includes(true)) return undefined;
      const silence = judgeSilence(lacks);
      return new Set(expected.filter((_, at) => silence.excused[at]));
    });

    const object: JsonObject = {};
    keys.forEach((key, at) => {
      const speaks = (part: Said, voice: number) =>
        !fillers[at] ||
        !isEmpty(part.tree) ||
        !(excused[voice]?.has(at) || this.cutShort.has(part.voice));
      this.segments.push(key);
      const value = this.merge(byKey[at]!.filter(speaks));
      this.segments.pop();
      if (value !== undefined) setKey(object, key, value);
    });
    return object;
  }

  private list({ shape }: List, said: Said[]): Json[] {
    const records = gatherRecords(
      said.map((each) => itemsOf(each, shape)),
      shape,
      this.comparer,
    );
    const outermost = this.segments.every((segment) => typeof segment === "string");
    const shared = records.filter((items) => items.length >= MIN_AGREEING);
    const against = new Map(records.map((items) => [items, [] as string[]]));
    const cutHere: string[] = [];
    for (const { voice } of said) {
      if (this.cutShort.has(voice)) continue;
      const lacks = (items: Said[]) => items.every((item) => item.voice !== voice);
      const { excused, cutShort } = judgeSilence(shared.map(lacks));
      // One voice that goes on is enough to doubt that the others reached the end.
      if (outermost && (cutShort || judgeSilence(records.map(lacks)).cutShort)) cutHere.push(voice);
      for (const [at, items] of shared.entries())
        if (lacks(items) && !excused[at]) against.get(items)!.push(voice);
      if (excused.includes(true)) continue;
      for (const items of records)
        if (items.length < MIN_AGREEING && lacks(items)) against.get(items)!.push(voice);
    }

    const list: Json[] = [];
    for (const items of records) {
      const lacking = against.get(items)!;
      const of = items.length + lacking.length;
      this.segments.push(list.length);
      if (this.agreed(items.length, of)) {
        list.push(this.merge(items) ?? null);
      } else if (this.making === "draft") {
        const candidates = [
          proposalOf(items, this.comparer),
          { value: null, voices: lacking, citations: [] },
        ];
        this.open.push({ segments: [...this.segments], isRecord: true, of, candidates });
      }
      this.segments.pop();
    }
    for (const voice of cutHere) this.cutShort.add(voice);
    return list;
  }
}

/** The record that some voices describe, as one candidate. */
export function proposalOf(items: Said[], comparer: Comparer): Candidate {
  const merger = new Merger(comparer, "proposal");
  return {
    value: merger.merge(items) ?? null,
    voices: namesOf(items),
    citations: merger.citations,
  };
}
