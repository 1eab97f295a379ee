import { SliceBar } from "@/components/board/slice-bar";
import { Field } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { QueryForm } from "@/components/ui/query-form";
import { Section } from "@/components/ui/section";
import type { Here } from "@/components/ui/url";
import { valueOf } from "@/lib/formats/tags";
import type { Choice } from "@/lib/advice/choice";

const NUMBER = { type: "number", min: 0, step: "any", className: "w-full" };
const GRID = "grid grid-cols-2 items-end gap-3 sm:grid-cols-3 lg:grid-cols-5";

function MixFields({ choice: { benchmark, standings, slice } }: { choice: Choice }) {
  if (benchmark.hidden) return null;
  const weights = new Map([...slice.mix, ...slice.unmet].map(({ tag, weight }) => [tag, weight]));
  const inView = standings.catalog.parts({ ...slice, mix: [] }, "domain").map(({ tag }) => tag);
  // A weighted domain keeps its field, or applying the form would forget its weight.
  const domains = standings.catalog
    .values("domain", slice.tags)
    .filter(({ tag, documents }) => (documents && inView.includes(tag)) || weights.has(tag));
  if (domains.length < 2 && !weights.size) return null;
  return (
    <details open={weights.size > 0}>
      <summary className="py-1 font-medium">Your mix of documents</summary>
      <p className="aside pb-2">
        Give each domain its share of your pages, in any unit. A domain left empty is left out.
      </p>
      <div className={GRID}>
        {domains.map(({ tag, label }) => (
          <Field
            key={tag}
            label={label}
            name={`mix:${valueOf(tag)}`}
            defaultValue={weights.get(tag) ?? ""}
            {...NUMBER}
          />
        ))}
      </div>
    </details>
  );
}

/** What the buyer needs. It lives in the address, so a link opens on the same answer. */
export function NeedsForm({ choice, here }: { choice: Choice; here: Here }) {
  const { query, workload, standings, slice } = choice;
  const cost = query.review === "value" ? "valueCost" : "documentCost";
  const percentage = Number((100 * query.target).toPrecision(10));
  return (
    <div className="print:hidden">
      <Section title="Your needs">
        <QueryForm live here={here} className="space-y-3">
          <SliceBar catalog={standings.catalog} slice={slice} here={here} />
          <div className={GRID}>
            <Field label="Pages a month" name="volume" defaultValue={query.volume} {...NUMBER} />
            <Field
              label="Target accuracy, %"
              name="target"
              defaultValue={percentage}
              {...NUMBER}
              min={50}
              max={100}
            />
            <label className="flex min-w-0 flex-col gap-1 text-[13px] font-medium">
              People review
              <select
                name="review"
                defaultValue={query.review}
                className="input text-sm font-normal"
              >
                <option value="value">Single values</option>
                <option value="document">Whole documents</option>
              </select>
            </label>
            <Field
              key={cost}
              label={`$ to review a ${query.review}`}
              name={cost}
              defaultValue={query[cost]}
              {...NUMBER}
            />
            <Field
              label="Budget, $ a month"
              name="budget"
              placeholder="No limit"
              defaultValue={query.budget ?? ""}
              {...NUMBER}
            />
            {workload.assumesPages && (
              <Field
                label="Pages a document"
                name="pagesPerDocument"
                placeholder={String(workload.assumedPages)}
                defaultValue={query.pagesPerDocument ?? ""}
                {...NUMBER}
                min={1}
              />
            )}
            {workload.assumesValues && (
              <Field
                label="Values a page"
                name="valuesPerPage"
                defaultValue={query.valuesPerPage}
                {...NUMBER}
              />
            )}
          </div>
          <MixFields choice={choice} />
          <div className="flex items-center gap-4">
            <button className="button button-primary">Update the advice</button>
            {Object.keys(here.query).length > 0 && (
              <Link href={here.path} scroll={false} className="link py-1.5">
                Start again
              </Link>
            )}
          </div>
        </QueryForm>
      </Section>
    </div>
  );
}
