import { childOf, formatPath, type Segment } from "../../json/path";
import { isObject, type Json } from "../../json/value";
import {
  asShape,
  eachCell,
  isBlank,
  List,
  type Dictionary,
  type Group,
  type Shaped,
  type Tree,
} from "../../scoring";
import { sum } from "../../stats/sample";
import type { Candidate, Dispute, DisputeKind } from "../dispute";
import { campsOf, candidateOf, citationsOf, groupsOf, namesOf, valueOf } from "./camps";
import type { Comparer } from "./comparer";
import { proposalOf } from "./merge";
import { below, childTree, isEmpty, keysOf, type Said } from "./reading";
import { gatherRecords, itemsOf, type Item } from "./records";
import { judgeSilence, type Silence } from "./silence";
import type { Standard } from "./standards";

interface Gold {
  value: Json | undefined;
  tree: Shaped | undefined;
}

/** How many values a side gives in each field. */
function countFilled(tree: Tree | undefined): Map<string, number> {
  const counts = new Map<string, number>();
  eachCell(tree, ({ value, shape: { position } }) => {
    if (!isBlank(value)) counts.set(position.field, (counts.get(position.field) ?? 0) + 1);
  });
  return counts;
}

/**
 * The fields that the gold fills again and again and a voice never does: it did not attempt them.
 */
function unattempted(inGold: Map<string, number>, { tree }: Said): Set<string> {
  const given = countFilled(tree);
  return new Set(
    [...inGold].flatMap(([field, count]) => (count > 2 && !given.has(field) ? field : [])),
  );
}

function kindOf(gold: Json, rival: Json): DisputeKind {
  if (isBlank(gold)) return "gold lacks it";
  return rival === null ? "only gold has it" : "wrong value";
}

/**
 * Walks the gold with every voice at once. At each place it carries only the voices that have a say
 * there.
 */
export class Auditor {
  private readonly disputes: Dispute[] = [];
  private readonly segments: Segment[] = [];
  /** Voices whose list stopped early. What they leave out from there on says nothing. */
  private readonly cutShort = new Set<string>();
  private readonly unattempted = new Map<string, Set<string>>();

  constructor(
    private readonly document: string,
    private readonly comparer: Comparer,
    private readonly standard: Standard,
  ) {}

  audit(gold: Gold, said: Said[]): Dispute[] {
    const inGold = countFilled(this.standard.excusesSilence ? gold.tree : undefined);
    for (const each of said) this.unattempted.set(each.voice, unattempted(inGold, each));
    this.visit(gold, said);
    return this.disputes;
  }

  private visit(gold: Gold, said: Said[]): void {
    if (said.length < this.standard.leastAgreeing) return;
    const filled = said.filter(({ tree }) => !isEmpty(tree));
    const usual = () =>
      groupsOf(filled, ({ tree }) => asShape(tree, undefined)!.shape)[0]?.[0]!.tree;
    const model = gold.tree ?? asShape(usual(), undefined);
    if (!model) return;
    const fits =
      isBlank(gold.value) ||
      (model.kind === "list" ? Array.isArray(gold.value) : isObject(gold.value));
    const unlike = filled.filter(({ tree }) => asShape(tree, model.shape)!.shape !== model.shape);
    if (model.kind === "cell" || !fits || 2 * unlike.length > said.length)
      return this.whole(gold, said);

    const alike = unlike.length ? said.filter((each) => !unlike.includes(each)) : said;
    if (model.kind === "list")
      this.list(gold.value, gold.tree ? model : new List(model.shape, []), alike);
    else this.object(gold, model, alike);
  }

  /** A cell, or a larger value that the gold and the voices give in different shapes. */
  private whole(gold: Gold, said: Said[]): void {
    const value = valueOf(gold);
    const readable = gold.tree?.kind === "cell" || !isEmpty(gold.tree);
    const backs = ({ tree }: Said) =>
      (readable && this.comparer.accepts(gold.tree!, tree)) || (isBlank(value) && isEmpty(tree));
    const others = said.filter((each) => !backs(each));
    if (others.length < this.standard.leastAgreeing) return;
    const backing = said.filter((each) => !others.includes(each));
    const field = gold.tree?.kind === "cell" ? gold.tree.shape.position.field : undefined;
    const speaking = others.filter(
      ({ voice, tree }) =>
        !(field !== undefined && isEmpty(tree) && this.unattempted.get(voice)!.has(field)),
    );
    const camps = campsOf(speaking, this.comparer);
    const isFilledByAll = this.standard.doubtsBlanks && isBlank(value) && !backing.length;
    const agreeing = isFilledByAll ? speaking.length : (camps[0]?.length ?? 0);
    if (!this.standard.disputes(agreeing, backing.length, backing.length + speaking.length)) return;
    const rivals = camps.map(candidateOf);
    const kind = kindOf(value, rivals[0]!.value);
    const own = {
      value: isBlank(value) ? null : value,
      voices: namesOf(backing),
      citations: citationsOf(backing),
    };
    this.report(kind, this.segments, own, rivals);
  }

  private object(gold: Gold, model: Group | Dictionary, said: Said[]): void {
    const keys = keysOf(model, said);
    const golds = keys.map((key) => ({
      value: childOf(gold.value, key),
      tree: asShape(childTree(gold.tree, key), undefined),
    }));
    const filled = keys.map((_, at) => at).filter((at) => !isEmpty(golds[at]!.tree));
    const parts = said.map((each) => keys.map((key) => below(each, model.shape, key)));
    const excused = parts.map((own) => {
      const lacks = filled.map((at) => isEmpty(own[at]!.tree));
      if (!lacks.includes(true)) return undefined;
      const silence = this.judgeSilence(lacks);
      return new Set(filled.filter((_, at) => silence.excused[at]));
    });
    keys.forEach((key, at) => {
      const speaks = (part: Said, voice: number) =>
        !(excused[voice]?.has(at) || (this.cutShort.has(part.voice) && isEmpty(part.tree)));
      this.descend(key, golds[at]!, parts.map((own) => own[at]!).filter(speaks));
    });
  }

  private list(value: Json | undefined, list: List, said: Said[]): void {
    const rows = list.items.map((_, index) => index).filter((index) => !isEmpty(list.items[index]));
    const aligned = said.map((each) => this.align(list, each));
    const byAll = rows.filter((index) => aligned.every(({ paired }) => !paired[index])).length;
    const voices = aligned.map((each) => {
      const lacks = rows.map((index) => !each.paired[index]);
      const { excused, cutShort } = this.cutShort.has(each.voice)
        ? { excused: lacks, cutShort: true }
        : this.judgeSilence(lacks, byAll);
      return { ...each, cutShort, skipped: new Set(rows.filter((_, at) => excused[at])) };
    });
    rows.forEach((index) => {
      const gold = { value: childOf(value, index), tree: asShape(list.items[index], undefined) };
      const having = voices.flatMap(({ paired }) => paired[index] ?? []);
      const lacking = voices.filter(({ paired, skipped }) => !paired[index] && !skipped.has(index));
      const isExtra = this.standard.disputes(
        lacking.length,
        having.length,
        lacking.length + having.length,
      );
      // A lone text and its being there have one path, so they must be one question.
      const { tree } = gold;
      const isMisspelt =
        tree?.kind === "cell" && having.some((item) => !this.comparer.accepts(tree, item.tree));
      if (isExtra && isMisspelt && this.standard.entersDisputed) {
        const silent = lacking.map(({ voice }) => ({ voice, value: undefined, tree: undefined }));
        return this.descend(index, gold, [...having, ...silent]);
      }
      if (!isExtra || this.standard.entersDisputed) this.descend(index, gold, having);
      if (!isExtra) return;
      const own = { value: valueOf(gold), voices: namesOf(having), citations: [] };
      const rival = { value: null, voices: lacking.map(({ voice }) => voice), citations: [] };
      this.report("extra record", [...this.segments, index], own, [rival]);
    });

    const unpaired = voices.map((each) => each.unpaired);
    for (const items of gatherRecords(unpaired, list.shape, this.comparer)) {
      const index = groupsOf(items, ({ before }) => before)[0]![0]!.before;
      // A voice that skipped a record on either side of this one may have skipped it too.
      const lacking = voices
        .filter(
          ({ voice, skipped }) =>
            !skipped.has(index - 1) && !skipped.has(index) && !this.cutShort.has(voice),
        )
        .map(({ voice }) => voice)
        .filter((voice) => items.every((item) => item.voice !== voice));
      if (!this.standard.disputes(items.length, lacking.length, items.length + lacking.length))
        continue;
      const own = { value: null, voices: lacking, citations: [] };
      this.report("missing record", [...this.segments, index], own, [
        proposalOf(items, this.comparer),
      ]);
    }
    if (this.segments.every((segment) => typeof segment === "string"))
      for (const { voice, cutShort } of voices) if (cutShort) this.cutShort.add(voice);
  }

  /**
   * One voice's items: by the gold's index those that the gold has, and the others with the index
   * they would take.
   */
  private align(list: List, said: Said) {
    const own = asShape(said.tree, list.shape);
    const partners = own?.kind === "list" ? this.comparer.sameRecords(list, own) : [];
    const goldIndex = new Map(partners.map((partner, index) => [partner, index]));
    const paired = new Array<Item | undefined>(list.items.length);
    const unpaired: (Item & { before: number })[] = [];
    let before = 0;
    for (const item of itemsOf(said, list.shape)) {
      const index = goldIndex.get(item.index);
      if (index === undefined) {
        unpaired.push({ ...item, before });
      } else {
        paired[index] = item;
        before = index + 1;
      }
    }
    return { voice: said.voice, paired, unpaired };
  }

  private judgeSilence(lacks: boolean[], byAll?: number): Silence {
    if (this.standard.excusesSilence) return judgeSilence(lacks, byAll);
    return { excused: lacks.map(() => false), cutShort: false };
  }

  private descend(segment: Segment, gold: Gold, said: Said[]): void {
    this.segments.push(segment);
    this.visit(gold, said);
    this.segments.pop();
  }

  private report(
    kind: DisputeKind,
    segments: Segment[],
    gold: Candidate,
    rivals: Candidate[],
  ): void {
    const { value: agreed, voices } = rivals[0]!;
    const candidates = [...rivals, gold].sort((a, b) => b.voices.length - a.voices.length);
    this.disputes.push({
      document: this.document,
      path: formatPath(segments),
      segments: [...segments],
      kind,
      gold: gold.value,
      agreed,
      voices,
      of: sum(candidates.map((each) => each.voices.length)),
      strength: voices.length - gold.voices.length,
      candidates,
    });
  }
}
