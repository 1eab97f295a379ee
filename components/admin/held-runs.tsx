import { Moderation } from "@/components/submission/controls";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import type { adminOverview } from "@/lib/accounts/administer";
import { Row, Rows } from "../ui/rows";

export function HeldRuns({ runs }: { runs: Awaited<ReturnType<typeof adminOverview>>["held"] }) {
  const when = "Near-perfect and copied runs wait here when their owners publish them.";
  return (
    <Section id="held" title="Held runs" note={runs.length ? when : `None is waiting. ${when}`}>
      {runs.length > 0 && (
        <Rows label="Held and hidden runs">
          {runs.map((run) => {
            const isHeld = run.visibility === "held";
            const from = run.owner?.team?.name ?? run.owner?.email ?? run.source;
            return (
              <Row
                key={run.id}
                title={
                  <>
                    <Link href={`/submissions/${run.id}`}>{run.system}</Link>{" "}
                    <Badge tone={isHeld ? "warn" : "plain"}>{isHeld ? "Waiting" : "Hidden"}</Badge>
                  </>
                }
                detail={`On ${run.benchmark.name}${from ? `, from ${from}` : ""}. ${isHeld ? run.publishNote : "An admin has hidden it."}`}
                actions={<Moderation submission={run} />}
              />
            );
          })}
        </Rows>
      )}
    </Section>
  );
}
