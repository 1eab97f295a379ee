// A receipt in words, for its own page and for a comparison.
import { count, day, dollars, plural } from "@/lib/display";
import type { ShownReceipt } from "@/lib/paid-runs/read";
import { pricesText } from "./words";

const SETTINGS: Record<string, string> = {
  structured: "structured output",
  citations: "citations",
  confidence: "confidence",
};

const distinct = (texts: (string | undefined)[]) => [...new Set(texts)].filter(Boolean).join("; ");

function settingsText(settings: ShownReceipt["starts"][number]["settings"] = {}): string {
  const parts = Object.keys(SETTINGS).flatMap((name) => (settings[name] ? SETTINGS[name]! : []));
  if (settings.temperature !== undefined) parts.push(`temperature ${settings.temperature}`);
  if (settings.input === "text") parts.push("the text layer, in place of the PDF");
  return parts.length ? `With ${parts.join(", ")}` : "The defaults";
}

function costText({ costUsd, unmeteredUsd }: ShownReceipt): string {
  const lost = `, and at most ${dollars(unmeteredUsd)} for requests that ended with no bill`;
  return (costUsd === null ? "Unknown" : dollars(costUsd)) + (unmeteredUsd ? lost : "");
}

export const instructionsOf = ({ starts }: ShownReceipt) => starts.at(-1)?.instructions ?? "";

/** What the benchmark added to the run's own instructions, each text once. */
export function benchmarkInstructionsOf(receipt: ShownReceipt): string[] {
  const own = instructionsOf(receipt);
  const texts = Object.values(receipt.requests).map(({ instructions = "" }) =>
    instructions.slice(own.length).trim(),
  );
  return [...new Set(texts)].filter(Boolean).sort();
}

/** How the run was set up, by label. */
export const setupTermsOf = ({ extractor, starts }: ShownReceipt) => ({
  "Model or tier": extractor.replace(/ \(.*/, ""),
  "Sent to": distinct(starts.map(({ recipient }) => recipient)),
  Settings: distinct(starts.map(({ settings }) => settingsText(settings))),
  Prices: distinct(starts.map(({ prices }) => pricesText(prices))),
});

export const datesOf = ({ starts }: ShownReceipt) => distinct(starts.map(({ date }) => day(date)));

/** What came of it, by label. */
export function outcomeTermsOf(receipt: ShownReceipt) {
  const { documents, failed, converted, retries } = receipt;
  const sent = [
    `${count(documents)} sent`,
    failed && `${count(failed)} failed`,
    converted && `${count(converted)} converted first`,
    plural(retries, "retry", "retries"),
  ];
  return {
    Date: datesOf(receipt),
    Documents: sent.filter(Boolean).join(", "),
    "Measured cost": costText(receipt),
  };
}
