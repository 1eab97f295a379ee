import { redirect } from "next/navigation";
import { page } from "@/app/_lib/page";
import { ChangeView } from "@/components/changes/change-view";
import { besideForm } from "@/components/changes/places";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { readChange } from "@/lib/changes/read";

export const metadata = { title: "A planned change" };

export default page(async ({ viewer, params: { id } }) => {
  const change = await readChange(viewer, id);
  const { benchmark, slug, title, status } = change;
  const beside = status !== "applied" && !change.automatic && besideForm(change);
  if (beside) redirect(beside);
  return (
    <div className="mx-auto max-w-3xl space-y-4">
      <PageHeader
        title={title}
        above={
          benchmark ? (
            <Link href={`/benchmarks/${slug}`}>{benchmark.name}</Link>
          ) : (
            `At the address ${slug}`
          )
        }
      >
        {!change.automatic && status !== "applying" && (
          <p>Nothing changes until you accept the plan.</p>
        )}
      </PageHeader>
      <section aria-label="The plan" className="card">
        <ChangeView change={change} />
      </section>
    </div>
  );
});
