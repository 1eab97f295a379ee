import { useKept } from "@/components/changes/use-kept";
import { pathKey, type Segment } from "@/lib/json/path";

interface Changes {
  typed: Record<string, string>;
  removed: string[];
  /** How many new records each list has. */
  added: Record<string, number>;
}

/** All that has been typed into a benchmark's documents, and the change that plans just that. */
interface Kept {
  documents: Record<string, Changes & { contentKey: string }>;
  planned?: string;
}

const EMPTY: Changes = { typed: {}, removed: [], added: {} };
const NOTHING: Kept = { documents: {} };

const isInside = (removed: string[], segments: Segment[]) =>
  segments.some((_, at) => removed.includes(pathKey(segments.slice(0, at + 1))));

function correctionsOf({ documents }: Kept) {
  const all = Object.entries(documents).map(([document, { contentKey, typed, removed }]) => ({
    document,
    contentKey,
    values: Object.entries(typed)
      .map(([key, text]) => ({ segments: JSON.parse(key) as Segment[], text }))
      .filter(({ segments }) => !isInside(removed, segments)),
    removed: removed.map((key) => JSON.parse(key) as Segment[]),
  }));
  return all.filter(({ values, removed }) => values.length + removed.length > 0);
}

/** The corrections that are typed and not saved, for the document that is shown with `contentKey`. */
export function useCorrections(slug: string, document: string, contentKey: string) {
  const [kept, keep] = useKept(`values ${slug}`, NOTHING);
  const all = correctionsOf(kept);
  const own = Object.hasOwn(kept.documents, document) ? kept.documents[document] : undefined;
  const { typed, removed, added } = own?.contentKey === contentKey ? own : EMPTY;
  const change = (part: Partial<Changes>) =>
    keep({
      documents: { ...kept.documents, [document]: { contentKey, typed, removed, added, ...part } },
    });
  return {
    slug,
    document,
    kept,
    keep,
    all,
    typed,
    removed,
    added,
    change,
    size: all.reduce((sum, each) => sum + each.values.length + each.removed.length, 0),
    /** Its rows may have moved, so what was typed can no longer be shown in them. */
    isOvertaken: all.some((each) => each.document === document && each.contentKey !== contentKey),
    isRemoved: (segments: Segment[]) => isInside(removed, segments),
    toggleRemoved(segments: Segment[]) {
      const key = pathKey(segments);
      const others = removed.filter((each) => each !== key);
      change({ removed: others.length < removed.length ? others : [...removed, key] });
    },
  };
}

export type Corrections = ReturnType<typeof useCorrections>;
