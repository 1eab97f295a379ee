import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Byline } from "@/components/ui/organisation";
import { knownProduct } from "@/lib/benchmarks/products/known";
import { onDate } from "@/lib/leaderboard/rankings/dates";
import type { Row } from "@/lib/leaderboard/overview/read-overview";
import { standingSentence } from "@/lib/leaderboard/overview/sentences";
import { kindName } from "@/lib/leaderboard/rankings/kinds";
import type { SystemView } from "@/lib/leaderboard/systems/read-system";

/** What a product is, and how it does across the public boards. */
export function About({ view: { product, system }, row }: { view: SystemView; row?: Row }) {
  const { name, maker, kind, model, openWeights, releaseDate, isClaimed } = product;
  const isBuiltOn = !!model && model !== name;
  const facts = [
    kindName(kind),
    isBuiltOn && `Runs on ${model}`,
    isClaimed && system.reasoning && `Reasoning: ${system.reasoning}`,
    openWeights !== null && (openWeights ? "Open weights" : "Closed weights"),
    releaseDate && `${isBuiltOn ? "Model released" : "Released"} ${onDate(releaseDate)}`,
  ];
  const organisationVerified = isClaimed && system.organisationVerified;
  const known = knownProduct(product.id);
  // The bundled doubts are about facts that an admin may since have settled.
  const isAsBundled = known?.openWeights === openWeights && known.releaseDate === releaseDate;
  const note = isAsBundled && known.note;
  return (
    <>
      <p>
        <Byline of={{ organisation: maker, organisationVerified }} facts={facts} />
      </p>
      {row && (
        <p>
          {standingSentence(row)} <Link href="/overview">All benchmarks</Link>
        </p>
      )}
      {note && <p className="text-xs">{note}</p>}
    </>
  );
}

export function Namesake({ view: { product } }: { view: SystemView }) {
  if (!product.namesake) return null;
  return (
    <Notice>
      <p>
        An account added this system and chose its name. Its results do not count for{" "}
        <Link href={`/systems/${product.namesake.id}`}>the published {product.namesake.name}</Link>.
      </p>
    </Notice>
  );
}
