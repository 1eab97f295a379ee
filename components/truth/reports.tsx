import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import type { Viewer } from "@/lib/accounts/viewer";
import { day } from "@/lib/display";
import { listReports } from "@/lib/truth/report";

interface Props {
  viewer: Viewer;
  /** Only those about this document. */
  about?: { slug: string; document: string };
}

/** The faults that a viewer has reported, and what came of each. */
export async function YourReports({ viewer, about }: Props) {
  const reports = await listReports(viewer, about);
  if (!reports.length) return null;
  return (
    <Section title="Faults that you reported">
      <ul className="divide-y divide-rule wrap-anywhere">
        {reports.map(
          ({ id, slug, benchmark, document, path, note, createdAt, outcome, reasons }) => (
            <li key={id} className="space-y-0.5 py-2 first:pt-0 last:pb-0">
              <p>
                <code>{path}</code>
                {!about && (
                  <>
                    {" in "}
                    <Link href={withQuery(`/benchmarks/${slug}/document`, { id: document })}>
                      {document}
                    </Link>
                    , {benchmark}
                  </>
                )}
              </p>
              <p className="aside">
                {day(createdAt)}: “{note}”
              </p>
              <p className={outcome ? "font-medium" : "text-soft"}>
                {outcome ?? "It is with the reviewers."}
              </p>
              {reasons.map((reason) => (
                <p key={reason}>The reviewer’s reason: “{reason}”</p>
              ))}
            </li>
          ),
        )}
      </ul>
    </Section>
  );
}
