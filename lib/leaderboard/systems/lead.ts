import { inPoints, intervalText, percent, plural } from "../../display";
import { isPartial, isUncited } from "../rankings/entries";
import { METRICS } from "../scores/figures";
import type { Place } from "./place";
import { extremesOf, type Strength } from "./strengths";

const UNRANKED = {
  "by authors": "whose publisher leaves it out of the ranking",
  "self-reported": "as its maker reports it, so it is not ranked",
  outdated:
    "as reported before the ground truth or the rules were changed here, so it is not ranked",
};

function standingText({
  standings,
  ranking,
  entry,
  figure,
  rivals,
  rank,
  isOnBoard,
}: Place): string {
  const { name } = standings.benchmark;
  const label = METRICS[figure].label.toLowerCase();
  const score = `${percent(entry[figure])} ${label}${entry.repeats ? ` (the mean of ${entry.repeats} runs)` : ""}`;
  if (rank === null) {
    const why = ranking.whyUnranked(entry)!;
    if (entry[figure] === null || why === "no figure")
      return `It is not ranked on ${name}, which reports no figure for its ${label}.`;
    return `It has ${score} on ${name}, ${UNRANKED[why]}.`;
  }
  const ranks = isOnBoard ? "It ranks" : "It is not on the board. Its newest run would rank";
  return `${ranks} ${rank} of ${rivals.length + 1} on ${name}, with ${score}.`;
}

function extremesText({ rank, rivals }: Place, strengths: Strength[]): string {
  if (!rank || !rivals.length) return "";
  const { strongest, weakest } = extremesOf(strengths, { rank, of: rivals.length + 1 });
  const told = ({ phrase, rank, of, tied }: Strength) =>
    `${phrase} (rank ${rank} of ${of}${tied ? `, level with ${plural(tied, "other")}` : ""})`;
  const claims = [
    strongest && `strongest ${told(strongest)}`,
    weakest && `weakest ${told(weakest)}`,
  ].filter(Boolean);
  return claims.length ? `Against the others, it is ${claims.join(" and ")}.` : "";
}

/** What a system's page opens with. */
export function leadOf(place: Place, strengths: Strength[]) {
  const { entry, figure, rivals, unsettled, standings } = place;
  if (unsettled) {
    const range = unsettled.ranges.get(entry.id);
    return {
      headline: `It has no rank on ${standings.benchmark.name} yet, because open questions about the ground truth can change the winner.`,
      details: range ? `Its accuracy could be ${intervalText(range)}%.` : "",
      caveat: "",
    };
  }
  const behind = (rivals[0]?.[figure] ?? 0) - (entry[figure] ?? 1);
  const details = [
    behind >= 0.0005 && `That is ${inPoints(behind)} points behind ${rivals[0]!.system}.`,
    extremesText(place, strengths),
    isUncited(entry, "wordF1") &&
      `It gives no ${isUncited(entry, "pageF1") ? "" : "word "}evidence for its values.`,
  ];
  return {
    headline: standingText(place),
    details: details.filter(Boolean).join(" "),
    caveat: isPartial(entry)
      ? `It attempted only ${entry.attempted} of the ${entry.documents} documents, and a skipped document scores zero.`
      : "",
  };
}
