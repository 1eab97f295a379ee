import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { packagePath } from "../../lib/runtime/package-root";

export interface Timing {
  seconds: number;
  /** Of the command and every process that it waited for. */
  cpuSeconds: number;
}

/** Runs the built command line. The last line of the shell's `times` is its children's CPU time. */
export async function timeCommand(env: Record<string, string>, ...args: string[]): Promise<Timing> {
  const command = [process.execPath, packagePath("dist", "cli.js"), ...args];
  const started = performance.now();
  const { stdout } = await promisify(execFile)(
    "sh",
    ["-c", '"$@" > /dev/null && times', "sh", ...command],
    { env: { ...process.env, ...env } },
  );
  const times = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: times.reduce((sum, [, minutes, rest]) => sum + 60 * +minutes! + +rest!, 0),
  };
}

export const cellsOf = ({ seconds, cpuSeconds }: Timing) =>
  [seconds, cpuSeconds].map((amount) => `${amount.toFixed(1)} s`);
