import { withoutFlags } from "@/components/reading/without-flags";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import type { Viewer } from "@/lib/accounts/viewer";
import { openChanges, type ListedChange } from "@/lib/changes/read";
import type { Benchmark } from "@/lib/store/generated/client";
import { ActionForm } from "../ui/action-form";
import { discard } from "./actions";

/** A line about a change that is not in view. `named` adds its benchmark's address. */
export function ChangeNotice({ change, named }: { change: ListedChange; named?: boolean }) {
  const { id, slug, status, error, progress, replanned } = change;
  const title = named ? `${change.title} at ${slug}` : change.title;
  const href = `/changes/${id}`;
  if (status === "applied")
    return (
      <Notice tone="good">
        <p>
          {change.title} at <Link href={`/benchmarks/${slug}`}>{slug}</Link>: done.
        </p>
      </Notice>
    );
  if (progress)
    return (
      <Notice>
        <LiveProgress {...progress} step={`${title}. ${progress.step}`} />
        {status === "planning" && (
          <ActionForm small action={discard} fields={{ id }} submit="Cancel" />
        )}
      </Notice>
    );
  if (status === "failed")
    return (
      <Notice tone="bad">
        <p>
          <Link href={href}>{title}</Link> failed, and nothing was changed. {withoutFlags(error)}
        </p>
        <ActionForm small action={discard} fields={{ id }} submit="Dismiss" />
      </Notice>
    );
  return (
    <Notice tone="warn">
      <p>
        {title}:{" "}
        {replanned
          ? "the benchmark changed first, so this is not applied yet."
          : "not applied yet."}{" "}
        <Link href={href}>See the plan</Link>
      </p>
    </Notice>
  );
}

interface Props {
  viewer: Viewer;
  benchmark: Benchmark;
  /** The change that the page itself shows. */
  except?: string;
  /** The page itself shows what is being applied. */
  showsWork?: boolean;
}

/** On each of a benchmark's pages, so that no change waits or fails unseen. */
export async function OpenChanges({ viewer, benchmark, except, showsWork }: Props) {
  const isShown = ({ id, status, automatic }: ListedChange) =>
    id === except || (showsWork && (status === "applying" || (status === "planning" && automatic)));
  const changes = (await openChanges(viewer, benchmark)).filter((change) => !isShown(change));
  return changes.map((change) => <ChangeNotice key={change.id} change={change} />);
}
