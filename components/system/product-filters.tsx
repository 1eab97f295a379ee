import { OpenWeightsToggle } from "@/components/board/open-weights";
import { ChoiceMenu } from "@/components/ui/menu";
import { QueryForm } from "@/components/ui/query-form";
import { varied, type Here } from "@/components/ui/url";
import type { Group } from "@/lib/benchmarks/products/find";
import { KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";
import { kindOfProduct } from "@/lib/leaderboard/systems/describe";
import type { ProductFilter } from "@/lib/leaderboard/systems/search";
import { Empty } from "../ui/empty";
import { Link } from "../ui/link";

interface Props {
  products: Group[];
  filter: ProductFilter;
  here: Here;
}

export function ProductFilters({ products, filter, here }: Props) {
  const present = new Set(products.map(kindOfProduct));
  const choices = [undefined, ...KIND_NAMES.filter((kind) => present.has(kind))].map((kind) => ({
    label: kind ? KINDS[kind].label : "All",
    href: varied(here, { kind }),
    chosen: kind === filter.kind,
  }));
  return (
    <div className="flex flex-wrap items-center gap-2 max-sm:w-full print:hidden">
      <QueryForm here={here} live className="max-sm:w-full">
        <input
          type="search"
          name="q"
          aria-label="Search by name, maker or model"
          placeholder="Name, maker or model"
          maxLength={100}
          defaultValue={filter.q}
          className="input w-full sm:w-56"
        />
      </QueryForm>
      <ChoiceMenu
        label={`Kind: ${filter.kind ? KINDS[filter.kind].label : "all"}`}
        choices={choices}
      />
      <OpenWeightsToggle isOn={!!filter.open} here={here} />
    </div>
  );
}

export function NoProduct({ here }: { here: Here }) {
  return (
    <Empty title="No system fits">
      <p>
        <Link href={here.path} scroll={false}>
          Show them all
        </Link>
      </p>
    </Empty>
  );
}
