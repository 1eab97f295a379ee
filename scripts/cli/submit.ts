import { randomUUID } from "node:crypto";
import { openAsBlob } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { minute } from "../../lib/display";
import { messageOf, UserError } from "../../lib/errors";
import type { Gate } from "../../lib/evaluate/gate/verdict";
import { listPath } from "../../lib/formats/disk/files";
import { checkLimit } from "../../lib/formats/disk/limits";
import type { UploadCheck } from "../../lib/formats/predictions/check";
import type { Problem } from "../../lib/formats/predictions/types";
import type { Summary } from "../../lib/scoring";
import { setting } from "../../lib/runtime/settings";
import { sum } from "../../lib/stats/sample";
import { callerOf, type Call } from "./call-site";
import {
  numberFlag,
  print,
  printError,
  progress,
  readArguments,
  required,
  usageError,
} from "./command";
import { describeGate, GATE_OPTIONS, gateAsMarkdown, readGateFlags } from "./gate";
import { ANSWER_FLAGS, readAnswerFlags } from "./picks";
import { checkRepeats, describeRepeats, type Repeats } from "./repeats";
import { describeResult } from "./report";

interface Result {
  benchmark: string;
  status: string;
  error: string | null;
  visibility: string;
  publishNote: string | null;
  signature: string;
  progress: { done: number; total: number } | null;
  summary: Summary;
  problems: Problem[];
}

/** Before the upload, so that a mistyped id uses no quota. */
async function checkBaseline(call: Call, id: string, slug: string): Promise<void> {
  const unusable = (reason: string) => new UserError("bad_input", `--baseline ${id}: ${reason}`);
  const { benchmark, status } = await call<Result>(`/submissions/${encodeURIComponent(id)}`).catch(
    (error: unknown) => Promise.reject(unusable(messageOf(error))),
  );
  if (benchmark !== slug) throw unusable(`It is a run on ${benchmark}, not on ${slug}.`);
  if (status !== "scored") throw unusable(`It has no scores, as its status is ${status}.`);
}

async function listUpload(paths: string[]) {
  const files = (await Promise.all(paths.map(listPath))).flat();
  const size = sum(files.map((file) => file.size));
  checkLimit("upload", size, "The upload");
  return files;
}

async function send(
  call: Call,
  route: string,
  details: object,
  files: { name: string; path: string }[],
) {
  const body = new FormData();
  for (const [name, value] of Object.entries(details))
    if (value !== undefined) body.set(name, String(value));
  for (const { name, path } of files) body.append("file", await openAsBlob(path), name);
  const headers = { "idempotency-key": randomUUID() };
  return call<{ id: string; check?: UploadCheck }>(route, { method: "POST", headers, body });
}

async function waitForResult(call: Call, id: string, timeout: number, page: string) {
  const report = progress("Scored");
  const deadline = Date.now() + timeout * 1000;
  for (;;) {
    const result = await call<Result>(`/submissions/${id}`);
    if (result.status === "failed")
      throw new UserError("bad_input", `The submission failed: ${result.error}`);
    if (!["queued", "scoring"].includes(result.status)) return result;
    if (Date.now() > deadline)
      throw new UserError(
        "unavailable",
        `Still not scored after ${timeout} s. It will finish at ${page}`,
      );
    if (result.progress?.total) report(result.progress.done, result.progress.total);
    await sleep(300);
  }
}

async function askGate(call: Call, id: string, baseline: string, maxDrop?: number): Promise<Gate> {
  const query = new URLSearchParams({ ids: id, baseline });
  if (maxDrop !== undefined) query.set("maxDrop", String(maxDrop));
  const { gate } = await call<{ gate: Gate | null }>(`/compare?${query}`);
  if (gate) return gate;
  throw new UserError("conflict", "The site cannot lay out these runs' cells.");
}

const publishRun = (call: Call, id: string) =>
  call<Result>(`/submissions/${id}`, {
    method: "PATCH",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ published: true }),
  });

/** The ending keeps two groups of one minute apart. */
const newGroupName = () => `${minute(new Date())} UTC (${randomUUID().slice(0, 6)})`;

function readCommand(args: string[]) {
  const text = { type: "string" } as const;
  const { values, positionals } = readArguments(args, ["PREDICTIONS..."], {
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
    "repeat-group": text,
    "total-cost": text,
    "min-f1": text,
    timeout: text,
    ...ANSWER_FLAGS,
    publish: { type: "boolean", default: false },
    repeats: { type: "boolean" },
    json: { type: "boolean" },
    ...GATE_OPTIONS,
  });
  const site = required(values.url, "--url");
  const slug = required(values.benchmark, "--benchmark");
  const system = required(values.system, "--system");
  if (!/^https?:\/\//.test(site) || !URL.canParse(site))
    throw usageError("--url must start with http:// or https://.");
  const leastF1 = numberFlag(values["min-f1"], "--min-f1") ?? 0;
  const timeout = numberFlag(values.timeout, "--timeout") ?? 3600;
  if (leastF1 > 1) throw usageError(`--min-f1 is a fraction, such as 0.9, but is ${leastF1}.`);
  const { baseline, maxDrop } = readGateFlags(values);
  if (values.repeats) checkRepeats(positionals, baseline);
  return { values, positionals, site, slug, system, leastF1, timeout, baseline, maxDrop };
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals, site, slug, system, leastF1, timeout, baseline, maxDrop } =
    readCommand(args);
  const token = required(setting("EXTRACTBENCH_TOKEN"), "The EXTRACTBENCH_TOKEN variable");
  const call = callerOf(site, token);
  if (baseline && baseline !== "pinned") await checkBaseline(call, baseline, slug);

  const runs = values.repeats ? positionals.map((path) => [path]) : [positionals];
  const uploads = await Promise.all(runs.map(listUpload));
  const { team, organisation, category, link, notes, label, commit, publish } = values;
  // A gated run stays private until it has passed, and repeats until all are scored.
  const publishesLater = !!baseline || !!values.repeats;
  const details = {
    system,
    team,
    organisation,
    category,
    link,
    notes,
    label,
    commit,
    publish: publish && !publishesLater,
    repeatGroup: values["repeat-group"] || (values.repeats && newGroupName()),
    totalCost: values["total-cost"],
    ...readAnswerFlags(values),
  };
  const pageOf = (id: string) => new URL(`/submissions/${id}`, site).href;
  const board = `/benchmarks/${encodeURIComponent(slug)}`;
  // A later repeat that cannot be read would leave a part of the group behind.
  for (const files of uploads.slice(1))
    await send(call, `${board}/uploads`, readAnswerFlags(values), files);
  const sent = [];
  for (const files of uploads) {
    const { id, check } = await send(call, `${board}/submissions`, details, files);
    if (values.repeats) printError(`Sent run ${sent.length + 1} of ${runs.length}: ${pageOf(id)}`);
    sent.push({ id, check, result: await waitForResult(call, id, timeout, pageOf(id)) });
  }

  const { id, check } = sent[0]!;
  const page = pageOf(id);
  let { result } = sent[0]!;
  const repeats = values.repeats ? await call<Repeats>(`/submissions/${id}/repeats`) : undefined;
  const summary = repeats?.mean ?? result.summary;
  const gate = baseline
    ? await askGate(call, id, baseline, maxDrop).catch((error: unknown) => {
        const reason = `It was scored and stays private at ${page}, but could not be gated`;
        throw new UserError("unavailable", `${reason}: ${messageOf(error)}`);
      })
    : undefined;
  const isTooLow = (summary.valueF1 ?? 0) < leastF1;
  if (publish && publishesLater && !gate?.regressed && !isTooLow)
    result = await publishRun(call, id).catch((error: unknown) => ({
      ...result,
      publishNote: messageOf(error),
    }));

  const where = `${page} (${result.visibility}) ${result.publishNote ?? ""}`.trimEnd();
  if (values.json) console.log(JSON.stringify({ ...result, check, gate, repeats }));
  else if (gate && values.markdown) print(`${await gateAsMarkdown(gate)}\n<${page}>`);
  else {
    const problems = sent.flatMap((each) => each.result.problems);
    const parts = [
      describeResult({ ...result, summary, problems, check }),
      repeats && describeRepeats(repeats),
      gate && describeGate(gate),
      where,
    ];
    print(parts.filter(Boolean).join("\n\n"));
  }
  if (gate?.regressed) {
    if (publish) printError("It has regressed, so it was not published.");
    process.exitCode = 1;
    return;
  }
  if (isTooLow)
    throw new UserError(
      "bad_input",
      `Value F1 is ${Math.floor(1e4 * (summary.valueF1 ?? 0)) / 1e4}, below --min-f1 ${leastF1}.`,
    );
  if (publish && result.visibility === "private")
    throw new UserError("conflict", `It was scored but not published: ${result.publishNote}`);
}
