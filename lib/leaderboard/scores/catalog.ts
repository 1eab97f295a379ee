import { partition, POOLED_DOMAINS } from "../../accounts/hidden-answers";
import { scoredDocumentsOf, type DocumentInfo, type VersionInfo } from "../../benchmarks/versions";
import { UserError } from "../../errors";
import { axisOf, LENGTH_TAGS, tagLabel, type TagLabels } from "../../formats/tags";
import { wholeSample, type Stratum } from "../../stats/sample";
import type { Benchmark } from "../../store/generated/client";
import { readMix, type Weight } from "./mix";

const AXIS_ORDER = ["domain", "length", "challenge", "structure", "perception", "type"];

export interface Slice {
  tags: string[];
  /** Stratum after stratum, and in id order within each. */
  positions: number[];
  strata: Stratum[];
  mix: Weight[];
  /** Weights that cannot apply, because the slice has no document of their domain. */
  unmet: Weight[];
}

export interface TagInfo {
  tag: string;
  label: string;
  /** How many documents of the slice in view have it. Null where no data set is imported. */
  documents: number | null;
}

/** A version's scored documents, and the ways in which they may be sliced. */
export class Catalog {
  readonly tags: string[];

  private constructor(
    readonly benchmark: Benchmark,
    readonly documents: DocumentInfo[],
    extraTags: string[],
  ) {
    const order = (tag: string) =>
      `${AXIS_ORDER.includes(axisOf(tag)) ? AXIS_ORDER.indexOf(axisOf(tag)) : 9} ${axisOf(tag)} ${LENGTH_TAGS.indexOf(tag) + 1} ${tag}`;
    this.tags = [...new Set([...documents.flatMap(({ tags }) => tags), ...extraTags])].sort(
      (a, b) => (order(a) < order(b) ? -1 : 1),
    );
  }

  /** `extraTags` are slices for which there are only reported results. */
  static async of(
    benchmark: Benchmark,
    version: VersionInfo | null,
    extraTags: string[] = [],
  ): Promise<Catalog> {
    const documents = version ? await scoredDocumentsOf(version) : [];
    return benchmark.hidden
      ? new Catalog(benchmark, partition(documents), [])
      : new Catalog(benchmark, documents, extraTags);
  }

  label(tag: string): string {
    return tag === POOLED_DOMAINS
      ? "Other domains"
      : tagLabel(tag, this.benchmark.labels as TagLabels);
  }

  get axes(): string[] {
    return [...new Set(this.tags.map(axisOf))];
  }

  /** The values of an axis within a slice, leaving aside the slice's own choice on that axis. */
  values(axis: string, within: string[] = []): TagInfo[] {
    const others = within.filter((tag) => axisOf(tag) !== axis);
    return this.tags
      .filter((tag) => axisOf(tag) === axis)
      .map((tag) => ({
        tag,
        label: this.label(tag),
        documents: this.documents.length ? this.positions([...others, tag]).length : null,
      }));
  }

  /** A tag may be given by its value or its label: `domain:D1` or `domain:finance`. */
  find(given: string): string | undefined {
    const sought = given.toLowerCase();
    return (
      this.tags.find((each) => each === given) ??
      this.tags.find((each) =>
        [each, `${axisOf(each)}:${this.label(each)}`].some((name) => name.toLowerCase() === sought),
      )
    );
  }

  resolve(given: string): string {
    const tag = this.find(given);
    if (tag) return tag;
    const known = this.tags.filter((each) => axisOf(each) === axisOf(given));
    throw new UserError(
      "bad_request",
      `This benchmark has no slice "${given}". ${this.tags.length ? `It has ${(known.length ? known : this.tags).slice(0, 20).join(", ")}.` : ""}`,
    );
  }

  slice(given: string[], weights: string[] = []): Slice {
    const tags = [...new Set(given.map((tag) => this.resolve(tag)))].sort();
    if (this.benchmark.hidden && (tags.length > 1 || weights.length)) {
      throw new UserError(
        "bad_request",
        "This benchmark's answers are hidden, so it can be sliced only by one domain, and not weighted.",
      );
    }
    const positions = this.positions(tags);
    const weighted = readMix(weights, this)
      .filter(({ weight }) => weight > 0)
      .map(({ tag, weight }) => ({ tag, weight, positions: this.positions([...tags, tag]) }));
    const parts = weighted.filter((part) => part.positions.length);
    const unmet = weighted
      .filter((part) => !part.positions.length)
      .map(({ tag, weight }) => ({ tag, weight }));
    if (!parts.length)
      return { tags, positions, strata: wholeSample(positions.length), mix: [], unmet };
    const total = parts.reduce((sum, { weight }) => sum + weight, 0);
    return {
      tags,
      positions: parts.flatMap((part) => part.positions),
      strata: parts.map((part) => ({ size: part.positions.length, weight: part.weight / total })),
      mix: parts.map(({ tag, weight }) => ({ tag, weight })),
      unmet,
    };
  }

  /** A slice with its choice on one axis replaced. */
  narrow({ tags }: Slice, tag: string): Slice {
    return this.slice([...tags.filter((each) => axisOf(each) !== axisOf(tag)), tag]);
  }

  describe({ tags, mix, unmet }: Slice): string {
    const weigh = ({ tag, weight }: Weight) => `${this.label(tag)} × ${weight}`;
    const text = [...tags.map((tag) => this.label(tag)), ...mix.map(weigh)].join(", ");
    const note = unmet.length ? ` (no documents here for ${unmet.map(weigh).join(", ")})` : "";
    return (text || "All documents") + note;
  }

  private positions(tags: string[]): number[] {
    return this.documents
      .filter((document) => tags.every((tag) => document.tags.includes(tag)))
      .map(({ position }) => position!);
  }
}
