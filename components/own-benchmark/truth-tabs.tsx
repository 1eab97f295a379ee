import { Link } from "@/components/ui/link";

const TABS = { Disagreements: "", "Random sample": "?show=sample", "All values": "/values" };

export function TruthTabs({
  slug,
  current,
  hasSample,
}: {
  slug: string;
  current: keyof typeof TABS;
  hasSample: boolean;
}) {
  return (
    <nav aria-label="Ground truth" className="segments">
      {Object.entries(TABS)
        .filter(([name]) => hasSample || name !== "Random sample")
        .map(([name, path]) => (
          <Link
            key={name}
            href={`/benchmarks/${slug}/truth${path}`}
            aria-current={name === current}
            className="chip"
          >
            {name}
          </Link>
        ))}
    </nav>
  );
}
