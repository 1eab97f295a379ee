import type { ReactNode } from "react";
import { systemHref } from "@/components/board/links";
import { Link } from "@/components/ui/link";
import { Tooltip } from "@/components/ui/tooltip";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { markEstimate, percent, perThousand, plural, wholePercent } from "@/lib/display";
import { slugOf } from "@/lib/formats/names/system-names";
import { answersOf, type Answer, type Finding } from "@/lib/leaderboard/overview/answers";
import type { Overview } from "@/lib/leaderboard/overview/read-overview";
import { MIN_PUBLISHERS } from "@/lib/leaderboard/overview/rivals-beaten";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import { standingNote } from "@/lib/leaderboard/systems/describe";
import { tableHref } from "./links";

const HEADLINE = "text-[15px] leading-snug font-bold tracking-tight sm:text-lg";

function Card({ id, title, children }: { id: string; title: string; children: ReactNode }) {
  return (
    <section
      id={id}
      aria-labelledby={`${id}-title`}
      className="card space-y-1 p-3 wrap-anywhere sm:px-4.5 sm:py-4"
    >
      <h2 id={`${id}-title`} className="aside">
        {title}
      </h2>
      {children}
    </section>
  );
}

function Unknown({ children }: { children: ReactNode }) {
  return (
    <>
      <p className={`${HEADLINE} text-soft`}>Too little is known</p>
      <p className="aside">{children}</p>
    </>
  );
}

function Winner({ finding: { product, entry, table } }: { finding: Finding }) {
  return (
    <Link href={systemHref(entry.systemSlug, table.slug, table.which)} className="quiet-link">
      {product.title}
    </Link>
  );
}

function figuresText({ entry, score, table }: Finding, withPrice: boolean): string {
  const scored = `${percent(score)} ${METRICS[table.figure].label.toLowerCase()}`;
  const price = markEstimate(`${perThousand(entry.costPerPage)} per 1,000 pages`, entry);
  return withPrice ? `${price}, at ${scored}` : scored;
}

/** All that should make a reader less sure. */
function Doubts({ finding: { own, tied, closeTo, entry, table } }: { finding: Finding }) {
  const doubts = [
    standingNote(entry),
    entry.sawAnswers && "had seen the answers",
    tied > 0 && `tied with ${plural(tied, "other")}`,
    closeTo && `too close to tell from ${closeTo.title}`,
  ];
  const caveat = publicBoard(table.slug)?.caveat;
  return (
    <>
      {own && <b className="font-medium text-warn"> · its own test</b>}
      {doubts.map((doubt) => doubt && ` · ${doubt}`)}
      {caveat && (
        <>
          {" "}
          · <Tooltip text={caveat}>with a caveat</Tooltip>
        </>
      )}
    </>
  );
}

function AnswerCard({ answer: { id, question, finding, also, unknown } }: { answer: Answer }) {
  if (!finding)
    return (
      <Card id={id} title={question}>
        <Unknown>
          {unknown!.text}{" "}
          {unknown!.slice && (
            <Link href={tableHref(unknown!.slice.table, { tag: unknown!.slice.tags })}>
              See the figures
            </Link>
          )}
        </Unknown>
      </Card>
    );
  const { table, tags, documents, entry, product } = finding;
  const isRespelled = slugOf(entry.system) !== slugOf(product.name);
  const withPrice = id === "cheapest";
  const view = { tag: tags, open: id === "open-weights" || null };
  return (
    <Card id={id} title={question}>
      <p className={HEADLINE}>
        <Winner finding={finding} />
      </p>
      <p className="text-[13px]">
        {figuresText(finding, withPrice)}
        {isRespelled && `, as “${entry.system}”`}
      </p>
      <p className="aside">
        <Link href={tableHref(table, view)}>
          {table.name}, {plural(documents, "document")}
        </Link>
        <Doubts finding={finding} />
      </p>
      {also.map(({ label, finding: other }) => (
        <p key={label} className="aside border-t border-rule/60 pt-1">
          {label}
          {other.table !== table && ` (${plural(other.documents, "document")})`}:{" "}
          <span className="font-medium text-ink">
            <Winner finding={other} />
          </span>
          , {figuresText(other, withPrice)}
          <Doubts finding={other} />
        </p>
      ))}
    </Card>
  );
}

function Overall({ overview: { rows } }: { overview: Overview }) {
  const ordered = rows.filter(({ rivalsBeaten }) => rivalsBeaten !== null);
  const [best, next] = ordered;
  const title = "Best on others’ benchmarks";
  if (!best || !next)
    return (
      <Card id="best" title={title}>
        <Unknown>Too few systems are ranked by {MIN_PUBLISHERS} other publishers.</Unknown>
      </Card>
    );
  const share = wholePercent(best.rivalsBeaten!);
  const tied = ordered.filter(({ rivalsBeaten }) => wholePercent(rivalsBeaten!) === share);
  const counted = best.cells.filter(({ own, of }) => !own && of > 1);
  const documents = counted.reduce((sum, { table }) => sum + (table.documents ?? 0), 0);
  return (
    <Card id="best" title={title}>
      <p className={HEADLINE}>
        <Link href={`/systems/${best.product.slug}`} className="quiet-link">
          {best.product.title}
        </Link>
      </p>
      <p className="text-[13px]">beats {share} of its rivals</p>
      <p className="aside">
        {best.publishers} publishers, {plural(documents, "document")}
        {counted.some(({ entry }) => entry.standing === "self-submitted") && " · self-submitted"}
        {tied.length > 1 && ` · tied with ${plural(tied.length - 1, "other")}`}
      </p>
      <p className="aside border-t border-rule/60 pt-1">
        Only {ordered.length} of {rows.length} systems are tested widely enough to be ordered.
      </p>
    </Card>
  );
}

export function Cards({ overview }: { overview: Overview }) {
  return (
    <div className="grid grid-cols-2 gap-2 sm:gap-3 md:grid-cols-3">
      <Overall overview={overview} />
      {answersOf(overview).map((answer) => (
        <AnswerCard key={answer.id} answer={answer} />
      ))}
    </div>
  );
}
