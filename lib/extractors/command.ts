import { spawn, spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { digestOf } from "../digest";
import { UserError } from "../errors";
import { withExtension } from "../formats/disk/file-kinds";
import { withScratch } from "../formats/disk/files";
import { limit } from "../formats/disk/limits";
import { stringifyJson } from "../json/value";
import { readAnswer } from "./answer";
import type { Extraction, Extractor } from "./extractor";
import { redact } from "./redact";

/** The shell's statuses for a program that is not executable or not found. */
const CANNOT_START = [126, 127];
const STDERR_KEPT = 8000;
const STDERR_SHOWN = 400;
const DRAIN_MS = 1000;
const ON_WINDOWS = process.platform === "win32";
/** The paths reach the shell as variables, so that no file's name is ever read as script. */
const PATH_ARGUMENTS = ON_WINDOWS
  ? '"%EXTRACTBENCH_DOCUMENT%" "%EXTRACTBENCH_SCHEMA%"'
  : '"$EXTRACTBENCH_DOCUMENT" "$EXTRACTBENCH_SCHEMA"';

interface Ending {
  status: number | string;
  stdout: string;
  stderr: string;
  /** Why it was killed, if it was. */
  killed?: string;
}

function execute(command: string, paths: string[], timeoutSeconds: number): Promise<Ending> {
  const child = spawn(`${command} ${PATH_ARGUMENTS}`, {
    shell: true,
    env: {
      ...process.env,
      EXTRACTBENCH_DOCUMENT: paths[0],
      EXTRACTBENCH_SCHEMA: paths[1],
      EXTRACTBENCH_INSTRUCTIONS: paths[2],
      // The site's token could fetch gold.
      EXTRACTBENCH_TOKEN: undefined,
    },
    stdio: ["ignore", "pipe", "pipe"],
    // In a group of its own, it survives the first Ctrl-C, and can be killed with all that it
    // started. On Windows that would open a console.
    detached: !ON_WINDOWS,
  });
  const chunks: Buffer[] = [];
  let size = 0;
  let stderr = "";
  let killed: string | undefined;

  function killGroup() {
    try {
      if (ON_WINDOWS) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"]);
      else if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It has already ended.
    }
  }
  function closePipes() {
    child.stdout.destroy();
    child.stderr.destroy();
  }
  function abandon(reason: string) {
    killed ??= reason;
    killGroup();
    closePipes();
  }
  const timer = setTimeout(
    abandon,
    1000 * timeoutSeconds,
    `timeout: no answer within ${timeoutSeconds} s`,
  );
  // A helper that it leaves running holds the pipes open. What the program itself wrote is in them
  // by now.
  child.on("exit", () => {
    clearTimeout(timer);
    setTimeout(() => setImmediate(closePipes), DRAIN_MS).unref();
  });
  process.setMaxListeners(process.getMaxListeners() + 1).on("exit", killGroup);
  const most = limit("document");
  child.stdout.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size > most) abandon("too large: the program printed more than the limit for one document");
    else chunks.push(chunk);
  });
  child.stderr
    .setEncoding("utf8")
    .on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));

  return new Promise<Ending>((resolve, reject) => {
    child.on("error", (error) =>
      reject(new UserError("bad_input", `The command cannot be started: ${error.message}`)),
    );
    child.on("close", (code, signal) =>
      resolve({
        status: code ?? signal!,
        stdout: killed ? "" : Buffer.concat(chunks).toString(),
        stderr,
        killed,
      }),
    );
  }).finally(() => {
    clearTimeout(timer);
    process.off("exit", killGroup).setMaxListeners(process.getMaxListeners() - 1);
  });
}

function readEnding({ status, stdout, stderr, killed }: Ending): Extraction {
  if (killed) return { error: killed };
  if (status === 0) return readAnswer(redact(stdout));
  const said = redact(stderr).trim().slice(-STDERR_SHOWN);
  if (CANNOT_START.includes(Number(status)))
    throw new UserError("bad_input", `The command cannot be started: ${said}`);
  return {
    error:
      `command failed: it ended with ${typeof status === "number" ? "status " : ""}${status}. ${said}`.trim(),
    raw: redact(stdout) || undefined,
  };
}

/**
 * Runs the user's program on copies of the document and the schema, because the originals lie
 * beside the gold.
 */
export function commandExtractor(command: string, timeoutSeconds: number): Extractor {
  if (!command.trim())
    throw new UserError(
      "bad_request",
      'The command is empty. Write it as in --extractor command:"python extract.py".',
    );
  return {
    // The command line may hold a key, so only a short digest of it is recorded.
    name: `command (${digestOf([redact(command.trim())]).slice(0, 6)})`,
    description: "Your own program",
    extract: (task) =>
      withScratch(async (folder) => {
        const { file, extension, schema, instructions } = task;
        const { fileName = withExtension("document", extension) } = task;
        const schemaName =
          fileName.toLowerCase() === "schema.json" ? "its.schema.json" : "schema.json";
        const paths = [join(folder, fileName), join(folder, schemaName)];
        await Promise.all([
          writeFile(paths[0]!, file),
          writeFile(paths[1]!, stringifyJson(schema)),
        ]);
        if (instructions) {
          paths.push(join(folder, `${schemaName}.instructions.txt`));
          await writeFile(paths[2]!, instructions);
        }
        const started = performance.now();
        const ending = await execute(command.trim(), paths, timeoutSeconds);
        return { latency_ms: Math.round(performance.now() - started), ...readEnding(ending) };
      }),
  };
}
