import { Link } from "@/components/ui/link";
import { Badge, Notice } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { numberInLinks, type VersionInfo } from "@/lib/benchmarks/versions";
import type { Benchmark } from "@/lib/store/generated/client";

export function BenchmarkBadges({ benchmark }: { benchmark: Benchmark }) {
  return (
    <>
      <Badge title="The rules by which a value is right">{benchmark.rulebook} rulebook</Badge>{" "}
      {benchmark.hidden && <Badge>hidden answers</Badge>}{" "}
      {benchmark.visibility === "members" && <Badge>members only</Badge>}
    </>
  );
}

export function NotImported({ slug }: { slug: string }) {
  return (
    <Notice>
      <p>
        Its data set has not been imported on this site, so it takes no uploads yet. An admin can
        install it from the admin page, or run{" "}
        <code className="font-semibold">
          extractbench import {publicBoard(slug)?.source ?? "FOLDER"} --slug {slug}
        </code>
      </p>
    </Notice>
  );
}

interface Props {
  viewer: Viewer;
  benchmark: Benchmark;
  version: VersionInfo | null;
  tab: "Board" | "Slices" | "Documents" | "About" | "Submit" | "Review" | "Manage";
}

export function BenchmarkHeader({ viewer, benchmark, version, tab }: Props) {
  const base = `/benchmarks/${benchmark.slug}`;
  const earlier = numberInLinks(version);
  const tabs = {
    Board: withQuery(base, { version: earlier }),
    Slices: withQuery(`${base}/slices`, { version: earlier }),
    Documents: version && withQuery(`${base}/documents`, { version: earlier }),
    About: `${base}/about`,
    Review: version && can.review(viewer, benchmark) && `${base}/review`,
    Manage: can.maintain(viewer, benchmark) && `${base}/manage`,
  };
  return (
    <header className="space-y-2">
      <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-1 border-b border-rule">
        <div className="pb-1.5">
          <h1 className="mr-2 inline">{benchmark.name}</h1>
          <BenchmarkBadges benchmark={benchmark} />
        </div>
        <nav aria-label="Benchmark" className="flex flex-wrap items-center gap-x-4">
          {Object.entries(tabs).map(
            ([name, href]) =>
              href && (
                <Link
                  key={name}
                  href={href}
                  aria-current={name === tab ? "page" : undefined}
                  className="quiet-link -mb-px border-b-2 border-transparent py-2 aria-[current]:border-accent aria-[current]:font-medium"
                >
                  {name}
                </Link>
              ),
          )}
          {version && tab !== "Submit" && (
            <Link href={`${base}/submit`} className="button button-primary my-1">
              Submit a run
            </Link>
          )}
        </nav>
      </div>
      {!version && <NotImported slug={benchmark.slug} />}
      {earlier && (
        <Notice tone="warn">
          <p>
            This is version {earlier}, which has been replaced.{" "}
            <Link href={base}>See the current board.</Link>
          </p>
        </Notice>
      )}
    </header>
  );
}
