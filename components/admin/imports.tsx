import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import type { ImportPayload } from "@/lib/benchmarks/import-job";
import { PUBLIC_BOARDS } from "@/lib/benchmarks/published/boards";
import type { Job } from "@/lib/store/generated/client";
import { installBenchmark, replaceBenchmark } from "./actions";
import { ImportForms } from "./import-forms";

function ImportStatus({ job: { id, status, step, done, total, error, payload } }: { job: Job }) {
  const { slug, asksAbout } = payload as ImportPayload;
  if (status === "failed" && asksAbout)
    return (
      <Notice tone="warn">
        <p>Nothing has been changed yet. {error?.replace(" (--replace)", "")}</p>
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
      <Notice tone="warn">{`${slug} was not imported, and nothing was changed. ${error}`}</Notice>
    );
  if (status !== "done")
    return (
      <LiveProgress step={`${slug}: ${step || "waiting for a worker"}`} done={done} total={total} />
    );
  return (
    <Notice tone="good">
      <p>
        Imported <Link href={`/benchmarks/${slug}`}>{slug}</Link>.{" "}
        <Link href={`/benchmarks/${slug}/about#lint`}>See its lint report.</Link>
      </p>
    </Notice>
  );
}

export function Imports({ jobs }: { jobs: Job[] }) {
  const slugs = jobs.map(({ payload }) => (payload as ImportPayload).slug);
  const newest = jobs.filter((_, at) => slugs.indexOf(slugs[at]!) === at);
  return (
    <Section
      title="Add a benchmark"
      note="An import runs in the background, all or nothing. If the address is in use, it says what would change there and asks first."
    >
      {newest.map((job) => (
        <ImportStatus key={job.id} job={job} />
      ))}
      <div className="flex flex-wrap gap-2 pb-3">
        {PUBLIC_BOARDS.map(({ slug, name, source }) => (
          <ActionForm
            key={slug}
            action={installBenchmark}
            fields={{ slug, source, replace: "false" }}
            submit={`Install ${name}`}
          />
        ))}
      </div>
      <ImportForms />
    </Section>
  );
}
