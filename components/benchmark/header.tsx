import type { ReactNode } from "react";
import { OpenChanges } from "@/components/changes/open-changes";
import { StepsHeader } from "@/components/steps/header";
import { Link } from "@/components/ui/link";
import { Badge, Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { withQuery, type Changes } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import { policyOf } from "@/lib/accounts/policy";
import type { Viewer } from "@/lib/accounts/viewer";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { numberInLinks, type VersionInfo } from "@/lib/benchmarks/versions";
import type { Benchmark } from "@/lib/store/generated/client";
import type { Tab } from "./tab";
import { TabLinks } from "./tab-links";

interface Props {
  viewer: Viewer;
  benchmark: Benchmark;
  version: VersionInfo | null;
  tab: Tab;
  /** In place of the benchmark's name. */
  title?: string;
  above?: ReactNode;
  /** The part of the address that the other tabs keep. */
  view?: Changes;
  /** The id of a change that the page itself shows. */
  change?: string;
  /** The page itself shows what is being applied. */
  showsWork?: boolean;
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
  change,
  showsWork,
  children,
}: Props) {
  const base = `/benchmarks/${benchmark.slug}`;
  const earlier = numberInLinks(version);
  const inView = (path: string) => withQuery(base + path, view, { version: earlier });
  // These tabs are about the runs, which do not have the slices of their authors' table.
  const ofRuns = (path: string) =>
    view.table === "paper"
      ? withQuery(base + path, view, { table: null, tag: null, mix: null })
      : inView(path);
  // Until an official board is installed, it has only what its table gives.
  const rows = version ? undefined : publicBoard(benchmark.slug)?.reported.results;
  const hasDocuments = version || rows?.some(({ runs }) => runs);
  const hasSlices =
    !rows || rows.some(({ runs, slices }) => runs || Object.keys(slices).length > 1);
  const hasAccuracy = !rows || rows.some(({ runs, slices }) => runs || slices[""]?.valueF1);
  const isOwn = !policyOf(benchmark).isContest;
  const mayReview = version && can.review(viewer, benchmark);
  const tabs = {
    Ranking: inView(""),
    Choose: hasAccuracy && ofRuns("/choose"),
    Breakdown: hasSlices && inView("/slices"),
    Mistakes: version && can.seeDetail(viewer, benchmark) && ofRuns("/mistakes"),
    Documents: hasDocuments && inView("/documents"),
    "Ground truth": mayReview && `${base}/truth`,
    Rules: version && can.seeRules(viewer, benchmark) && withQuery(`${base}/rules`, view),
    About: withQuery(`${base}/about`, view),
    Manage: can.maintain(viewer, benchmark) && `${base}/manage`,
  };
  const heading = (
    <>
      {title ?? benchmark.name} {benchmark.hidden && <Badge>Hidden answers</Badge>}{" "}
      {benchmark.visibility === "members" && (
        <Badge title="Only its members and this site’s admins can see it.">Members only</Badge>
      )}
    </>
  );
  const nav = <TabLinks links={tabs} current={tab} className="gap-x-4" />;
  return (
    <>
      {isOwn ? (
        <StepsHeader {...{ viewer, benchmark, tab, inView }}>{children}</StepsHeader>
      ) : (
        <PageHeader title={heading} above={above} actions={nav}>
          {children}
        </PageHeader>
      )}
      <OpenChanges
        {...{ viewer, benchmark }}
        except={change}
        showsWork={showsWork || (isOwn && tab === "Ranking")}
      />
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
