import { UserError } from "../../errors";
import type { SourceFile } from "../files";
import { decodeJsonText } from "../json-text";
import { toStorable } from "../text";
import { holdsAnswer } from "./answer/find";
import { Shape } from "./answer/shape";
import { MAX_PROBLEMS, repeatedKey, type FileFindings } from "./check";
import { jsonFiles, jsonLines, textFiles } from "../entries/json-files";
import { DocumentNames } from "../entries/names";
import { NotANumbers } from "../entries/not-a-number";
import { RECORD_EXAMPLE } from "../entries/records";
import { runLlamaFolder } from "./run-llama-folder";
import type { SharedLines } from "../entries/shared-lines";
import type { DocumentDirectory, Entry, FormatContext } from "./types";

/** The first format to claim a file reads it. */
const FORMATS = [runLlamaFolder, jsonLines, jsonFiles, textFiles];

/** Past this many, and a few for each document, the upload is something other than predictions. */
const HOPELESS = 20_000;
/** Finding the nearest id compares a name with every id. */
const MAX_SUGGESTIONS = 200;

export interface MatchedEntry extends Entry {
  id: string;
  /** How many documents came before it in the upload. */
  order: number;
}

function originOf({ name, file, line, item, isNamedByFolder }: Entry): string {
  if (line || item) return `${file}, ${line ? `line ${line}` : `item ${item}`}`;
  return name === file || isNamedByFolder ? file : `${file} ("${name}")`;
}

/** Splits an upload into one entry a document, or refuses it. */
export class EntryReader implements Iterable<MatchedEntry> {
  readonly findings: FileFindings = { problems: [], unlisted: 0 };
  readonly notANumbers = new NotANumbers();
  private readonly names: DocumentNames;
  private readonly origins = new Map<string, string>();
  private readonly filesInFolder = new Map<string | undefined, number>();

  constructor(
    private readonly files: SourceFile[],
    private readonly directory: DocumentDirectory,
    private readonly sharedLines?: SharedLines,
  ) {
    this.names = new DocumentNames(directory.ids, new Set(files.map(({ name }) => name)));
  }

  *[Symbol.iterator](): Iterator<MatchedEntry> {
    const fallbacks = { listed: [] as Entry[], dropped: [] as Entry[] };
    for (const entry of this.entries()) {
      if (entry.fallback) fallbacks[entry.fallback].push(entry);
      else if (this.isSideFile(entry))
        this.report(
          entry.file,
          () => "Passed over: it holds no answer, and its folder has other files.",
        );
      else yield* this.match(entry);
    }
    for (const entry of [...fallbacks.listed, ...fallbacks.dropped]) yield* this.match(entry);
    if (!this.origins.size)
      throw this.refusal("No prediction matches a document of this benchmark.");
  }

  private *entries(): Iterable<Entry> {
    const context: FormatContext = {
      files: this.files,
      report: (problem) => this.report(problem.file, () => problem.message),
      countProblems: () => this.findings.problems.length + this.findings.unlisted,
      sharedLines: this.sharedLines,
      matches: (name) => this.names.matches(name),
      folderOwner: (file) => this.names.folderOwner(file),
      schemaOf: (id) => this.directory.schemaOf(id),
      parse: (bytes, file, start = 1) =>
        this.notANumbers.parse(decodeJsonText(bytes, file), file, start, ({ key, line }) =>
          this.report(file, () => `Line ${start + line - 1}: ${repeatedKey(key)}`),
        ),
    };
    const readers = FORMATS.map((format) => format(context));
    for (const file of this.files) {
      const found = readers.reduce<Iterable<Entry> | undefined>(
        (claimed, read) => claimed ?? read(file),
        undefined,
      );
      if (found) yield* found;
      else
        this.report(
          file.name,
          () => "Passed over: it is not JSON, JSON Lines, a zip or a gzip file.",
        );
    }
  }

  /** A document's folder may also hold its schema, a log or a job's metadata. */
  private isSideFile(entry: Entry): boolean {
    if (!entry.isNamedByFolder) return false;
    if (!this.filesInFolder.size) {
      for (const { name } of this.files.filter(({ name }) => /\.json$/i.test(name))) {
        const owner = this.names.folderOwner(name);
        this.filesInFolder.set(owner, (this.filesInFolder.get(owner) ?? 0) + 1);
      }
    }
    if ((this.filesInFolder.get(entry.name) ?? 0) < 2 || entry.broken) return false;
    return !holdsAnswer(entry, Shape.of(this.directory.schemaOf(entry.name)));
  }

  private *match(entry: Entry): Iterable<MatchedEntry> {
    const id = this.names.find(entry.name);
    if (id === undefined) return this.report(entry.file, () => this.describeUnknown(entry));
    const origin = originOf(entry);
    const earlier = this.origins.get(id);
    if (earlier && entry.fallback === "dropped") return;
    if (earlier && entry.fallback)
      return this.report(
        entry.file,
        () => `The error for ${id} is passed over: ${earlier} counts for it.`,
      );
    if (earlier) {
      const both =
        earlier === origin
          ? `${origin} comes twice, perhaps from two runs`
          : `${earlier} and ${origin}`;
      throw new UserError("bad_input", `There are two predictions for "${id}": ${both}. Keep one.`);
    }
    const order = this.origins.size;
    this.origins.set(id, origin);
    yield { ...entry, id, order };
  }

  private describeUnknown({ name, file, line, broken }: Entry): string {
    const subject =
      name === file ? "Its name" : `${line ? `Line ${line}: ` : ""}"${name.slice(0, 200)}"`;
    const nearest =
      this.findings.problems.length < MAX_SUGGESTIONS
        ? ` The nearest id is "${this.names.nearest(name)}".`
        : "";
    const fault = broken ? ` Also, at line ${broken.line}, ${broken.detail}.` : "";
    return `${subject} matches no document.${nearest}${fault}`;
  }

  /** The message is made only if it will be listed. */
  private report(file: string, message: () => string): void {
    const { findings } = this;
    if (findings.problems.length < MAX_PROBLEMS)
      findings.problems.push({ file, message: message(), order: this.origins.size });
    else if (++findings.unlisted > HOPELESS + 5 * this.directory.ids.length)
      throw this.refusal(`Reading stopped after ${MAX_PROBLEMS + findings.unlisted} problems.`);
  }

  private refusal(reason: string): UserError {
    const causes = this.findings.problems
      .slice(0, 3)
      .map(({ file, message }) => `${file}: ${message}`);
    const [id] = this.directory.ids;
    const expected = `Expected JSON Lines such as ${RECORD_EXAMPLE.replace("folder/document", () => id!)}, or one JSON file per document, such as "${id}.json".`;
    const lines = [reason, ...(causes.length ? causes : ["The upload is empty."]), expected];
    return new UserError("bad_input", toStorable(lines.join("\n")));
  }
}
