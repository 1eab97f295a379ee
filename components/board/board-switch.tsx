import { Link } from "@/components/ui/link";
import { MenuButton, MenuLink } from "@/components/ui/menu";
import type { ListedBoard } from "@/lib/leaderboard/rankings/board-list";

const MAX_LISTED = 30;

export function BoardSwitch({ boards, current }: { boards: ListedBoard[]; current: string }) {
  const shown = boards.filter(({ slug, isOfficial }) => isOfficial || slug === current);
  // Two fit beside "More", and the current one is always among them.
  const onPhone = shown.findIndex(({ slug }) => slug === current) < 2 ? 2 : 1;
  return (
    <nav aria-label="Benchmarks" className="segments flex w-fit print:hidden">
      {shown.map(({ slug, shortName, hint, purpose }, at) => (
        <Link
          key={slug}
          href={`/benchmarks/${slug}`}
          title={purpose}
          aria-current={slug === current}
          className={`chip ${slug === current || at < onPhone ? "" : "max-sm:hidden"}`}
        >
          <span className="max-w-44 truncate">{shortName}</span>
          {hint && <span className="aside">({hint})</span>}
        </Link>
      ))}
      <MenuButton label="More" className="chip">
        <MenuLink href="/overview">
          <b>All benchmarks side by side</b>
        </MenuLink>
        {boards.slice(0, MAX_LISTED).map(({ slug, name, purpose }) => (
          <MenuLink key={slug} href={`/benchmarks/${slug}`}>
            <span className="min-w-0 py-0.5">
              <b className="block truncate">{name}</b>
              <span className="aside line-clamp-2">{purpose}</span>
            </span>
          </MenuLink>
        ))}
        {boards.length > MAX_LISTED && (
          <MenuLink href="/submit">All {boards.length} benchmarks</MenuLink>
        )}
      </MenuButton>
    </nav>
  );
}
