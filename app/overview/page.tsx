import { z } from "zod";
import { page } from "@/app/_lib/page";
import { Cards } from "@/components/overview/cards";
import { Grid } from "@/components/overview/grid";
import { Sources } from "@/components/overview/sources";
import { Timeline } from "@/components/overview/timeline";
import { NoProduct, ProductFilters } from "@/components/system/product-filters";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { readInput } from "@/lib/input";
import { readOverview } from "@/lib/leaderboard/overview/read-overview";
import {
  datesSentence,
  leadSentence,
  winnersElsewhere,
} from "@/lib/leaderboard/overview/sentences";
import { fitsFilter, searchQuerySchema } from "@/lib/leaderboard/systems/search";

const TITLE = "Does the winner hold on other benchmarks?";

export const metadata = {
  title: "All benchmarks",
  description: `${TITLE} Each document extraction system on each public benchmark, with its maker’s own tests marked.`,
};

const querySchema = searchQuerySchema.extend({ chart: z.string().optional() });

export default page(async ({ query }) => {
  const { chart, offset, limit, ...filter } = readInput(querySchema, query);
  const overview = await readOverview();
  if (!overview.rows.length)
    return <Empty title="No public benchmark ranks a system yet" level={1} />;
  const here = { path: "/overview", query };
  const products = overview.rows.map(({ product }) => product);
  const found = overview.rows.filter(({ product }) => fitsFilter(product, filter));
  const jumps = (
    <>
      <a href="#by-date" className="button button-small">
        By release date
      </a>
      <Link href="/systems" className="button button-small">
        All systems
      </Link>
    </>
  );
  return (
    <div className="space-y-3">
      <PageHeader title={TITLE} actions={jumps}>
        <p>{leadSentence(overview)}</p>
        <ul aria-label="Winners elsewhere" className="list-disc pl-4 text-ink">
          {winnersElsewhere(overview).map(({ subject, result }) => (
            <li key={subject}>
              {subject} <b>{result}</b>
            </li>
          ))}
        </ul>
        <p className="text-xs">
          {datesSentence(overview)} <a href="#sources">Sources</a>
        </p>
      </PageHeader>
      <Cards overview={overview} />
      <Section
        id="systems"
        title="Every system on every benchmark"
        note={
          <>
            Each benchmark has its own rules, so compare ranks and not scores. A stronger blue is a
            higher rank, and stripes mark a maker’s own test. Each cell is the product’s best
            configuration there, and says how it ran where that is known.{" "}
            <Link href="/methods#across-benchmarks">How the order is made</Link>
          </>
        }
        aside={<ProductFilters products={products} filter={filter} here={here} />}
      >
        {found.length ? (
          <Grid rows={found.slice(offset, offset + limit)} columns={overview.columns} />
        ) : (
          <NoProduct here={here} />
        )}
        <Pager here={here} offset={offset} limit={limit} total={found.length} noun="systems" />
      </Section>
      <Timeline overview={overview} chosen={chart} here={here} />
      <Sources columns={overview.columns} />
    </div>
  );
});
