import { ChoiceMenu, MenuButton, MenuLink } from "@/components/ui/menu";
import { varied, type Here } from "@/components/ui/url";
import { policyOf } from "@/lib/accounts/policy";
import { KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import type { Benchmark } from "@/lib/store/generated/client";
import { OpenWeightsToggle } from "./open-weights";
import type { BoardProps } from "./props";
import { SliceMenus } from "./slice-bar";

const EXPORTS = { csv: "CSV", json: "JSON", md: "Markdown" };
const FOR_PAPERS = { tex: "LaTeX" };

function KindMenu({ board, query, here }: BoardProps) {
  const kinds = KIND_NAMES.filter((kind) => board.ranked.some((entry) => entry.kind === kind));
  if (kinds.length < 2 && !query.kind && !query.category) return null;
  const choices = [undefined, ...kinds].map((kind) => ({
    label: kind ? KINDS[kind].label : "All",
    href: varied(here, { kind, category: null }),
    chosen: kind === query.kind && !query.category,
  }));
  return (
    <ChoiceMenu
      label={`Systems: ${query.category || (query.kind ? KINDS[query.kind].label : "all")}`}
      choices={choices}
    />
  );
}

function OpenWeights({ board, query, here }: BoardProps) {
  if (!query.open && !board.ranked.some(({ openWeights }) => openWeights)) return null;
  return <OpenWeightsToggle isOn={!!query.open} here={here} />;
}

export function TimeLimitMenu({ standings, here }: { standings: Standings; here: Here }) {
  if (standings.timeLimit === "none") return null;
  const lifted = standings.timeLimit === "lifted";
  const choices = [
    {
      label: "A late document scores zero",
      href: varied(here, { untimed: null }),
      chosen: !lifted,
    },
    {
      label: "Every document counts, however slow",
      href: varied(here, { untimed: true }),
      chosen: lifted,
    },
  ];
  return <ChoiceMenu label={`Time limit: ${lifted ? "off" : "on"}`} choices={choices} />;
}

interface ExportProps {
  name: string;
  /** The API's address for the view, with a query to which the format is added. */
  href: string;
  benchmark: Benchmark;
}

export function ExportMenu({ name, href, benchmark }: ExportProps) {
  const formats = { ...EXPORTS, ...(policyOf(benchmark).isContest && FOR_PAPERS) };
  return (
    <MenuButton label="Export">
      {Object.entries(formats).map(([format, label]) => (
        <MenuLink key={format} href={`${href}&format=${format}`} download={`${name}.${format}`}>
          {label}
        </MenuLink>
      ))}
    </MenuButton>
  );
}

/** All that narrows a ranking. */
export function Filters(props: BoardProps) {
  const { board, here } = props;
  const { standings, slice } = board;
  return (
    <>
      <SliceMenus catalog={standings.catalog} slice={slice} here={here} />
      <KindMenu {...props} />
      <OpenWeights {...props} />
      <TimeLimitMenu standings={standings} here={here} />
    </>
  );
}
