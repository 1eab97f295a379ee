import { LRUCache } from "lru-cache";
import { partition, POOLED_DOMAINS } from "../../accounts/hidden-answers";
import {
  inOrder,
  scoredDocumentsOf,
  type DocumentInfo,
  type VersionInfo,
} from "../../benchmarks/versions";
import { listed, plural } from "../../display";
import { UserError } from "../../errors";
import type { ReportedDocument } from "../../formats/reported/types";
import { axisName, axisOf, LENGTH_TAGS, tagLabel, type TagLabels } from "../../formats/names/tags";
import { sum, wholeSample, type Stratum } from "../../stats/sample";
import type { Benchmark } from "../../store/generated/client";
import { readMix, type Weight } from "./mix";
import { readPool, writePool, type Pool } from "./pools";

const WHOLE = "All documents";
const AXIS_ORDER = ["domain", "length", "language", "challenge", "structure", "perception", "type"];

export interface Slice {
  /** A document has all of them. One may be a pool, of which it has any member. */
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

/** A smaller slice inside another. */
export interface Part extends TagInfo {
  slice: Slice;
}

/** A sentence about fewer documents than this would be about chance. */
export const MIN_DOCUMENTS_TO_NAME = 5;

/** A slice in words, with its size where that is known. */
export function sliceText(name: string, documents: number): string {
  if (!documents) return name;
  const size = plural(documents, "document");
  return name === WHOLE ? `All ${size}` : `${name}: ${size}`;
}

/** A version's scored documents, and the ways in which they may be sliced. */
export class Catalog {
  readonly tags: string[];
  private readonly known: Set<string>;
  private readonly positionsByTags = new LRUCache<string, number[], string[]>({
    max: 200,
    memoMethod: (_key, _stale, { context: tags }) => this.search(tags),
  });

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
    this.known = new Set(this.tags);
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

  /** The documents of a published table. Their files and ground truth are not here. */
  static ofTable(benchmark: Benchmark, listed: ReportedDocument[] = [], extraTags: string[]) {
    const documents = listed.map(({ name, title, pages, records, tags }) => ({
      ...{ name, tags, title: title ?? null, pages: pages ?? null, longestList: records ?? 0 },
      ...{ hasGold: true, erased: false, schemaKeys: 0, fileKey: null, fileSize: null },
      ...{ digest: "", contentKey: "", schemaKey: "", instructionsKey: null, extension: "" },
    }));
    return new Catalog(benchmark, inOrder(documents), extraTags);
  }

  label(tag: string): string {
    if (tag === POOLED_DOMAINS) return "Other domains";
    const labelOf = (each: string) => tagLabel(each, this.benchmark.labels as TagLabels);
    const { named, isExcept } = this.poolOf(tag);
    const names = named.map(labelOf);
    return isExcept
      ? `Any ${axisName(axisOf(tag))} but ${listed(names, "or")}`
      : listed(names, "or");
  }

  /** A plain tag is a pool of one, even if it is written like another pool. */
  poolOf(tag: string): Pool {
    return this.known.has(tag) ? { named: [tag], isExcept: false } : readPool(tag);
  }

  private membersOf(tag: string): string[] {
    const { named, isExcept } = this.poolOf(tag);
    if (!isExcept) return named;
    return this.tags.filter((each) => axisOf(each) === axisOf(tag) && !named.includes(each));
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

  /** Whether it knows a tag, or every tag that a pool names. */
  has(given: string): boolean {
    return !!this.find(given) || readPool(given).named.every((each) => this.find(each));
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

  private resolvePool(given: string): string {
    const tag = this.find(given);
    if (tag || !/[|!]/.test(given)) return tag ?? this.resolve(given);
    const { named, isExcept } = readPool(given);
    return writePool({ named: [...new Set(named.map((each) => this.resolve(each)))], isExcept });
  }

  slice(given: string[], weights: string[] = []): Slice {
    const tags = [...new Set(given.map((tag) => this.resolvePool(tag)))].sort();
    const isPooled = tags.some((tag) => !this.known.has(tag));
    if (this.benchmark.hidden && (tags.length > 1 || isPooled || weights.length)) {
      throw new UserError(
        "bad_request",
        "This benchmark's answers are hidden, so it can be sliced only by one domain, and not weighted.",
      );
    }
    return this.weigh(tags, readMix(weights, this));
  }

  private weigh(tags: string[], weights: Weight[]): Slice {
    const positions = this.positions(tags);
    const weighted = weights
      .filter(({ weight }) => weight > 0)
      .map(({ tag, weight }) => ({ tag, weight, positions: this.positions([...tags, tag]) }));
    const parts = weighted.filter((part) => part.positions.length);
    const unmet = weighted
      .filter((part) => !part.positions.length)
      .map(({ tag, weight }) => ({ tag, weight }));
    if (!parts.length)
      return { tags, positions, strata: wholeSample(positions.length), mix: [], unmet };
    const total = sum(parts.map(({ weight }) => weight));
    return {
      tags,
      positions: parts.flatMap((part) => part.positions),
      strata: parts.map((part) => ({ size: part.positions.length, weight: part.weight / total })),
      mix: parts.map(({ tag, weight }) => ({ tag, weight })),
      unmet,
    };
  }

  /**
   * The parts of a slice along an axis. None reaches outside the slice: a single domain has no
   * other domains, and the weights hold within each length.
   */
  parts({ tags, mix }: Slice, axis: string): Part[] {
    const chosen = tags.filter((tag) => axisOf(tag) === axis);
    const pool = chosen.length === 1 ? this.membersOf(chosen[0]!) : [];
    if (chosen.length && pool.length < 2) return [];
    const isWeighed = axis === "domain" && mix.length > 0;
    const others = tags.filter((tag) => axisOf(tag) !== axis);
    return this.tags
      .filter((tag) => (chosen.length ? pool.includes(tag) : axisOf(tag) === axis))
      .filter((tag) => !isWeighed || mix.some((weight) => weight.tag === tag))
      .flatMap((tag) => {
        const slice = this.weigh([...others, tag].sort(), isWeighed ? [] : mix);
        const documents = this.documents.length ? slice.positions.length : null;
        const isOutside = !isWeighed && mix.length > 0 && !slice.mix.length;
        return documents === 0 || isOutside
          ? []
          : { tag, label: this.label(tag), documents, slice };
      });
  }

  /** A slice and its size, in words. */
  text(slice: Slice): string {
    return sliceText(this.describe(slice), slice.positions.length);
  }

  describe({ tags, mix, unmet }: Slice): string {
    const weigh = ({ tag, weight }: Weight) => `${this.label(tag)} × ${weight}`;
    const text = [...tags.map((tag) => this.label(tag)), ...mix.map(weigh)].join(", ");
    const note = unmet.length ? ` (no documents here for ${unmet.map(weigh).join(", ")})` : "";
    return (text || WHOLE) + note;
  }

  positions(tags: string[]): number[] {
    return this.positionsByTags.memo(JSON.stringify(tags), { context: tags });
  }

  private search(tags: string[]): number[] {
    const pools = tags.map((tag) => new Set(this.membersOf(tag)));
    return this.documents
      .filter((document) => pools.every((pool) => document.tags.some((tag) => pool.has(tag))))
      .map(({ position }) => position!);
  }
}
