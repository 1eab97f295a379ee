"use client";

import { useKept } from "@/components/changes/use-kept";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/url";
import { NOTHING, tableKey, typedIn, type Kept } from "./editor";

/** On the other steps, so that nobody pays for a run with fields that they believe they changed. */
export function UnsavedFields({ slug, set, from }: { slug: string; set: string; from: string }) {
  const [kept] = useKept<Kept<unknown>>(tableKey(slug, set), NOTHING);
  if (!typedIn(kept, from)) return null;
  return (
    <div className="print:hidden">
      <Notice tone="warn">
        <p>
          Your changes to the fields are not saved, so they do not count yet.{" "}
          <Link href={withQuery(`/benchmarks/${slug}/rules`, { set })}>Save or undo them.</Link>
        </p>
      </Notice>
    </div>
  );
}
