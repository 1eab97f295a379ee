import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { childOf, entriesOf, formatPath, type Segment } from "../../json/path";
import { sameJson, type Json } from "../../json/value";
import type { Evidence, FieldRule } from "../../scoring";
import { movePath, rulesByPath, type Moves } from "../paths";

const isPlaced = ({ page }: Evidence) => typeof page === "number";

/** What a document keeps beside its gold, by path: rules with their evidence, and provenance. */
export class Notes {
  private rules: Map<string, FieldRule>;
  private provenance: Map<string, string>;

  constructor(document: BenchmarkDocument) {
    this.rules = rulesByPath(document.rules);
    this.provenance = new Map(Object.entries(document.provenance ?? {}));
  }

  verify(segments: Segment[], by: string): void {
    this.provenance.set(formatPath(segments), `verified by ${by.trim()}`);
  }

  /**
   * A corrected cell keeps its places and normalizers, but not the readings and quotes of its old
   * value. The old value is walked because a prefix would not do: `a.b` may lie below `a`, or be a
   * key beside it.
   */
  replace(
    segments: Segment[],
    before: Json | undefined,
    after: Json | undefined,
    blanked: boolean,
  ): void {
    if (sameJson(before, after)) return;
    const path = formatPath(segments);
    this.provenance.delete(path);
    this.amend(path, (evidence) =>
      blanked
        ? []
        : evidence.filter(isPlaced).map(({ page, bbox, coarse }) => ({
            page,
            ...(bbox && { bbox }),
            ...(coarse && { coarse }),
          })),
    );
    if (after === undefined) this.rules.delete(path);
    // In a list that is replaced whole, an index need not name the same record as before.
    for (const [segment, child] of entriesOf(before))
      this.replace(
        [...segments, segment],
        child,
        childOf(after, segment),
        blanked || Array.isArray(before),
      );
  }

  /** An undecided cell accepts each of its tied readings, but only until someone rules on it. */
  dropTie(segments: Segment[]): void {
    const path = formatPath(segments);
    if (this.provenance.get(path) !== "undecided") return;
    this.provenance.delete(path);
    this.amend(path, (evidence) => evidence.filter(isPlaced));
  }

  addTie(segments: Segment[], readings: Json[]): void {
    this.provenance.set(formatPath(segments), "undecided");
    for (const value of readings) this.addAlternate(segments, value);
  }

  addAlternate(segments: Segment[], value: Json): void {
    const known = (each: Evidence) => sameJson(each.value, value);
    this.amend(formatPath(segments), (evidence) =>
      evidence.some(known) ? evidence : [...evidence, { value }],
    );
  }

  setPlace(segments: Segment[], place: Evidence): void {
    const readings = ({ value }: Evidence) =>
      value === undefined || value === null ? [] : { value };
    this.amend(formatPath(segments), (evidence) => [place, ...evidence.flatMap(readings)]);
  }

  /** Evidence for the cells that have no place yet. */
  offer(rules: FieldRule[]): void {
    for (const { field_path, evidence: offered } of rules)
      this.amend(field_path, (evidence) =>
        evidence.some(isPlaced) ? evidence : [...offered, ...evidence],
      );
  }

  move(moves: Moves): void {
    const moved = <T>(byPath: Map<string, T>) => {
      const result = new Map<string, T>();
      for (const [path, note] of byPath) {
        const to = movePath(path, moves);
        if (to !== undefined) result.set(to, note);
      }
      return result;
    };
    if (!moves.size) return;
    this.rules = moved(this.rules);
    this.provenance = moved(this.provenance);
  }

  written(): Pick<BenchmarkDocument, "rules" | "provenance"> {
    return {
      rules: [...this.rules].map(([path, rule]) =>
        rule.field_path === path ? rule : { ...rule, field_path: path },
      ),
      provenance: this.provenance.size ? Object.fromEntries(this.provenance) : undefined,
    };
  }

  private amend(path: string, change: (evidence: Evidence[]) => Evidence[]): void {
    const rule = this.rules.get(path) ?? { field_path: path, evidence: [] };
    const evidence = change(rule.evidence);
    if (evidence.length || rule.normalizers?.length) this.rules.set(path, { ...rule, evidence });
    else this.rules.delete(path);
  }
}
