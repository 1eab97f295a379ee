import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Badge, Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { withQuery, type Changes } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { numberInLinks, type VersionInfo } from "@/lib/benchmarks/versions";
import type { Benchmark } from "@/lib/store/generated/client";

interface Props {
  viewer: Viewer;
  benchmark: Benchmark;
  version: VersionInfo | null;
  tab: "Ranking" | "Choose" | "Slices" | "Documents" | "About" | "Submit" | "Review" | "Manage";
  /** In place of the benchmark's name. */
  title?: string;
  above?: ReactNode;
  /** The part of the address that the other tabs keep. */
  view?: Changes;
  children?: ReactNode;
}

export function BenchmarkHeader({
  viewer,
  benchmark,
  version,
  tab,
  title,
  above,
  view = {},
  children,
}: Props) {
  const base = `/benchmarks/${benchmark.slug}`;
  const earlier = numberInLinks(version);
  const inView = (path: string) => withQuery(base + path, view, { version: earlier });
  const tabs = {
    Ranking: inView(""),
    Choose: inView("/choose"),
    Slices: inView("/slices"),
    Documents: version && inView("/documents"),
    About: `${base}/about`,
    Review: version && can.review(viewer, benchmark) && `${base}/review`,
    Manage: can.maintain(viewer, benchmark) && `${base}/manage`,
  };
  const heading = (
    <>
      {title ?? benchmark.name} {benchmark.hidden && <Badge>Hidden answers</Badge>}{" "}
      {benchmark.visibility === "members" && <Badge>Members only</Badge>}
    </>
  );
  const nav = (
    <nav aria-label="Benchmark" className="flex flex-wrap gap-x-4">
      {Object.entries(tabs).map(
        ([name, href]) =>
          href && (
            <Link
              key={name}
              href={href}
              aria-current={name === tab ? "page" : undefined}
              className="border-b-2 border-transparent py-1 font-medium text-soft hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
            >
              {name}
            </Link>
          ),
      )}
    </nav>
  );
  return (
    <>
      <PageHeader title={heading} above={above} actions={nav}>
        {children}
      </PageHeader>
      {earlier && (
        <Notice tone="warn">
          <p>
            This is version {earlier}, which has been replaced.{" "}
            <Link href={base}>See the current ranking.</Link>
          </p>
        </Notice>
      )}
    </>
  );
}
