import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import type { aboutBenchmark } from "@/lib/benchmarks/about";
import { day, plural } from "@/lib/display";
import { ChangeList } from "./change-list";

const STATUS_WORDS = {
  live: "Current",
  pending: "Being scored",
  retired: "Replaced",
  skipped: "Never used",
};

export function Versions({
  slug,
  versions,
  seesGold,
}: {
  slug: string;
  versions: Awaited<ReturnType<typeof aboutBenchmark>>["versions"];
  seesGold: boolean;
}) {
  return (
    <ol className="space-y-3">
      {versions.map(
        ({ id, number, status, note, createdAt, signature, documents, waiting, changes }) => (
          <li
            key={id}
            className="space-y-1 border-b border-rule pb-3 last:border-0 last:pb-0 wrap-anywhere"
          >
            <p>
              <b>Version {number}</b>{" "}
              <Badge tone={status === "live" ? "good" : "plain"}>{STATUS_WORDS[status]}</Badge>{" "}
              {day(createdAt)}, {plural(documents, "document")}. {seesGold && `${note}.`}
            </p>
            <details className="aside">
              <summary className="py-1">Details</summary>Signature: <code>{signature}</code>
            </details>
            {status === "pending" && waiting > 0 && (
              <LiveProgress
                step={`The board switches when ${plural(waiting, "submission has", "submissions have")} been scored again`}
              />
            )}
            {["live", "retired"].includes(status) && (
              <p className="space-x-3">
                <Link href={`/benchmarks/${slug}?version=${number}`}>Its ranking</Link>
                {seesGold && (
                  <a href={`/api/v1/benchmarks/${slug}/files/sidecars.zip?version=${number}`}>
                    Download its benchmark files
                  </a>
                )}
              </p>
            )}
            {changes.length > 0 && (
              <ChangeList changes={changes} open={status !== "retired" && changes.length <= 10} />
            )}
          </li>
        ),
      )}
    </ol>
  );
}
