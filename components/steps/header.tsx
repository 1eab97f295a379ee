import { ArrowRight, Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { Tab } from "@/components/benchmark/tab";
import { TabLinks } from "@/components/benchmark/tab-links";
import { UnsavedFields } from "@/components/fields/unsaved-fields";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { stepsOf, type Step } from "@/lib/changes/steps";
import { listed } from "@/lib/display";
import type { Benchmark } from "@/lib/store/generated/client";
import { StepBar } from "./step-bar";
import { STEPS } from "./steps";

interface Props {
  viewer: Viewer;
  benchmark: Benchmark;
  tab: Tab;
  /** The address of another page, with the slice that is in view. */
  inView(path: string): string;
  children?: ReactNode;
}

const MAX_WATCHED = 20;
const MAX_NAMED = 5;

/** The later steps can be opened, but lead nowhere without these. */
const NEEDED: Partial<Record<Step, string>> = {
  documents: "There are no documents to read yet.",
  fields: "The systems cannot read a document until it has fields.",
};

/** The head of each page of an account's own benchmark: its five steps, and what else can help. */
export async function StepsHeader({ viewer, benchmark, tab, inView, children }: Props) {
  const base = `/benchmarks/${benchmark.slug}`;
  const { steps, sets, unread, hasScores } = await stepsOf(benchmark);
  const open = STEPS.filter(({ step }) => step !== "check" || can.review(viewer, benchmark));
  const links = Object.fromEntries(
    open.map(({ step, path }) => [step, step === "decide" ? inView(path) : base + path]),
  );
  const current = STEPS.find((each) => each.tab === tab)?.step;
  const next = open.find(({ step }) => !steps[step].isDone)!;
  const isLater = current !== undefined && !NEEDED[current];
  const missing = isLater && NEEDED[next.step] ? next : undefined;
  const others = {
    Ranking: hasScores && inView(""),
    Fields: hasScores && inView("/fields"),
    Mistakes: hasScores && inView("/mistakes"),
    About: hasScores && `${base}/about`,
    Manage: can.maintain(viewer, benchmark) && `${base}/manage`,
  };
  const actions = (
    <>
      <TabLinks
        links={others}
        current={tab}
        names={{ Fields: "Accuracy by field", About: "History" }}
        className="gap-x-3 max-sm:text-[13px] sm:mr-2 sm:gap-x-4"
      />
      {(!current || steps[current].isDone) && (
        <Link href={links[next.step]!} className="button button-primary">
          Next: {next.name} <ArrowRight aria-hidden className="size-4" />
        </Link>
      )}
    </>
  );
  const above = (
    <span className="inline-flex items-center gap-1">
      <Lock aria-hidden className="size-3" /> Private
    </span>
  );
  return (
    <>
      <PageHeader title={benchmark.name} above={above} actions={actions} />
      <StepBar {...{ steps, current, links }} />
      {current !== "fields" &&
        sets
          .slice(0, MAX_WATCHED)
          .map(({ id, schemaKey }) => (
            <UnsavedFields key={id} slug={benchmark.slug} set={id} from={schemaKey} />
          ))}
      {unread.length > 0 && (
        <Notice tone="warn">
          <p>
            No system has read {listed(unread.slice(0, MAX_NAMED))}
            {unread.length > MAX_NAMED && ", among others"}, which you added after they ran. The
            scores and the report say nothing of {unread.length > 1 ? "these fields" : "this field"}{" "}
            until you run the systems again, or bring new outputs.
          </p>
        </Notice>
      )}
      {missing && (
        <Notice tone="warn">
          <p>
            {NEEDED[missing.step]} <Link href={base + missing.path}>Go to {missing.name}.</Link>
          </p>
        </Notice>
      )}
      {children && <div className="space-y-1 text-soft wrap-anywhere">{children}</div>}
    </>
  );
}
