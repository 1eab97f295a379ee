import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { packagePath } from "../runtime/package-root";

type Env = Record<string, string>;

/** A benchmark names another build's command line as CLI. */
const cliOf = (env: Env) => env.CLI ?? packagePath("dist", "cli.js");

/** Runs the built command line, and returns its standard output. */
export async function cli(env: Env, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(process.execPath, [cliOf(env), ...args], {
    env: { ...process.env, ...env },
    maxBuffer: 1 << 28,
  });
  return stdout.trim();
}

/** Runs the built command line, whatever its exit status. */
export function tryCli(
  env: Env,
  ...args: string[]
): Promise<{ status: number; stdout: string; stderr: string }> {
  return cli(env, ...args).then(
    (stdout) => ({ status: 0, stdout, stderr: "" }),
    ({ code, stdout, stderr }) => ({ status: code, stdout, stderr }),
  );
}

/** Starts a long-running command, and waits until its output matches `ready`. */
export async function startProcess(env: Env, args: string[], ready: RegExp) {
  const child = spawn(process.execPath, [cliOf(env), ...args], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => (output += chunk));
  while (!ready.test(output)) {
    if (child.exitCode !== null || child.signalCode)
      throw new Error(`${args.join(" ")} ended before it was ready:\n${output}`);
    await sleep(50);
  }
  return {
    pid: child.pid!,
    output: () => output,
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0] as number | null;
    },
  };
}

/** The built site on a free port, without the starter benchmark unless `env` asks for it. */
export async function startSite(env: Env, ...flags: string[]) {
  const READY = /The leaderboard is at (\S+)\/\n/;
  const server = await startProcess(
    { PORT: "0", HOST: "127.0.0.1", NEXTAUTH_URL: "", EXTRACTBENCH_STARTER: "false", ...env },
    ["serve", ...flags],
    env.EXTRACTBENCH_STARTER === "true" ? /starter benchmark (is at|could not)/ : READY,
  );
  return { ...server, url: READY.exec(server.output())![1]! };
}

export type Site = Awaited<ReturnType<typeof startSite>>;

/** A client of the API, as the holder of a token or as nobody. */
export function apiOf(url: string, token?: string) {
  const call = (path: string, init: RequestInit = {}) =>
    fetch(`${url}/api/v1${path}`, {
      ...init,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...init.headers },
    });

  async function json(path: string, init?: RequestInit) {
    const response = await call(path, init);
    if (!response.ok)
      throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  function formOf(fields: Env, content: string | Blob): FormData {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    form.set("file", new Blob([content]), "predictions.jsonl");
    return form;
  }

  async function result(id: string) {
    for (;;) {
      const submission = await json(`/submissions/${id}`);
      if (["scored", "failed"].includes(submission.status)) return submission;
      await sleep(100);
    }
  }

  /** Uploads JSON Lines, and waits for the result. */
  async function submit(slug: string, fields: Env, content: string | Blob) {
    return result(
      (
        await json(`/benchmarks/${slug}/submissions`, {
          method: "POST",
          body: formOf(fields, content),
        })
      ).id,
    );
  }

  return { call, json, formOf, result, submit };
}
