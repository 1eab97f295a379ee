import { closest } from "fastest-levenshtein";
import { UserError } from "../../errors";
import { foldCase } from "../../scoring/text/fold";

const loose = (name: string) => foldCase(name.normalize("NFC")).normalize("NFC");
const stemOf = (name: string) => name.slice(name.lastIndexOf("/") + 1);

function groupBy(ids: string[], keyOf: (id: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const id of ids) groups.set(keyOf(id), [...(groups.get(keyOf(id)) ?? []), id]);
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

  constructor(ids: string[]) {
    this.exact = new Set(ids);
    this.byId = groupBy(ids, loose);
    this.byStem = groupBy(ids, (id) => loose(stemOf(id)));
  }

  find(name: string): string | undefined {
    if (name.length > 1000) return undefined;
    for (const candidate of withoutSuffixes(name.trim().replaceAll("\\", "/"))) {
      const parts = candidate.split("/");
      const endings = parts.map((_, at) => parts.slice(at).join("/"));
      const exact = endings.find((ending) => this.exact.has(ending));
      if (exact) return exact;
      const ids =
        endings.map((ending) => this.byId.get(loose(ending))).find(Boolean) ??
        this.byStem.get(loose(stemOf(candidate)));
      if (ids?.length === 1) return ids[0];
      if (ids)
        throw new UserError(
          "bad_input",
          `"${name}" is ambiguous: it fits both "${ids[0]}" and "${ids[1]}". Use the full id, with its folder.`,
        );
    }
    return undefined;
  }

  nearest(name: string): string {
    const stem = loose([...withoutSuffixes(stemOf(name.slice(-200)))].at(-1) ?? "");
    return this.byStem.get(closest(stem, [...this.byStem.keys()]))![0]!;
  }
}
