import { plural } from "../../lib/display";
import { DEFAULT_DOCUMENTS, writeBenchmark } from "../../lib/synthetic/generate";
import { numberFlag, print, progress, readArguments, required } from "./command";

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, ["OUT"], {
    seed: { type: "string" },
    documents: { type: "string" },
  });
  const [folder] = positionals;
  const seed = required(values.seed, "--seed");
  const documents =
    numberFlag(values.documents, "--documents", { whole: true, least: 1 }) ?? DEFAULT_DOCUMENTS;
  await writeBenchmark(folder, { seed, documents, onProgress: progress("Generated") });
  print(`Wrote ${plural(documents, "document")} to ${folder}.`);
}
