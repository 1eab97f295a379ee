import { KindMark } from "@/components/charts/colour";
import { Link } from "@/components/ui/link";
import { Organisation } from "@/components/ui/organisation";
import { isVerifiedName } from "@/lib/accounts/teams/name";
import type { Group } from "@/lib/benchmarks/products/find";
import { KINDS } from "@/lib/leaderboard/rankings/kinds";
import { kindOfProduct } from "@/lib/leaderboard/systems/describe";

/** A product at the head of a row. What only its owner says of it is marked so. */
export function ProductName({ product }: { product: Group }) {
  const { slug, title, maker, openWeights, isClaimed, systems } = product;
  const kind = kindOfProduct(product);
  const isVerified = isClaimed && isVerifiedName(maker, systems[0]!);
  return (
    <>
      <Link href={`/systems/${slug}`} className="quiet-link font-semibold wrap-anywhere">
        {title}
      </Link>
      <span className="aside block wrap-anywhere">
        <KindMark kind={kind} />
        {KINDS[kind].label}
        {maker && " · "}
        <Organisation name={maker} verified={isVerified} />
        {openWeights && " · open weights"}
        {isClaimed && " · as its owner describes it"}
      </span>
    </>
  );
}
