export type Domain = [number, number];

/** Ticks at 1, 2 and 5 while they are few, else at powers of ten. */
export function logAxis(costs: number[], maxTicks: number): { domain: Domain; ticks: number[] } {
  const domain: Domain = [Math.min(...costs) / 1.5, Math.max(...costs) * 1.5];
  const [from, to] = domain.map((end) => Math.floor(Math.log10(end))) as Domain;
  const powers = Array.from({ length: to - from + 1 }, (_, at) => from + at);
  const ticksAt = (steps: number[]) =>
    powers
      .flatMap((power) => steps.map((step) => Number(`${step}e${power}`)))
      .filter((tick) => tick >= domain[0] && tick <= domain[1]);
  return {
    domain,
    ticks:
      [
        [1, 2, 5],
        [1, 3],
      ]
        .map(ticksAt)
        .find((ticks) => ticks.length <= maxTicks) ?? ticksAt([1]),
  };
}

export function scoreAxis(scores: number[]): { domain: Domain; ticks: number[] } {
  const step = Math.max(...scores) - Math.min(...scores) > 0.3 ? 10 : 5;
  const low = Math.max(0, Math.floor((100 * Math.min(...scores) - 2) / step) * step);
  const high = Math.min(100, Math.ceil((100 * Math.max(...scores) + 2) / step) * step);
  return {
    domain: [low / 100, high / 100],
    ticks: Array.from({ length: (high - low) / step + 1 }, (_, at) => (low + at * step) / 100),
  };
}

/** Whole months around some times, with ticks at round numbers of months. */
export function monthAxis(times: number[], maxTicks: number): { domain: Domain; ticks: number[] } {
  const monthOf = (time: number) =>
    12 * new Date(time).getUTCFullYear() + new Date(time).getUTCMonth();
  const timeOf = (month: number) => Date.UTC(Math.floor(month / 12), month % 12);
  const from = monthOf(Math.min(...times));
  const to = monthOf(Math.max(...times)) + 1;
  const least = (to - from + 1) / maxTicks;
  const step = [1, 2, 3, 4, 6].find((each) => each >= least) ?? 12 * Math.ceil(least / 12);
  const months = Array.from({ length: to - from + 1 }, (_, at) => from + at);
  return {
    domain: [timeOf(from), timeOf(to)],
    ticks: months.filter((month) => month % step === 0).map(timeOf),
  };
}
