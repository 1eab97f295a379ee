import { Link } from "@/components/ui/link";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { count } from "@/lib/display";
import type { Benchmark } from "@/lib/store/generated/client";
import type { QueueName, Tally } from "@/lib/truth/tasks/questions";

interface Props {
  viewer: Viewer;
  benchmark: Benchmark;
  current: QueueName | "values";
  tally?: Tally;
}

export function TruthTabs({ viewer, benchmark, current, tally }: Props) {
  const tabs = [
    { name: "open", label: "Questions", path: "", isOffered: true },
    { name: "sample", label: "Random sample", path: "?show=sample", isOffered: benchmark.drafts },
    {
      name: "disputed",
      label: "Reviewers disagree",
      path: "?show=disputed",
      isOffered: !!tally?.disputed,
    },
    { name: "decided", label: "Decided", path: "?show=decided", isOffered: !!tally?.decided },
    {
      name: "values",
      label: "All values",
      path: "/values",
      isOffered: can.amend(viewer, benchmark),
    },
  ] as const;
  return (
    <nav aria-label="Ground truth" className="segments">
      {tabs
        .filter(({ name, isOffered }) => isOffered || name === current)
        .map(({ name, label, path }) => (
          <Link
            key={name}
            href={`/benchmarks/${benchmark.slug}/truth${path}`}
            aria-current={name === current}
            className="chip"
          >
            {label}
            {name !== "values" && !!tally?.[name] && ` (${count(tally[name])})`}
          </Link>
        ))}
    </nav>
  );
}
