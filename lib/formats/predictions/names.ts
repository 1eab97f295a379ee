import { closest } from "fastest-levenshtein";
import { UserError } from "../../errors";
import { foldCase } from "../../scoring/text/fold";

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

/** `a/x.pred.json`, then `a/x.pred`, then `a/x`. An id may hold dots, so the longest comes first. */
function* withoutSuffixes(name: string): Iterable<string> {
  for (let rest: string | undefined = name; rest; rest = /^(.*[^/])\.\p{L}[^./]*$/su.exec(rest)?.[1]) yield rest;
}

/** Finds documents by the full id, else by a stem that only one has, without regard to letter case or Unicode form. */
export class DocumentNames {
  private readonly exact: Set<string>;
  private readonly byId: Map<string, string[]>;
  private readonly byStem: Map<string, string[]>;
  private readonly mostParts: number;

  constructor(ids: string[]) {
    this.mostParts = ids.reduce((most, id) => Math.max(most, id.split("/").length), 0);
    this.exact = new Set(ids);
    this.byId = groupBy(ids, loose);
    this.byStem = groupBy(ids, (id) => loose(stemOf(id)));
  }

  /** Every document that a name fits best. */
  matches(name: string): string[] {
    if (name.length > 1000) return [];
    for (const candidate of withoutSuffixes(name.trim().replaceAll("\\", "/"))) {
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
