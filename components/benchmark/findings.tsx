import { Link } from "@/components/ui/link";
import { withQuery } from "@/components/ui/url";
import { plural } from "@/lib/display";
import type { Finding } from "@/lib/gold/lint/findings";

const MAX_SHOWN = 100;

export function Findings({
  slug,
  groups,
}: {
  slug: string;
  groups: { cause: string; documents: number; findings: Finding[] }[];
}) {
  if (!groups.length)
    return <p>No fault was found in the schemas, the ground truth or the evidence.</p>;
  return groups.map(({ cause, documents, findings }) => (
    <details key={cause} className="border-b border-rule py-1.5">
      <summary>
        <span className="inline-block font-medium first-letter:uppercase">
          {cause.replace("gold", "ground truth")}
        </span>{" "}
        <span className="text-soft">in {plural(documents, "document")}</span>
      </summary>
      <ul className="mt-1 space-y-1 pl-4 text-[13px] wrap-anywhere">
        {findings.slice(0, MAX_SHOWN).map(({ document, path, message }, at) => (
          <li key={at}>
            <Link href={withQuery(`/benchmarks/${slug}/document`, { id: document })}>
              {document}
            </Link>{" "}
            <code>{path}</code> {message}
          </li>
        ))}
        {findings.length > MAX_SHOWN && (
          <li className="text-soft">
            And {findings.length - MAX_SHOWN} more, which each document’s page lists.
          </li>
        )}
      </ul>
    </details>
  ));
}
