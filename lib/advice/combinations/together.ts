import pMap from "p-map";
import type { Viewer } from "../../accounts/viewer";
import { isPartial, type Entry } from "../../leaderboard/rankings/entries";
import type { Standings } from "../../leaderboard/rankings/standings";
import { MIN_DOCUMENTS_TO_TELL } from "../../stats/sample";
import type { Needs } from "../needs";
import type { Option } from "../options";
import { pricerOf, type Setting } from "../pricer";
import { combinationsOf } from "./best";
import { madeCombinations } from "./make";
import { trialOf, type Trial } from "./trial";

/** The combinations that advice on `entries` weighs: the best of a trial, and the viewer's own. */
export async function readTogether(
  viewer: Viewer,
  standings: Standings,
  entries: Entry[],
  setting: Setting,
) {
  const { slice } = setting;
  const isWorthIt = entries.length > 0 && slice.positions.length >= MIN_DOCUMENTS_TO_TELL;
  const trial: Trial = isWorthIt ? await trialOf(standings) : { state: "none" };
  const found = trial.state === "tried" ? await combinationsOf(trial, entries, setting) : undefined;

  const ranking = standings.ranking(slice);
  const runs = isWorthIt ? await madeCombinations(viewer, standings) : [];
  const made = runs
    .map((run) => ({ run, entry: ranking.entryOf(run) }))
    .filter(({ entry }) => !isPartial(entry));
  const pricers = await pMap(made, ({ entry, run }) => pricerOf(entry, run, setting), {
    concurrency: 2,
  });

  function optionsFor(needs: Needs, allows: (entry: Entry) => boolean): Option[] {
    const best = found?.bestFor(needs, allows);
    const isBarred = (id: string) =>
      ranking.entries.some((entry) => entry.id === id && !allows(entry));
    const own = pricers
      .map((price) => price(needs))
      .filter((each) => !each.combines!.some(isBarred));
    if (!best) return own;
    // A run that was made of the trial's winner would be judged on the documents that chose it.
    const twin = own.find(({ combines }) => combines!.join() === best.entry.id);
    const entry = { ...best.entry, submissionId: twin?.entry.id ?? null };
    return [{ ...best, entry }, ...own.filter((each) => each !== twin)];
  }
  const progress = trial.state === "trying" ? trial : undefined;
  return {
    state: trial.state,
    progress,
    tried: found?.tried ?? 0,
    surest: found?.surest,
    optionsFor,
  };
}
