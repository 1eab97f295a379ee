import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import type { ImportPayload } from "@/lib/benchmarks/import-job";
import type { Job } from "@/lib/store/generated/client";
import { replaceBenchmark } from "./actions";
import { ImportForms, type BoardChoice } from "./import-forms";
import { withoutFlags } from "./rows";

function ImportStatus({ job: { id, status, step, done, total, error, payload } }: { job: Job }) {
  const { slug, asksAbout } = payload as ImportPayload;
  if (status === "failed" && asksAbout)
    return (
      <Notice tone="warn">
        <p>Nothing has been changed yet. {withoutFlags(error)}</p>
        <ActionForm
          small
          action={replaceBenchmark}
          fields={{ id }}
          submit={`Replace ${slug}`}
          confirm={`Replace ${slug} as described?`}
        />
      </Notice>
    );
  if (status === "failed")
    return (
      <Notice tone="warn">
        {slug} was not imported, and nothing was changed. {withoutFlags(error)}
      </Notice>
    );
  if (status !== "done")
    return (
      <LiveProgress step={`${slug}: ${step || "Waiting to start"}`} done={done} total={total} />
    );
  return (
    <Notice tone="good">
      <p>
        Imported <Link href={`/benchmarks/${slug}`}>{slug}</Link>.{" "}
        <Link href={`/benchmarks/${slug}/about#lint`}>See what the check of its files found.</Link>
      </p>
    </Notice>
  );
}

export function Imports({ jobs, boards }: { jobs: Job[]; boards: BoardChoice[] }) {
  return (
    <Section
      id="imports"
      title="Imports"
      note="Add a benchmark of your own, or figures that others have published. An import is all or nothing. If its address is in use, it says what would change and asks first."
    >
      {jobs.map((job) => (
        <ImportStatus key={job.id} job={job} />
      ))}
      <ImportForms boards={boards} />
    </Section>
  );
}
