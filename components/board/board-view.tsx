import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { QueryForm } from "@/components/ui/query-form";
import { Section } from "@/components/ui/section";
import { varied, withQuery, type Here } from "@/components/ui/url";
import { plural } from "@/lib/display";
import type { Board } from "@/lib/leaderboard/board";
import type { BoardQuery } from "@/lib/leaderboard/query";
import { MIN_DOCUMENTS_TO_TELL } from "@/lib/stats/sample";
import { BuyerPanel } from "./buyer-panel";
import { ChartPanel } from "./chart-panel";
import { RankingTable } from "./ranking-table";
import { CompareButton } from "./selection";
import { sliceText } from "./slice-bar";

const EXPORTS = { csv: "CSV", json: "JSON", md: "Markdown", tex: "LaTeX" };

interface Props {
  board: Board;
  query: BoardQuery;
  here: Here;
}

function Filters({ board: { categories, slice, standings }, query, here }: Props) {
  return (
    <div className="flex flex-wrap items-center gap-2">
      {standings.current.length > 1 && (
        <CompareButton
          view={{ tag: slice.tags, mix: query.mix.join(","), version: query.version }}
        />
      )}
      <QueryForm here={here} className="flex flex-wrap gap-2 text-xs">
        <input
          type="search"
          name="q"
          aria-label="Search systems"
          placeholder="Search systems"
          defaultValue={query.q}
          maxLength={100}
          className="input w-36"
        />
        {categories.length > 1 && (
          <select
            name="category"
            aria-label="Category"
            defaultValue={query.category}
            className="input max-w-40"
          >
            <option value="">All categories</option>
            {categories.map((category) => (
              <option key={category}>{category}</option>
            ))}
          </select>
        )}
      </QueryForm>
    </div>
  );
}

function Footnotes({ board: { benchmark, standings, slice, shown }, query, here }: Props) {
  const exportHref = (format: string) =>
    withQuery(`/api/v1/benchmarks/${benchmark.slug}/leaderboard`, here.query, {
      tag: slice.tags,
      ids: null,
      offset: null,
      limit: 1000,
      format,
    });
  const sources = shown.some(({ standing }) => standing === "reported")
    ? [...new Set(standings.reported.map(({ source }) => source))]
    : [];
  return (
    <div className="space-y-1 text-xs text-soft wrap-anywhere">
      {sources.length > 0 && (
        <p>
          Rows marked “reported” are their authors’ own figures, from {sources.join("; ")}. They
          come with no per-document data, so they get no interval and no rank of ours.
        </p>
      )}
      {!sources.length && standings.reported.length > 0 && !query.q && !query.category && (
        <p>Reported results are left out: their authors publish no figures for this view.</p>
      )}
      {benchmark.hidden && (
        <p>
          The answers are hidden, so figures are rounded to a tenth of a point, and only large
          domains are slices.
        </p>
      )}
      <p>
        Download this view:{" "}
        {Object.entries(EXPORTS).map(([format, label]) => (
          <span key={format} className="mr-2">
            <a href={exportHref(format)} download={`${benchmark.slug}.${format}`}>
              {label}
            </a>
          </span>
        ))}
        {standings.version && (
          <>
            Signature <code>{standings.version.signature}</code>
          </>
        )}
      </p>
    </div>
  );
}

function Nobody({ board: { benchmark, standings, ranking, slice }, here }: Props) {
  const isEmptySlice = standings.version && !slice.positions.length && slice.tags.length > 0;
  if (ranking.entries.length || isEmptySlice) {
    return (
      <Empty
        title={isEmptySlice ? "This benchmark has no document in that slice" : "No system matches"}
      >
        <p>
          <Link href={varied(here, { q: null, category: null, tag: null })}>
            Clear the search and the slice
          </Link>
        </p>
      </Empty>
    );
  }
  return (
    <Empty title="Nobody is ranked here yet">
      <p>
        {standings.version ? (
          <Link href={`/benchmarks/${benchmark.slug}/submit`}>Submit the first run</Link>
        ) : (
          "Runs can be submitted once the data set is imported."
        )}
      </p>
    </Empty>
  );
}

function Unscored({ board: { standings } }: Props) {
  if (!standings.unscored.length) return null;
  return (
    <Notice tone="warn">
      <p>
        Left out, for want of a score on this version:{" "}
        {plural(standings.unscored.length, "published run")}.{" "}
        {standings.unscored.slice(0, 20).map(({ id, system }) => (
          <Link key={id} href={`/submissions/${id}`} className="link mr-2">
            {system}
          </Link>
        ))}
      </p>
    </Notice>
  );
}

/** The ranking beside its chart, and the buyer's question below them. */
export function BoardView(props: Props) {
  const { board, query, here } = props;
  const { standings, slice, matching } = board;
  if (!matching.length && !query.q && !query.category)
    return (
      <Section title="Ranking">
        <Nobody {...props} />
        <Unscored {...props} />
      </Section>
    );
  const size = slice.positions.length;
  const tooFew =
    size > 0 && size < MIN_DOCUMENTS_TO_TELL
      ? " That is too few to tell systems apart with confidence."
      : "";
  const note = `${sliceText(standings.catalog, slice)}.${tooFew}`;
  return (
    <>
      <div className="grid gap-x-6 gap-y-8 xl:grid-cols-[minmax(0,1fr)_minmax(400px,32%)]">
        <Section title="Ranking" aside={<Filters {...props} />} note={note}>
          {matching.length ? <RankingTable {...props} /> : <Nobody {...props} />}
          <Pager
            here={here}
            offset={query.offset}
            limit={query.limit}
            total={matching.length}
            noun="systems"
          />
          <Footnotes {...props} />
        </Section>
        <ChartPanel {...props} />
      </div>
      <Unscored {...props} />
      <BuyerPanel {...props} />
    </>
  );
}
