// Six runs of a long document have millions of cells. As objects they take gigabytes, so they are
// kept in columns, and a cell becomes an object again only when it is shown.
import type { Segment } from "../../json/path";
import type { Json } from "../../json/value";
import { VERDICTS, type CellSide, type ExplainedCell, type Verdict } from "../../scoring";

/** Whole numbers, at four bytes each. */
export class Integers {
  length = 0;
  private items = new Int32Array(64);

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(Math.ceil(1.5 * this.length));
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  at(index: number): number {
    return this.items[index]!;
  }
}

/** The cells of a record share all of their paths but the last step. */
class Paths {
  private readonly parents: Segment[][] = [];
  private readonly steps: Segment[] = [];
  private readonly numberOfStep = new Map<Segment, number>();
  private readonly parentOf = new Integers();
  private readonly stepOf = new Integers();

  push(path: Segment[]): void {
    const last = this.parents.at(-1);
    const isSibling =
      last?.length === path.length - 1 && last.every((step, at) => step === path[at]);
    if (!isSibling) this.parents.push(path.slice(0, -1));
    this.parentOf.push(this.parents.length - 1);
    const step = path.at(-1);
    if (step !== undefined && !this.numberOfStep.has(step))
      this.numberOfStep.set(step, this.steps.push(step) - 1);
    this.stepOf.push(step === undefined ? -1 : this.numberOfStep.get(step)!);
  }

  at(index: number): Segment[] {
    const step = this.steps[this.stepOf.at(index)];
    return step === undefined ? [] : [...this.parents[this.parentOf.at(index)]!, step];
  }
}

type Extras = Pick<ExplainedCell, "field" | "metrics" | "alternates">;

/** Places in the ground truth, with what is expected there. All runs share those that it has. */
export class Anchors {
  readonly paths = new Paths();
  readonly values: (Json | undefined)[] = [];
  readonly places: CellSide["places"][] = [];
  readonly extras: Extras[] = [];
  private readonly usual = new Map<string, Extras>();

  push({ anchor, gold, field, metrics, alternates }: ExplainedCell): void {
    this.paths.push(anchor);
    this.values.push(gold?.value);
    if (gold?.places.length) this.places[this.values.length - 1] = gold.places;
    const usual = this.usual.get(field);
    const isUsual = usual?.metrics === metrics && !usual.alternates.length && !alternates.length;
    const extras = isUsual ? usual : { field, metrics, alternates };
    this.usual.set(field, extras);
    this.extras.push(extras);
  }
}

/** One run's cells, in order. */
export class PackedCells {
  readonly counts = { correct: 0, wrong: 0, omitted: 0, hallucinated: 0 };
  private readonly invented = new Anchors();
  /** An index into the ground truth's anchors, or the complement of one into the invented. */
  private readonly anchorOf = new Integers();
  /** The verdict, and above it the unpaired depth. */
  private readonly states = new Integers();
  private readonly paths = new Paths();
  /** Only those that are not the expected value itself. */
  private readonly values = new Map<number, Json>();
  private readonly places: CellSide["places"][] = [];
  private readonly scores: number[] = [];
  private expectedSoFar = 0;

  constructor(private readonly expected: Anchors) {}

  get length(): number {
    return this.states.length;
  }

  push(cell: ExplainedCell): void {
    const { verdict, gold, predicted, unpairedDepth } = cell;
    if (!gold) this.invented.push(cell);
    else if (this.expectedSoFar === this.expected.values.length) this.expected.push(cell);
    this.anchorOf.push(gold ? this.expectedSoFar++ : ~(this.invented.values.length - 1));
    this.paths.push(predicted?.path ?? cell.anchor);
    if (predicted && predicted.value !== gold?.value) this.values.set(this.length, predicted.value);
    if (predicted?.places.length) this.places[this.length] = predicted.places;
    if (predicted?.confidence !== undefined) this.scores[this.length] = predicted.confidence;
    this.states.push(VERDICTS.indexOf(verdict) + VERDICTS.length * unpairedDepth);
    this.counts[verdict]++;
  }

  verdictAt(index: number): Verdict {
    return VERDICTS[this.states.at(index) % VERDICTS.length]!;
  }

  unpairedDepthAt(index: number): number {
    return Math.floor(this.states.at(index) / VERDICTS.length);
  }

  /** The expected value's path, or for a hallucinated cell the run's own. */
  pathAt(index: number): Segment[] {
    const anchor = this.anchorOf.at(index);
    return anchor < 0 ? this.paths.at(index) : this.expected.paths.at(anchor);
  }

  /** The expected value, and the given one where that is another. */
  valuesAt(index: number): (Json | undefined)[] {
    return [this.expected.values[this.anchorOf.at(index)], this.values.get(index)];
  }

  isOnPage(index: number, page: number): boolean {
    const sides = [this.places[index], this.expected.places[this.anchorOf.at(index)]];
    return sides.some((places) => places?.some((place) => place.page === page));
  }

  at(index: number): ExplainedCell {
    const verdict = this.verdictAt(index);
    const isInvented = verdict === "hallucinated";
    const anchors = isInvented ? this.invented : this.expected;
    const at = isInvented ? ~this.anchorOf.at(index) : this.anchorOf.at(index);
    const anchor = anchors.paths.at(at);
    const expected = anchors.values[at] as Json;
    const given = this.values.has(index) ? (this.values.get(index) as Json) : expected;
    return {
      ...anchors.extras[at]!,
      verdict,
      anchor,
      unpairedDepth: this.unpairedDepthAt(index),
      gold: isInvented
        ? undefined
        : { path: anchor, value: expected, places: anchors.places[at] ?? [] },
      predicted:
        verdict === "omitted"
          ? undefined
          : {
              path: this.paths.at(index),
              value: given,
              places: this.places[index] ?? [],
              confidence: this.scores[index],
            },
    };
  }
}
