import { ExternalLink } from "lucide-react";
import { metadataOf, page } from "@/app/_lib/page";
import { Repeats } from "@/components/repeats/repeats";
import { About, Namesake } from "@/components/system/about";
import { AdminForms } from "@/components/system/admin-forms";
import { Lead, Places } from "@/components/system/places";
import { ProfileForm } from "@/components/system/profile-form";
import { compareHref, Rivals } from "@/components/system/rivals";
import { Runs } from "@/components/system/runs";
import { Sources } from "@/components/system/sources";
import { Strengths } from "@/components/system/strengths";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { withQuery } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import { findProduct, isAnyPublic } from "@/lib/benchmarks/products/find";
import { readInput } from "@/lib/input";
import { readOverview } from "@/lib/leaderboard/overview/read-overview";
import { standingSentence } from "@/lib/leaderboard/overview/sentences";
import { configurationText } from "@/lib/leaderboard/systems/describe";
import { readSystem, systemQuerySchema } from "@/lib/leaderboard/systems/read-system";
import { strengthsOf } from "@/lib/leaderboard/systems/strengths";
import { runsOf } from "@/lib/leaderboard/systems/system-runs";
import { profileStamp } from "@/lib/submissions/profile";

const rowOf = async (id: string) =>
  (await readOverview()).rows.find(({ product }) => product.id === id);

export const generateMetadata = metadataOf(async ({ viewer, params }) => {
  const { id, slug, title, systems } = (await findProduct(viewer, params.slug)).product;
  const row = await rowOf(id);
  return {
    title,
    description: row && `${title} on document extraction benchmarks. ${standingSentence(row)}`,
    canonical: `/systems/${slug}`,
    picture: `/systems/${slug}/preview.png`,
    isPrivate: !row && !(await isAnyPublic(systems)),
  };
});

export default page(async ({ viewer, params, query }) => {
  const { board, table, ...paging } = readInput(systemQuerySchema, query);
  const view = await readSystem(viewer, params.slug, board, table);
  const { product, system, benchmark, place, isOwner } = view;
  const strengths = place ? strengthsOf(place) : [];
  const row = await rowOf(product.id);
  const hasOthers = product.systems.length > 1;
  const here = { path: `/systems/${params.slug}`, query };
  const list = await runsOf(viewer, view, paging);
  const runs = <Runs view={view} list={list} here={here} paging={paging} />;
  const actions = (
    <>
      {product.link && (
        <a href={product.link} rel="nofollow noopener ugc" className="button">
          Website
          <ExternalLink aria-hidden className="size-3.5 text-soft" />
        </a>
      )}
      {isOwner && (
        <Link
          href={withQuery(`/benchmarks/${benchmark.slug}/submit`, {
            after: list.runs[0]?.submission.id,
          })}
          className="button"
        >
          Submit another run
        </Link>
      )}
      {place && (
        <Link href={compareHref([place.entry])} className="button">
          Compare with…
        </Link>
      )}
    </>
  );
  return (
    <div className="space-y-3">
      <PageHeader
        title={product.name}
        above={<Link href="/systems">Systems</Link>}
        actions={actions}
      >
        <About view={view} row={row} />
      </PageHeader>
      <Namesake view={view} />
      {place && (
        <Lead
          place={place}
          strengths={strengths}
          ran={hasOthers ? configurationText(benchmark.slug, place.entry, product) : ""}
        />
      )}
      <Places view={view} />
      {/* An owner comes for the runs, and a visitor for the standing. */}
      {isOwner && runs}
      {place?.run && (
        <Repeats
          viewer={viewer}
          standings={place.standings}
          mean={place.run}
          slice={place.ranking.slice}
        />
      )}
      {place && <Strengths place={place} strengths={strengths} />}
      {place && <Rivals place={place} />}
      {!isOwner && runs}
      <Sources view={view} />
      {isOwner && <ProfileForm system={system} stamp={await profileStamp(system.id)} />}
      {can.administer(viewer) && <AdminForms view={view} />}
    </div>
  );
});
