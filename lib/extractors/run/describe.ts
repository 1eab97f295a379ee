// A run's plan and progress, in words.
import { dollars, plural } from "../../display";
import { sum } from "../../stats/sample";
import type { Extractor } from "../extractor";
import type { DocumentList, Remarks } from "./documents";
import type { RunPlan } from "./plan";
import type { RunState } from "./run-documents";

const IDS_SHOWN = 10;
const NOTES_SHOWN = 20;

export function describePassedOver(remarks: Remarks): string[] {
  return [...remarks].map(([reason, ids]) => {
    const more = ids.length > IDS_SHOWN ? ` and ${ids.length - IDS_SHOWN} more` : "";
    return `Passed over, since ${reason}: ${ids.slice(0, IDS_SHOWN).join(", ")}${more}.`;
  });
}

function describeNotes(notes: Remarks): string[] {
  const lines = [...notes].map(([note, ids]) => `${note} (${plural(ids.length, "document")}).`);
  const more = lines.length - NOTES_SHOWN;
  if (more <= 0) return lines;
  return [
    ...lines.slice(0, NOTES_SHOWN),
    `The receipt's schemas show ${plural(more, "more change")}.`,
  ];
}

function describeBill({ likelyUsd, worstUsd }: RunPlan, { provider }: Extractor): string {
  if (likelyUsd === null)
    return provider ? "Its prices are unknown: give --input-price and --output-price." : "";
  const { source, date } = provider?.prices ?? {};
  const prices = date ? ` Prices are from ${source}, as of ${date}.` : "";
  const worst = worstUsd ? `, and one document may cost up to ${dollars(worstUsd)}` : "";
  return `The likely bill is ${dollars(likelyUsd)}${worst}.${prices}`;
}

export function describePlan(plan: RunPlan, list: DocumentList, extractor: Extractor): string {
  const waiting = plan.waiting.map(({ document }) => document);
  const pages = sum(waiting.map((document) => document.pages ?? 0));
  const atLeast = waiting.some((document) => !document.pages) ? "at least " : "";
  const done = list.documents.length - waiting.length - [...plan.refused.values()].flat().length;
  const passedOver = [list.passedOver, plan.refused].flatMap(describePassedOver);
  const recipient = waiting.length && extractor.provider?.recipient;
  return [
    `To run with ${extractor.name}: ${plural(waiting.length, "document")}, ${atLeast}${plural(pages, "page")}.`,
    recipient && `They are sent to ${recipient}.`,
    done && `Already in the file: ${plural(done, "document")}.`,
    ...passedOver,
    passedOver.length && "A document that is passed over gets no line, and scores zero.",
    ...describeNotes(plan.notes),
    waiting.length && describeBill(plan, extractor),
  ]
    .filter(Boolean)
    .join("\n");
}

export function describeState({ done, total, failed, costUsd }: RunState): string {
  return `${done} of ${total}, ${failed} failed, ${costUsd === null ? "cost unknown" : dollars(costUsd)}`;
}
