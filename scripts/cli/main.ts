#!/usr/bin/env node
import { existsSync } from "node:fs";
import { isUserError } from "../../lib/errors";
import { outageOf } from "../../lib/runtime/outages";
import { printError } from "./command";

interface Command {
  usage: string;
  summary: string;
  /** Each command is loaded only when it runs, so that `score` starts without the site. */
  load(): Promise<{ run(args: string[]): Promise<void> }>;
}

const ANSWER_PICKS = "[--answer-path PATH] [--id-key KEY] [--folder FOLDER]";
const TRUTH_PICKS =
  "[--truth-files FOLDER|FILE] [--truth-path PATH] [--truth-id KEY] [--date-order day-first|month-first]";

const COMMANDS: Record<string, Command> = {
  serve: {
    usage: "[--no-worker] [--dev]",
    summary: "Run the site",
    load: () => import("./serve"),
  },
  score: {
    usage: `BENCHMARK PREDICTIONS... [--rules unified|declared] [--judge [PROVIDER:MODEL]] [--json]
        [--time-limit SECONDS] [--baseline OLD [--max-drop POINTS] [--markdown]]
        [--attempted] [--cells FILE] [--habits (with --json)]
        ${ANSWER_PICKS}
        ${TRUTH_PICKS}`,
    summary: "Score predictions with no database or server",
    load: () => import("./score"),
  },
  generate: {
    usage: "OUT --seed N [--documents N]",
    summary: "Write a synthetic benchmark, with PDFs, ground truth and evidence",
    load: () => import("./generate"),
  },
  install: {
    usage: "NAME... [--dry-run] [--replace] [--discard-reviews]",
    summary:
      "Fetch an official board whole, and score its published outputs: llamaindex, llamaindex-pro, contextual, docubench, longlistbench or all",
    load: () => import("./install"),
  },
  import: {
    usage: `[SOURCE] --slug SLUG [--name NAME] [--hidden] [--private] [--replace] [--discard-reviews]
        [--judge PROVIDER:MODEL] [--reported CSV] [--runs RUNS] [--credit TEXT] [--dry-run]
        ${TRUTH_PICKS}`,
    summary:
      "Make a benchmark, or its next version, from a folder, a zip, hf:owner/name or github:owner/name; add others' figures or outputs",
    load: () => import("./import"),
  },
  token: {
    usage: "--email EMAIL [--admin] [--take-over]",
    summary: "Make the account if need be, and print a new API token",
    load: () => import("./token"),
  },
  submit: {
    usage: `PREDICTIONS... --url URL --benchmark SLUG --system NAME [--publish] [--json] [--min-f1 FRACTION]
        [--organisation TEXT] [--category TEXT] [--link URL] [--notes TEXT] [--total-cost USD] [--timeout SECONDS]
        [--team NAME] [--label TEXT] [--commit TEXT] [--repeats] [--repeat-group NAME]
        ${ANSWER_PICKS}
        [--baseline ID|pinned [--max-drop POINTS] [--markdown]]`,
    summary: "Upload predictions with EXTRACTBENCH_TOKEN, wait, and print the result",
    load: () => import("./submit"),
  },
  run: {
    usage: `BENCHMARK --extractor PROVIDER:MODEL|SERVICE[:TIER]|command:"PROGRAM"|BASELINE --out FILE.jsonl
        [--limit N] [--max-cost USD] [--concurrency N] [--timeout SECONDS] [--retry-failed] [--dry-run]
        [--repeat N] [--instructions FILE] [--page-price USD]
        [--input-price USD --output-price USD] [--cached-price USD] [--cache-write-price USD] (per million tokens)
        [--structured] [--citations] [--confidence] [--input pdf|text] [--max-output-tokens N]
        [--temperature T] [--provider-options JSON] [--base-url URL]
        (PROVIDER is openai, anthropic, google, openrouter or compatible;
        SERVICE is llamaextract, reducto, extend, landingai, mistral-ocr or datalab)`,
    summary:
      "Run a model, a service, a program or a baseline on a folder or a board's address, and write predictions",
    load: () => import("./run"),
  },
  lint: {
    usage: `BENCHMARK [--rules unified|declared] [--json]
        ${TRUTH_PICKS}`,
    summary: "List the faults in a benchmark's schemas, ground truth and evidence",
    load: () => import("./lint"),
  },
  consensus: {
    usage: "BENCHMARK PREDICTIONS... [--out FOLDER] [--rules unified|declared] [--json]",
    summary: "Audit ground truth, or draft it, from the agreement of several systems",
    load: () => import("./consensus"),
  },
  combine: {
    usage: "BENCHMARK PREDICTIONS... --out FILE [--rules unified|declared] [--json]",
    summary: "Merge several runs into one by a vote, with their agreement as its confidence",
    load: () => import("./combine"),
  },
  worker: {
    usage: "",
    summary: "Work on the jobs of the site at DATABASE_URL",
    load: () => import("./worker"),
  },
  "reset-link": {
    usage: "--email EMAIL",
    summary: "Print a link that sets an account's password",
    load: () => import("./reset-link"),
  },
  backup: {
    usage: "FILE",
    summary: "Write the whole database to a file",
    load: () => import("./backup"),
  },
  restore: {
    usage: "FILE",
    summary: "Fill an empty database from a backup",
    load: () => import("./restore"),
  },
};

function help(): string {
  const lines = Object.entries(COMMANDS).map(
    ([name, { usage, summary }]) => `  ${name} ${usage}\n      ${summary}`,
  );
  return `Usage: extractbench COMMAND\n\n${lines.join("\n")}`;
}

/** Nothing for a fault in our code, whose stack is worth printing. */
function messageFor(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if (isUserError(error) || error.name === "SchemaError") return error.message;
  const outage = outageOf(error);
  if (outage) return outage.message;
  if ("syscall" in error) return error.message;
  // Prisma quotes the calling code above its reason, and Node would add a line of Prisma's own.
  // What Postgres itself sends has a severity.
  if (/^(PrismaClient|DriverAdapter)/.test(error.name) || "severity" in error)
    return `The database refused a request: ${error.message.trim().split("\n").at(-1)}`;
  return undefined;
}

// Only the package's own: the .env of the folder in which a command happens to run may name another
// project's database.
const envFile = new URL("../.env", import.meta.url);
if (existsSync(envFile)) process.loadEnvFile(envFile);

const [name = "", ...args] = process.argv.slice(2);
const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
const usage = `Usage: extractbench ${name} ${command?.usage}`;

// A closed pipe, as under `| head`, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : 1),
);
// Nor does work stop because nobody reads its progress any more.
process.stderr.on("error", () => {});

if (["help", "--help", "-h"].includes(name)) {
  console.log(help());
} else if (!command) {
  printError(`${name ? `There is no command "${name}".\n\n` : ""}${help()}`);
  process.exitCode = 2;
} else if (args.includes("--help") || args.includes("-h")) {
  console.log(`${command.summary}.\n${usage}`);
} else {
  try {
    await (await command.load()).run(args);
  } catch (error) {
    const message = messageFor(error);
    if (message === undefined) throw error;
    const misused = isUserError(error) && error.code === "bad_request";
    printError(misused ? `${message}\n${usage}` : message);
    process.exit(misused ? 2 : 1);
  }
}
