import { ChartCard } from "@/components/board/chart-panel";
import type { Links } from "@/components/board/links";
import { Notes } from "@/components/board/notes";
import { PlainRanking } from "@/components/cite/cited-ranking";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import type { EmbedPart } from "@/lib/runtime/embedding";
import { describeView, type View } from "@/lib/leaderboard/views/view";

interface Props {
  part: EmbedPart;
  view: View;
  links: Links;
  /** The same view on the site. */
  href: string;
  siteName: string;
}

function Part({ part, view, links }: Props) {
  if (part === "table" && view.rows.length)
    return <PlainRanking view={view} links={links} showsAll={false} />;
  if (part === "chart" && view.chart)
    return (
      <div className="*:rounded-none *:border-0 *:p-0!">
        <ChartCard view={view} board={links.board} />
      </div>
    );
  const lacking = view.rows.length ? "no prices or times to chart" : "no figures";
  return <Empty title={`There are ${lacking} for this view`} level={2} />;
}

/** Whatever height its frame has, the date of the figures and the interest in them stay in view. */
export function Embedded(props: Props) {
  const { part, view, links, href, siteName } = props;
  const official = publicBoard(links.board);
  const pinned = [view.date, official?.interest, official?.caveat];
  const notes = (part === "table" ? view.notes : view.origins).filter(
    ({ text }) => !pinned.includes(text),
  );
  return (
    <>
      <header className="px-3.5 pt-3 pb-1">
        <h1 className="text-base">{view.title}</h1>
        <p className="aside">{part === "table" ? describeView(view) : view.scope}</p>
      </header>
      <div className="min-h-0 grow space-y-2 overflow-y-auto px-3.5 pb-2">
        <Part {...props} />
        <Notes view={{ ...view, rows: [], notes, signature: null }} />
      </div>
      <footer className="flex flex-wrap items-center justify-between gap-x-6 gap-y-1 border-t border-rule px-3.5 py-2">
        <p className="aside min-w-0 grow basis-72">{pinned.join(" ")}</p>
        <Link href={href} className="link py-0.5 text-[13px] font-medium wrap-anywhere">
          Full ranking on {siteName}
        </Link>
      </footer>
    </>
  );
}
