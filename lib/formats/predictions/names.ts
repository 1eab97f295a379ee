import { closest } from "fastest-levenshtein";
import { UserError } from "../../errors";
import { foldCase } from "../../scoring";

const loose = (name: string) => foldCase(name.normalize("NFC")).normalize("NFC");
const stemOf = (name: string) => name.slice(name.lastIndexOf("/") + 1);

function groupBy(ids: string[], keyOf: (id: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const id of ids) {
    const key = keyOf(id);
    if (!groups.get(key)?.push(id)) groups.set(key, [id]);
  }
  return groups;
}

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

  constructor(
    ids: string[],
    /** The names of the uploaded files. */
    private readonly files: ReadonlySet<string> = new Set(),
  ) {
    this.mostParts = ids.reduce((most, id) => Math.max(most, id.split("/").length), 0);
    this.exact = new Set(ids);
    this.byId = groupBy(ids, loose);
    this.byStem = groupBy(ids, (id) => loose(stemOf(id)));
  }

  /** Every document that a name fits best. */
  matches(name: string): string[] {
    if (this.exact.has(name)) return [name];
    if (name.length > 1000) return [];
    const tidy = name.trim().replaceAll("\\", "/");
    // Only a file has suffixes: the id `report.v2` is not `report`.
    const isFile = this.files.has(name) || /\.(json|pdf)$/i.test(tidy);
    for (const candidate of isFile ? withoutSuffixes(tidy) : [tidy]) {
      for (const parts = candidate.split("/").slice(-this.mostParts); parts.length; parts.shift()) {
        const ending = parts.join("/");
        const ids = this.exact.has(ending) ? [ending] : this.byId.get(loose(ending));
        if (ids) return ids;
      }
      const ids = this.byStem.get(loose(stemOf(candidate)));
      if (ids) return ids;
    }
    return [];
  }

  find(name: string): string | undefined {
    const [id, other] = this.matches(name);
    if (other === undefined) return id;
    throw new UserError(
      "bad_input",
      `"${name}" is ambiguous: it fits both "${id}" and "${other}". Use the full id, with its folder.`,
    );
  }

  nearest(name: string): string {
    const stem = loose([...withoutSuffixes(stemOf(name.slice(-200)))].at(-1) ?? "");
    return this.byStem.get(closest(stem, [...this.byStem.keys()]))![0]!;
  }
}
