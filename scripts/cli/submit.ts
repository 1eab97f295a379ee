import { randomUUID } from "node:crypto";
import { openAsBlob } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "../../lib/errors";
import { listPath } from "../../lib/formats/files";
import { checkLimit } from "../../lib/formats/limits";
import type { UploadCheck } from "../../lib/formats/predictions/check";
import type { Problem } from "../../lib/formats/predictions/types";
import type { Summary } from "../../lib/scoring";
import { setting } from "../../lib/settings";
import {
  numberFlag,
  print,
  printError,
  progress,
  readArguments,
  required,
  usageError,
} from "./command";
import { describeResult } from "./report";

const ATTEMPTS = 6;
const MAX_WAIT_SECONDS = 120;

interface Result {
  status: string;
  error: string | null;
  visibility: string;
  publishNote: string | null;
  signature: string;
  progress: { done: number; total: number } | null;
  summary: Summary;
  problems: Problem[];
}

/** Reads the whole answer, so that one that breaks off counts as no answer. */
async function exchange(url: URL, init: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: "manual" });
  await response.clone().arrayBuffer();
  return response;
}

/**
 * Tries again while the site is away or busy. The idempotency key makes that safe for an upload
 * too.
 */
async function call<T>(url: URL, init: RequestInit): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const response = await exchange(url, init).catch((error: Error) =>
      messageOf(error.cause ?? error),
    );
    const answered = typeof response !== "string";
    const body = answered
      ? ((await response.json().catch(() => undefined)) as
          { error?: { message: string } } | undefined)
      : undefined;
    if (answered && response.ok && body) return body as T;
    const reason = answered
      ? (body?.error?.message ??
        `${url.origin} answered ${response.status}, and not as a leaderboard does. Check --url.`)
      : `${url.origin} cannot be reached: ${response}`;
    const seconds = Number((answered && response.headers.get("retry-after")) || 2 ** (attempt - 1));
    const passing = !answered || response.status >= 500 || response.status === 429;
    if (!passing || attempt === ATTEMPTS || !(seconds <= MAX_WAIT_SECONDS))
      throw new UserError("unavailable", reason);
    printError(`${reason} Trying again in ${seconds} s.`);
    await sleep(seconds * 1000);
  }
}

export async function run(args: string[]): Promise<void> {
  const text = { type: "string" } as const;
  const { values, positionals } = readArguments(args, ["PREDICTIONS..."], {
    ...{
      url: text,
      benchmark: text,
      system: text,
      team: text,
      organisation: text,
      category: text,
      link: text,
      notes: text,
      label: text,
      commit: text,
      "total-cost": text,
      "min-f1": text,
      timeout: text,
      "answer-path": text,
    },
    publish: { type: "boolean", default: false },
    json: { type: "boolean" },
  });
  const site = required(values.url, "--url");
  const slug = required(values.benchmark, "--benchmark");
  const system = required(values.system, "--system");
  if (!/^https?:\/\//.test(site) || !URL.canParse(site))
    throw usageError("--url must start with http:// or https://.");
  const leastF1 = numberFlag(values["min-f1"], "--min-f1") ?? 0;
  const timeout = numberFlag(values.timeout, "--timeout") ?? 3600;
  if (leastF1 > 1) throw usageError(`--min-f1 is a fraction, such as 0.9, but is ${leastF1}.`);
  const headers = {
    authorization: `Bearer ${required(setting("EXTRACTBENCH_TOKEN"), "The EXTRACTBENCH_TOKEN variable")}`,
    "idempotency-key": randomUUID(),
  };

  const files = (await Promise.all(positionals.map(listPath))).flat();
  checkLimit(
    "upload",
    files.reduce((total, { size }) => total + size, 0),
    "The upload",
  );
  const body = new FormData();
  const { team, organisation, category, link, notes, label, commit, publish } = values;
  for (const [name, value] of Object.entries({
    system,
    team,
    organisation,
    category,
    link,
    notes,
    label,
    commit,
    publish,
    totalCost: values["total-cost"],
    answerPath: values["answer-path"],
  })) {
    if (value !== undefined) body.set(name, String(value));
  }
  for (const { name, path } of files) body.append("file", await openAsBlob(path), name);
  const { id, check } = await call<{ id: string; check?: UploadCheck }>(
    new URL(`/api/v1/benchmarks/${encodeURIComponent(slug)}/submissions`, site),
    { method: "POST", headers, body },
  );

  const page = new URL(`/submissions/${id}`, site).href;
  const report = progress("Scored");
  const deadline = Date.now() + timeout * 1000;
  let result: Result;
  while (
    ["queued", "scoring"].includes(
      (result = await call<Result>(new URL(`/api/v1/submissions/${id}`, site), { headers })).status,
    )
  ) {
    if (Date.now() > deadline)
      throw new UserError(
        "unavailable",
        `Still not scored after ${timeout} s. It will finish at ${page}`,
      );
    if (result.progress?.total) report(result.progress.done, result.progress.total);
    await sleep(300);
  }
  if (result.status === "failed")
    throw new UserError("bad_input", `The submission failed: ${result.error}`);

  if (values.json) console.log(JSON.stringify({ ...result, check }));
  else
    print(
      `${describeResult({ ...result, check })}\n\n${page} (${result.visibility}) ${result.publishNote ?? ""}`.trimEnd(),
    );
  if ((result.summary.valueF1 ?? 0) < leastF1)
    throw new UserError(
      "bad_input",
      `Value F1 is ${result.summary.valueF1}, below --min-f1 ${leastF1}.`,
    );
  if (publish && result.visibility === "private")
    throw new UserError("conflict", `It was scored but not published: ${result.publishNote}`);
}
