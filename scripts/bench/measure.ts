export async function secondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[
    Math.min(values.length - 1, Math.floor(share * values.length))
  ]!;
}

export async function pageMilliseconds(url: string): Promise<number> {
  const seconds = await secondsOf(async () => {
    const response = await fetch(url);
    await response.arrayBuffer();
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  });
  return 1000 * seconds;
}

const WARM_UP = 40;
const REQUESTS = 200;

export async function warmP95(url: string): Promise<number> {
  const times: number[] = [];
  for (let request = 0; request < WARM_UP + REQUESTS; request++)
    times.push(await pageMilliseconds(url));
  return quantile(times.slice(WARM_UP), 0.95);
}

/** A row of a Markdown table, ready for the manual. */
export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeader(...names: string[]): void {
  console.log();
  printRow(...names);
  printRow(...names.map(() => "---"));
}
