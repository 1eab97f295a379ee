import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { count } from "@/lib/display";
import type { Benchmark } from "@/lib/store/generated/client";
import type { QueueName, Tally } from "@/lib/truth/tasks/questions";
import { Segments } from "../ui/segments";
import { withQuery } from "../ui/url";

interface Props {
  viewer: Viewer;
  benchmark: Benchmark;
  current: QueueName | "values";
  tally?: Tally;
}

export function TruthTabs({ viewer, benchmark, current, tally }: Props) {
  const path = `/benchmarks/${benchmark.slug}/truth`;
  const queue = (name: QueueName, label: string, isOffered: boolean) => {
    const size = tally?.[name] ? ` (${count(tally[name])})` : "";
    const href = name === "open" ? path : withQuery(path, { show: name });
    return { label: label + size, href, chosen: name === current, isOffered };
  };
  const tabs = [
    queue("open", "Questions", true),
    queue("sample", "Random sample", benchmark.drafts),
    queue("disputed", "Reviewers disagree", !!tally?.disputed),
    queue("decided", "Decided", !!tally?.decided),
    {
      label: "All values",
      href: `${path}/values`,
      chosen: current === "values",
      isOffered: can.amend(viewer, benchmark),
    },
  ];
  return (
    <Segments label="Ground truth" choices={tabs.filter((tab) => tab.isOffered || tab.chosen)} />
  );
}
