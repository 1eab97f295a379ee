import { seededRandom } from "../random";
import { wholeSample, type Range, type Stratum } from "./sample";

export const RESAMPLES = 2000;

/** The middle 95% of one figure for each resample. */
export function middleOf(figures: Float64Array): Range {
  const sorted = figures.toSorted();
  const tail = RESAMPLES * 0.025;
  return [sorted[tail - 1]!, sorted[RESAMPLES - tail]!];
}

/** Resamples of documents, drawn once and applied to every system, with a fixed seed. */
export class Bootstrap {
  private draws: Uint32Array | undefined;

  constructor(private readonly strata: Stratum[]) {}

  static of(size: number): Bootstrap {
    return new Bootstrap(wholeSample(size));
  }

  /** The 95% percentile interval of the mean. One document gives none. */
  interval(values: number[]): Range | null {
    return values.length < 2 ? null : middleOf(this.means(values));
  }

  /** The same for one sum over another. Every whole is above zero. */
  ratioInterval(parts: number[], wholes: number[]): Range | null {
    if (parts.length < 2) return null;
    const below = this.means(wholes);
    return middleOf(this.means(parts).map((mean, resample) => mean / below[resample]!));
  }

  /** The mean of each resample. */
  means(scores: number[]): Float64Array {
    const values = Float64Array.from(scores);
    const draws = (this.draws ??= this.draw(values.length));
    const means = new Float64Array(RESAMPLES);
    for (let resample = 0, at = 0; resample < RESAMPLES; resample++) {
      for (const { size, weight } of this.strata) {
        let total = 0;
        for (const end = at + size; at < end; at++) total += values[draws[at]!]!;
        means[resample]! += (weight * total) / size;
      }
    }
    return means;
  }

  private draw(documents: number): Uint32Array {
    const random = seededRandom("bootstrap");
    const draws = new Uint32Array(RESAMPLES * documents);
    for (let at = 0; at < draws.length;) {
      let start = 0;
      for (const { size } of this.strata) {
        for (const end = at + size; at < end; at++) draws[at] = start + Math.floor(random() * size);
        start += size;
      }
    }
    return draws;
  }
}
