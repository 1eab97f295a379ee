import { distance } from "fastest-levenshtein";
import { digestOf } from "../../digest";
import { UserError } from "../../errors";
import { foldCase } from "../../scoring";
import { extensionOf, isKnownExtension, withoutExtension } from "../disk/file-kinds";
import { groupBy } from "../../group-by";
import { lastStep, parentOf } from "../disk/paths";
import { fitByAffixes, type Affixes } from "./affixes";

/** Wider than a benchmark's own rule, under which Maße and Masse must stay two documents. */
const caseless = (name: string) => foldCase(name.normalize("NFC")).normalize("NFC");

/** The share of the longer text that must be edited. */
const unlikeness = (a: string, b: string) => distance(a, b) / Math.max(a.length, b.length, 1);

/** An id that batch APIs accept: Anthropic's take at most 64 letters, digits, `_` and `-`. */
export function batchIdOf(id: string): string {
  if (/^[\w-]{1,64}$/.test(id)) return id;
  const hash = digestOf([id]).slice(0, 10);
  return `${id.replace(/[^\w-]+/g, "_").slice(-53)}-${hash}`;
}

export const withoutZeros = (stem: string) => stem.replace(/^0+(?=\d+$)/, "");

/**
 * `a/x.pred.json`, then `a/x.pred`, then `a/x`. An id may hold dots, so the longest comes first,
 * and `v1.2.json` is not taken for `v1`.
 */
function* withoutSuffixes(name: string): Iterable<string> {
  yield name;
  const start = name.lastIndexOf("/") + 1;
  for (let dot = name.lastIndexOf("."); dot > start; dot = name.lastIndexOf(".", dot - 1))
    if (/^\d*\p{L}/u.test(name.slice(dot + 1))) yield name.slice(0, dot);
}

/**
 * Finds documents by the full id, else by a stem that only one has, without regard to letter case
 * or Unicode form.
 */
export class DocumentNames {
  private readonly exact: Set<string>;
  private readonly byId: Map<string, string[]>;
  private readonly byStem: Map<string, string[]>;
  private readonly mostParts: number;
  private byNumber?: Map<string, string[]>;
  private readonly aliases = new Map<string, string>();
  private byBatchId?: Map<string, string[]>;

  constructor(
    ids: string[],
    /** The names of the uploaded files. */
    private readonly files: ReadonlySet<string> = new Set(),
  ) {
    this.mostParts = ids.reduce((most, id) => Math.max(most, id.split("/").length), 0);
    this.exact = new Set(ids);
    this.byId = groupBy(ids, caseless);
    this.byStem = groupBy(ids, (id) => caseless(lastStep(id)));
  }

  /** Every document that a name fits best. */
  matches(name: string): string[] {
    if (this.exact.has(name)) return [name];
    if (name.length > 1000) return [];
    const tidy = name.trim().replaceAll("\\", "/");
    // Only a file has suffixes: the id `report.v2` is not `report`.
    for (const candidate of this.isFile(name) ? withoutSuffixes(tidy) : [tidy]) {
      for (const parts = candidate.split("/").slice(-this.mostParts); parts.length; parts.shift()) {
        const ending = parts.join("/");
        const ids = this.exact.has(ending) ? [ending] : this.byId.get(caseless(ending));
        if (ids) return ids;
      }
      const stem = lastStep(candidate);
      const ids = this.withStem(caseless(stem)) ?? this.withBatchId(stem) ?? this.withNumber(stem);
      if (ids) return ids;
    }
    return [];
  }

  /**
   * From now on, fits these names by dropping a start or an ending that they share. Returns what is
   * dropped, or nothing if that does not make them fit.
   */
  dropAffixes(names: string[]): Affixes[] | undefined {
    const stems = names.map((name) => {
      const stem = lastStep(name.trim().replaceAll("\\", "/"));
      return this.isFile(name) ? withoutExtension(stem) : stem;
    });
    const fit = fitByAffixes(stems, [...new Set([...this.exact].map(lastStep))]);
    for (const [name, id] of fit?.ids ?? []) this.aliases.set(caseless(name), caseless(id));
    return fit?.dropped;
  }

  private isFile(name: string): boolean {
    return this.files.has(name) || isKnownExtension(extensionOf(name.trim()));
  }

  private withStem(stem: string): string[] | undefined {
    return this.byStem.get(this.aliases.get(stem) ?? stem);
  }

  /** A spreadsheet turns 0017 into 17. */
  private withNumber(stem: string): string[] | undefined {
    if (!/^[1-9]\d*$|^0$/.test(stem)) return undefined;
    this.byNumber ??= groupBy([...this.exact], (id) => withoutZeros(lastStep(id)));
    const ids = this.byNumber.get(stem);
    return ids?.length === 1 ? ids : undefined;
  }

  private withBatchId(name: string): string[] | undefined {
    if (!/-[\da-f]{10}$/.test(name)) return undefined;
    this.byBatchId ??= groupBy([...this.exact], batchIdOf);
    return this.byBatchId.get(name);
  }

  /** The document that the nearest of a file's folders is named after. */
  folderOwner(file: string): string | undefined {
    for (let folder = parentOf(file.slice(-1000)); folder; folder = parentOf(folder)) {
      const [id, other] = this.matches(folder);
      if (id !== undefined && other === undefined) return id;
    }
    return undefined;
  }

  find(name: string): string | undefined {
    const [id, other] = this.matches(name);
    if (other === undefined) return id;
    throw new UserError(
      "bad_input",
      `"${name}" is ambiguous: it fits both "${id}" and "${other}". Use the full id, with its folder.`,
    );
  }

  /** The id that is most like the name, with or without its suffixes, or like a file's folder. */
  nearest(name: string): string {
    const whole = caseless(name.slice(-200).replaceAll("\\", "/"));
    const forms = this.isFile(name) ? [...withoutSuffixes(whole)].slice(-3) : [whole];
    if (this.files.has(name) && parentOf(whole)) forms.push(parentOf(whole));
    const spellings = forms.map((form) => ({ stem: lastStep(form), parts: form.split("/") }));

    let best = { id: "", byEither: Infinity, byId: Infinity };
    for (const [key, [id]] of this.byId) {
      const depth = key.split("/").length;
      for (const { stem, parts } of spellings) {
        const byId = unlikeness(parts.slice(-depth).join("/"), key);
        const byEither = depth > 1 ? Math.min(byId, unlikeness(stem, lastStep(key))) : byId;
        if (byEither < best.byEither || (byEither === best.byEither && byId < best.byId))
          best = { id: id!, byEither, byId };
      }
    }
    return best.id;
  }
}
