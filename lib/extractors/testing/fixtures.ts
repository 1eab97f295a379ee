import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import type { Turn } from "../extractor";
import type { Line } from "../run/predictions-file";
import type { StandIn } from "./stand-in";

export { pdfOf } from "./pdf";

/** A folder that lasts for the current test. */
export function testFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "extractbench-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Sets variables for the current test. */
export function stubSettings(settings: Record<string, string>): void {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Points every provider at a stand-in for the current test. */
export async function pointAt<T extends Pick<StandIn, "env" | "close">>(
  starting: Promise<T>,
  settings: Record<string, string> = {},
): Promise<T> {
  const standIn = await starting;
  stubSettings({ ...standIn.env, ...settings });
  onTestFinished(standIn.close);
  return standIn;
}

export function linesIn(path: string): Line[] {
  const lines = readFileSync(path, "utf8").split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Line);
}

/** A turn with no cap and no store. `lostUsd` adds up what it forfeits. */
export function looseTurn(): Turn & { lostUsd: number } {
  let reserved = 0;
  const turn: ReturnType<typeof looseTurn> = {
    stop: new AbortController().signal,
    isCapped: false,
    job: undefined,
    lostUsd: 0,
    reserve: async (usd) => (reserved = usd),
    release: async () => void (reserved = 0),
    forfeit: async () => void (turn.lostUsd += reserved),
    saveJob: async (job) => void Object.assign(turn, { job }),
    onAccepted() {},
    onRetry() {},
  };
  return turn;
}
