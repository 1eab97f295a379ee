import type { ReactNode } from "react";
import { SliceBar } from "@/components/board/slice-bar";
import { AmountField, type Option, Select } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { QueryForm } from "@/components/ui/query-form";
import { Section } from "@/components/ui/section";
import type { Here } from "@/components/ui/url";
import { policyOf } from "@/lib/accounts/policy";
import { count, plural } from "@/lib/display";
import { valueOf } from "@/lib/formats/names/tags";
import { digits } from "@/lib/advice/amounts";
import type { Choice } from "@/lib/advice/choice";

const REVIEWS: Option[] = [
  ["value", "Single values"],
  ["document", "Whole documents"],
];
const GRID = "grid grid-cols-2 items-end gap-3";

function Group({ title, note, children }: { title: string; note?: string; children: ReactNode }) {
  return (
    <div role="group" aria-label={title} className="space-y-2 border-t border-rule pt-3">
      <h3 className="text-sm font-semibold">{title}</h3>
      <div className={GRID}>{children}</div>
      {note && <p className="aside">{note}</p>}
    </div>
  );
}

function MixFields({ choice: { benchmark, standings, slice } }: { choice: Choice }) {
  if (!policyOf(benchmark).showsDetail) return null;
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
          <AmountField
            key={tag}
            label={label}
            name={`mix:${valueOf(tag)}`}
            defaultValue={weights.get(tag) ?? ""}
          />
        ))}
      </div>
    </details>
  );
}

/** People count their own work in documents. Public boards state prices by the page. */
function VolumeField({ choice: { benchmark, query, needs } }: { choice: Choice }) {
  const isInPages =
    query.volume !== null || (query.documentsPerMonth === null && policyOf(benchmark).isContest);
  const [name, other] = isInPages
    ? (["volume", plural(Math.round(needs.documentsPerMonth), "document")] as const)
    : (["documentsPerMonth", plural(Math.round(needs.volume), "page")] as const);
  return (
    <>
      <AmountField
        key={name}
        label={isInPages ? "Pages a month" : "Documents a month"}
        name={name}
        placeholder={count(Math.round(needs[name]))}
        defaultValue={query[name] ?? ""}
      />
      <p className="aside pb-2">About {other}</p>
    </>
  );
}

/** What the buyer needs. It lives in the address, so a link opens on the same answer. */
export function NeedsForm({ choice, here }: { choice: Choice; here: Here }) {
  const { query, needs, workload, standings, slice } = choice;
  const cost = `${query.review}Cost` as const;
  const isHalfGiven = (query.minutes === null) !== (query.wage === null);
  const percentage = (target: number | null) => target && Number((100 * target).toPrecision(10));
  const typed = (
    name: "minutes" | "wage" | "errorCost" | "budget" | "pagesPerDocument" | typeof cost,
  ) => ({
    name,
    defaultValue: query[name] ?? "",
  });
  return (
    <div className="print:hidden">
      <Section id="figures" title="Your figures">
        <QueryForm live here={here} className="space-y-3">
          <div className={GRID}>
            <VolumeField choice={choice} />
            {(workload.assumesPages || workload.uncounted > 0) && (
              <AmountField
                label={workload.assumesPages ? "Pages a document" : "Pages, where unknown"}
                placeholder={digits(workload.assumedPages, 1)}
                {...typed("pagesPerDocument")}
                min={1}
              />
            )}
            {workload.assumesValues && (
              <AmountField
                label="Values a page"
                name="valuesPerPage"
                defaultValue={query.valuesPerPage}
              />
            )}
          </div>
          <Group
            title="Today, by hand"
            note={isHalfGiven ? "Give both, or neither counts." : undefined}
          >
            <AmountField label="Minutes a document" {...typed("minutes")} />
            <AmountField label="Wage, $ an hour" {...typed("wage")} />
          </Group>
          <Group
            title="Errors that get through"
            note="An error is one wrong or missing value. Give its average cost, and you need no target."
          >
            <AmountField label="$ that an error costs" {...typed("errorCost")} />
            <AmountField
              label="Target accuracy, %"
              name="target"
              placeholder={String(percentage(needs.target) ?? "None")}
              defaultValue={percentage(query.target) ?? ""}
              min={50}
              max={100}
            />
          </Group>
          <Group title="Checking and budget">
            <Select
              label="People review"
              name="review"
              defaultValue={query.review}
              options={REVIEWS}
            />
            <AmountField
              key={cost}
              label={`$ to review a ${query.review}`}
              placeholder={String(needs.usualCosts[cost])}
              {...typed(cost)}
            />
            <AmountField label="Budget, $ a month" placeholder="No limit" {...typed("budget")} />
          </Group>
          <SliceBar catalog={standings.catalog} slice={slice} here={here} />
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
