import { findBenchmark, ownedSubmissions, visibleSubmissions } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { day, percent } from "../../display";
import { db } from "../../store/client";
import { listBoards } from "../rankings/board-list";
import { partialNote, type Entry } from "../rankings/entries";
import { kindName } from "../rankings/kinds";
import { METRICS } from "../scores/figures";
import type { OrderBy } from "../rankings/order";
import { nameRuns } from "../scores/run-names";
import { getStandings, type Standings } from "../rankings/standings";
import type { Found } from "./find-contenders";

const MAX_BOARDS = 20;
const MAX_ENTRIES = 500;
const MAX_OTHER_RUNS = 50;

export interface Choice {
  id: string;
  name: string;
  organisation?: string;
  organisationVerified?: boolean;
  /** What it is, which a search finds too. */
  about: string;
  /** Its score on the board, or the date of a run that is not there. */
  detail: string;
}

/** Entries that can be compared with each other, best first. */
export interface ChoiceGroup {
  title: string;
  note: string;
  choices: Choice[];
}

function choiceOf(entry: Entry, figure: OrderBy) {
  const about = [kindName(entry.category), partialNote(entry)].filter(Boolean).join(" · ");
  return { ...entry, about, detail: percent(entry[figure]) };
}

/** The viewer's own runs that are not on the board, and other runs of the systems chosen. */
async function otherRuns(viewer: Viewer, { version }: Standings, systemIds: string[]) {
  if (!version) return [];
  const own = viewer.account ? [ownedSubmissions(viewer)] : [];
  const runs = await db().submission.findMany({
    where: {
      AND: [visibleSubmissions(viewer), { OR: [...own, { systemId: { in: systemIds } }] }],
      benchmarkId: version.benchmarkId,
      onBoard: false,
      scorings: { some: { versionId: version.id, current: true, status: "scored" } },
    },
    orderBy: { createdAt: "desc" },
    take: MAX_OTHER_RUNS,
  });
  return runs.map(({ id, system, label, createdAt, visibility, combines }) => ({
    id,
    system,
    label,
    organisation: "",
    organisationVerified: false,
    submittedAt: createdAt,
    about: combines.length
      ? "Combination"
      : visibility === "public"
        ? "Another run"
        : "Not published",
    detail: day(createdAt),
  }));
}

async function groupOf(
  viewer: Viewer,
  standings: Standings,
  systemIds: string[] = [],
): Promise<ChoiceGroup> {
  const ranking = standings.overall;
  const { figure } = ranking;
  const entries = [...ranking.entries, ...ranking.unranked];
  const all = [
    ...entries.slice(0, MAX_ENTRIES).map((entry) => choiceOf(entry, figure)),
    ...(await otherRuns(viewer, standings, systemIds)),
  ];
  const names = nameRuns(all);
  return {
    title: `${standings.benchmark.name}${standings.table?.rules ? ", as published" : ""}`,
    note: `By ${METRICS[figure].label.toLowerCase()}`,
    choices: all.map(({ id, organisation, organisationVerified, about, detail }, at) => ({
      id,
      name: names[at]!,
      organisation,
      organisationVerified,
      about,
      detail,
    })),
  };
}

/** What can join the entries that are chosen. */
export async function choicesBeside(
  viewer: Viewer,
  { standings, contenders }: Found,
): Promise<ChoiceGroup> {
  const systemIds = contenders.flatMap(({ run }) => run?.submission.systemId ?? []);
  const group = await groupOf(viewer, standings, systemIds);
  const isChosen = (id: string) => contenders.some((contender) => contender.id === id);
  return { ...group, choices: group.choices.filter(({ id }) => !isChosen(id)) };
}

/** What a comparison can start from, on the benchmarks that the viewer may see. */
export async function firstChoices(viewer: Viewer): Promise<ChoiceGroup[]> {
  const boards = await listBoards(viewer);
  const groups = await Promise.all(
    boards.slice(0, MAX_BOARDS).map(async ({ slug }) => {
      const standings = await getStandings(await findBenchmark(viewer, slug));
      const tables = [standings, ...(standings.apart ? [standings.apart] : [])];
      return Promise.all(tables.map((table) => groupOf(viewer, table)));
    }),
  );
  return groups.flat().filter(({ choices }) => choices.length > 1);
}
