import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import type { ListedBoard } from "@/lib/leaderboard/rankings/board-list";

export function BoardCards({ boards }: { boards: ListedBoard[] }) {
  return (
    <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
      {boards.map(({ slug, name, purpose, isPublic, takesRuns }) => (
        <li key={slug} className="card flex flex-col gap-2">
          <h2>
            {name} {!isPublic && <Badge>Members only</Badge>}
          </h2>
          <div className="grow text-soft wrap-anywhere">
            <p className="line-clamp-3">{purpose}</p>
            {!takesRuns && <p className="aside mt-1">This site does not take runs for it yet.</p>}
          </div>
          <div className="flex gap-2">
            {takesRuns && (
              <Link
                href={`/benchmarks/${slug}/submit`}
                aria-label={`Submit a run to ${name}`}
                className="button button-primary"
              >
                Submit a run
              </Link>
            )}
            <Link href={`/benchmarks/${slug}`} aria-label={`Ranking of ${name}`} className="button">
              Ranking
            </Link>
          </div>
        </li>
      ))}
    </ul>
  );
}
