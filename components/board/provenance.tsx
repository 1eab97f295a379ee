import { Link } from "@/components/ui/link";
import { publicBoard, sourceLink } from "@/lib/benchmarks/published/boards";
import { plural } from "@/lib/display";
import type { Board } from "@/lib/leaderboard/rankings/board";
import { dateOf } from "@/lib/leaderboard/rankings/dates";
import type { Standing } from "@/lib/leaderboard/rankings/entries";

export function Source({ source, brief }: { source: string; brief?: boolean }) {
  const link = sourceLink(source);
  return link ? (
    <a href={link} title={source}>
      {brief ? "source" : source}
    </a>
  ) : (
    source
  );
}

/** Who scored the board's rows, and when. */
function Origin({ board: { benchmark, ranked, standings } }: { board: Board }) {
  const official = publicBoard(benchmark.slug);
  const sourceOf = (standing: Standing) =>
    ranked.find((entry) => entry.standing === standing)?.source;
  const isAll = (standing: Standing) => ranked.every((entry) => entry.standing === standing);
  const reported = sourceOf("reported");
  const published = sourceOf("published");
  const date = dateOf(standings);
  const asReported = reported && (
    <>
      as reported{official && ` by ${official.publisher}`} (<Source source={reported} brief />)
    </>
  );
  if (reported && isAll("reported"))
    return (
      <>
        Figures {asReported}
        {date && `, ${date.isUndated ? "undated and " : ""}${date.phrase}`}.
      </>
    );
  if (published && isAll("published"))
    return (
      <>
        Published outputs (<Source source={published} brief />){date && `, ${date.phrase}`}.
      </>
    );
  return (
    <>
      {published && (
        <>
          Some are scored here from published outputs (
          <Source source={published} brief />
          ).{" "}
        </>
      )}
      {reported && <>Some figures are {asReported}. </>}
      {date?.text}
    </>
  );
}

function Caveat({ board }: { board: Board }) {
  const caveat = publicBoard(board.benchmark.slug)?.caveat;
  return caveat && <p className="text-warn">{caveat}</p>;
}

/** Where and when the figures come from, after a sentence about another view of them. */
export function BriefProvenance({ board, children }: { board: Board; children: string }) {
  return (
    <>
      <p>
        {children} <Origin board={board} /> {publicBoard(board.benchmark.slug)?.interest}
      </p>
      <Caveat board={board} />
    </>
  );
}

/** What a board is for, and where and when its figures come from. */
export function Provenance({ board, isHome }: { board: Board; isHome: boolean }) {
  const { benchmark, ranked, standings } = board;
  const official = publicBoard(benchmark.slug);
  const documents = standings.catalog.documents.length || official?.documents;
  const size = [
    ranked.length > 0 && plural(ranked.length, "system"),
    documents && plural(documents, "document"),
  ].filter(Boolean);
  return (
    <div className="space-y-1 max-sm:text-[13px]">
      <p>
        {size.length > 0 && `${size.join(" on ")}. `}
        <span className={isHome ? "max-sm:hidden" : undefined}>{official?.purpose}</span>{" "}
        <Origin board={board} /> {official?.interest}{" "}
        {official && (
          <Link href="/overview" className="link font-medium underline print:hidden">
            Does the winner hold on other benchmarks?
          </Link>
        )}
      </p>
      <Caveat board={board} />
    </div>
  );
}
