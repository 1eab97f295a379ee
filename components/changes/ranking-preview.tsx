import { Table } from "@/components/ui/table";
import type { Preview, RankedRun } from "@/lib/changes/types";
import { percent } from "@/lib/display";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import { RARE_FIGURES, type RankBy } from "@/lib/scoring/figures";

const VERDICT_COLOURS: Record<string, string> = { correct: "text-good", skipped: "text-soft" };

export function FromTo({ from, to }: { from?: string | number; to: string | number }) {
  if (from === undefined || from === to) return to;
  return (
    <>
      <span className="text-soft">{from} → </span>
      <b>{to}</b>
    </>
  );
}

export function RankingPreview({ ranking, rankBy }: { ranking: RankedRun[]; rankBy: string }) {
  const rare = RARE_FIGURES.filter((name) => ranking.some((run) => run[name] !== null));
  const isOpen = ranking.some(({ range }) => range);
  const head = [
    "System",
    "Rank",
    METRICS[rankBy as RankBy].label,
    ...rare.map((name) => METRICS[name].label),
  ];
  return (
    <>
      <Table label="The ranking after this change" head={head}>
        {ranking.map(({ system, rank, score, was, range, ...figures }) => (
          <tr key={system}>
            <th scope="row" className="wrap-anywhere">
              {system}
            </th>
            <td>
              <FromTo from={was?.rank} to={rank} />
            </td>
            <td>
              <FromTo from={was && percent(was.score)} to={percent(score)} />
              {range && (
                <span className="aside block">could be {range.map(percent).join(" to ")}</span>
              )}
            </td>
            {rare.map((name) => (
              <td key={name}>{METRICS[name].format(figures[name])}</td>
            ))}
          </tr>
        ))}
      </Table>
      {isOpen && <p className="aside">Open questions could still change the winner.</p>}
    </>
  );
}

export function Examples({ examples }: Pick<Preview, "examples">) {
  return (
    <>
      <h3>Some values that would be judged otherwise</h3>
      <ul
        aria-label="Examples"
        tabIndex={0}
        className="max-h-60 space-y-2 overflow-y-auto text-[13px] wrap-anywhere"
      >
        {examples.map(({ system, document, path, expected, given, was, becomes }, at) => (
          <li key={at}>
            <code>{given ?? "nothing"}</code> <span className="text-soft">for</span>{" "}
            <code>{expected ?? "nothing"}</code>: <span className="text-soft">{was} → </span>
            <b className={VERDICT_COLOURS[becomes] ?? "text-bad"}>{becomes}</b>
            <span className="aside block">
              {system}, {path} in {document}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
