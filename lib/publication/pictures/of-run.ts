import { isVerifiedName } from "../../accounts/teams/name";
import type { Viewer } from "../../accounts/viewer";
import { longDay } from "../../display";
import { partialNote, standingOf } from "../../leaderboard/rankings/entries";
import { STANDING_WORDS } from "../../leaderboard/rankings/standing-words";
import { readSubmission } from "../../leaderboard/runs/submission";
import { figureText, METRICS } from "../../leaderboard/scores/figures";
import { summaryOf } from "../../leaderboard/scores/runs";
import { interestIn } from "./of-ranking";
import type { Picture } from "./types";

const SHOWN = ["valueF1", "perfectRate", "wordF1", "validRate", "costPerPage"] as const;

export async function runPicture(viewer: Viewer, id: string): Promise<Picture> {
  const { submission, mean, slice } = await readSubmission(viewer, id, { tag: [] });
  const { benchmark, organisation, profile, system, createdAt } = submission;
  const summary = mean && summaryOf(benchmark, mean, slice);
  const known = summary ? SHOWN.filter((name) => name === "valueF1" || summary[name]) : [];
  const about = [
    STANDING_WORDS[standingOf(submission)].label,
    summary && partialNote(summary),
    mean?.repeats && `mean of ${mean.repeats.length} runs`,
    `on ${benchmark.name}`,
  ];
  return {
    title: system,
    subtitle: about.filter(Boolean).join(", "),
    verifiedName: isVerifiedName(organisation, profile) ? organisation : undefined,
    rows: known.map((name) => ({ name: METRICS[name].label, value: figureText(summary!, name) })),
    date: `Submitted ${longDay(createdAt)}`,
    interest: interestIn(benchmark.slug),
  };
}
