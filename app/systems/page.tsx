import { page } from "@/app/_lib/page";
import { NoProduct, ProductFilters } from "@/components/system/product-filters";
import { ProductList } from "@/components/system/product-list";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { count, plural } from "@/lib/display";
import { readInput } from "@/lib/input";
import { readOverview } from "@/lib/leaderboard/overview/read-overview";
import { searchProducts, searchQuerySchema } from "@/lib/leaderboard/systems/search";

export const metadata = {
  title: "Systems",
  description: "Every document extraction system on the public benchmarks, with its ranks.",
};

export default page(async ({ query }) => {
  const search = readInput(searchQuerySchema, query);
  const { all, products, total } = await searchProducts(search);
  const here = { path: "/systems", query };
  const whole = plural(all.length, "system");
  return (
    <>
      <PageHeader title="Systems">
        <p>
          Every system on a public benchmark, with its versions and settings gathered under one
          name. To see which does best, open <Link href="/overview">all benchmarks</Link>.
        </p>
      </PageHeader>
      <Section
        title={total === all.length ? whole : `${count(total)} of ${whole}`}
        aside={<ProductFilters products={all} filter={search} here={here} />}
      >
        {products.length ? (
          <ProductList products={products} overview={await readOverview()} />
        ) : (
          <NoProduct here={here} />
        )}
        <Pager
          here={here}
          offset={search.offset}
          limit={search.limit}
          total={total}
          noun="systems"
        />
      </Section>
    </>
  );
});
