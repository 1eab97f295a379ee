import { UserError } from "../../errors";
import type { Json } from "../../scoring/json";
import type { SourceFile } from "../files";
import { readNumber } from "../places";
import { CitationReader } from "./citations";
import { jsonFiles } from "./json-files";
import { DocumentNames } from "./names";
import { readOutput } from "./output";
import { jsonLines, RECORD_EXAMPLE } from "./records";
import { runLlama } from "./run-llama";
import type { FormatContext, Prediction, Problem, RawPrediction } from "./types";

/** The first format to claim a file reads it. */
const FORMATS = [runLlama, jsonLines, jsonFiles];
const MOST_PROBLEMS = 1000;

export interface DocumentDirectory {
  ids: string[];
  schemaOf(id: string): Json;
}

/** Reads an upload one document at a time. Its problems are complete once the iteration has ended. */
export class PredictionReader implements Iterable<Prediction> {
  readonly problems: Problem[] = [];
  private readonly names: DocumentNames;
  private readonly citations = new CitationReader();
  private readonly origins = new Map<string, string>();
  private unlisted = 0;

  constructor(
    private readonly files: SourceFile[],
    private readonly directory: DocumentDirectory,
  ) {
    this.names = new DocumentNames(directory.ids);
  }

  *[Symbol.iterator](): Iterator<Prediction> {
    const fallbacks: RawPrediction[] = [];
    for (const raw of this.rawPredictions()) {
      if (raw.fallback) fallbacks.push(raw);
      else yield* this.accept(raw);
    }
    for (const raw of fallbacks) yield* this.accept(raw);

    if (!this.origins.size) throw this.nothingMatches();
    if (this.unlisted) this.problems.push({ file: "", message: `${this.unlisted} more problems are not listed.` });
    this.problems.unshift(
      ...this.citations.warnings().map((message) => ({ file: "", message, warning: true as const })),
    );
  }

  private *rawPredictions(): Iterable<RawPrediction> {
    const context: FormatContext = {
      files: this.files,
      report: (problem) => this.report(problem.file, () => problem.message),
      schemaOf: (name) => {
        const id = this.names.find(name);
        return id === undefined ? undefined : this.directory.schemaOf(id);
      },
    };
    const readers = FORMATS.map((format) => format(context));
    for (const file of this.files) {
      const found = readers.reduce<Iterable<RawPrediction> | undefined>(
        (claimed, read) => claimed ?? read(file),
        undefined,
      );
      if (found) yield* found;
      else this.report(file.name, () => "Passed over: it is not JSON, JSON Lines, a zip or a gzip file.");
    }
  }

  private *accept(raw: RawPrediction): Iterable<Prediction> {
    const { file, name, line } = raw;
    const id = this.names.find(name);
    if (id === undefined) {
      const broken = raw.broken ? ` Also, at line ${raw.broken.line}, ${raw.broken.detail}.` : "";
      const subject = name === file ? "Its name" : `${line ? `Line ${line}: ` : ""}"${name.slice(0, 200)}"`;
      return this.report(
        file,
        () => `${subject} matches no document. The nearest id is "${this.names.nearest(name)}".${broken}`,
      );
    }
    const origin = line ? `${file}, line ${line}` : name === file ? file : `${file} ("${name}")`;
    const earlier = this.origins.get(id);
    if (earlier && raw.fallback)
      return this.report(file, () => `The error for ${id} is passed over: ${earlier} counts for it.`);
    if (earlier)
      throw new UserError("bad_input", `There are two predictions for "${id}": ${earlier} and ${origin}. Keep one.`);
    this.origins.set(id, origin);

    const { citations, malformed } = this.citations.read(raw.citations);
    if (malformed) {
      this.report(
        file,
        () =>
          `${id}: ${malformed} of its citations are malformed. "citations" is a list of {"field_path", "page", "bbox": [x, y, width, height]}.`,
      );
    }
    const amount = (key: "cost_usd" | "latency_ms" | "pages", fits: (value: number) => boolean) => {
      const value = readNumber(raw[key]);
      if (value !== null && fits(value)) return value;
      if ((raw[key] ?? null) !== null)
        this.report(file, () => `${id}: "${key}" is not a usable number, so it counts as unknown.`);
      return null;
    };
    const isAmount = (value: number) => value >= 0 && value < 1e12;
    const prediction: Prediction = {
      id,
      file,
      costUsd: amount("cost_usd", isAmount),
      latencyMs: amount("latency_ms", isAmount),
      pages: amount("pages", (value) => Number.isInteger(value) && value > 0 && value < 1e9),
      ...readOutput(raw, citations, () => this.directory.schemaOf(id)),
    };
    const { failure } = prediction;
    if (failure)
      this.report(
        file,
        () => `${id} scores zero (${failure.cause}). ${failure.message.replace(/^./, (first) => first.toUpperCase())}`,
      );
    yield prediction;
  }

  /** The message is made only if it will be listed: finding the nearest id is slow. */
  private report(file: string, message: () => string): void {
    if (this.problems.length < MOST_PROBLEMS) this.problems.push({ file, message: message() });
    else this.unlisted++;
  }

  private nothingMatches(): UserError {
    const causes = this.problems.slice(0, 3).map(({ file, message }) => `${file}: ${message}`);
    const [id] = this.directory.ids;
    const expected = `Expected JSON Lines such as ${RECORD_EXAMPLE.replace("folder/document", () => id!)}, or one JSON file per document, such as "${id}.json".`;
    return new UserError(
      "bad_input",
      [
        "No prediction matches a document of this benchmark.",
        ...(causes.length ? causes : ["The upload is empty."]),
        expected,
      ].join("\n"),
    );
  }
}
