import { seededRandom } from "../random";
import { Bootstrap } from "../stats/bootstrap";
import { approximatePairedTest } from "../stats/paired-test";
import { SIGNIFICANCE } from "../stats/ranks";
import { documentMeans, pOverRuns, runEffect, widen } from "../stats/repeats";
import { average, documentWeights, wholeSample, type Range } from "../stats/sample";

interface Simulation {
  runs: number;
  documents: number;
  /** The standard deviation of what moves a whole run. */
  runWide: number;
  trials: number;
  seed: string;
}

const CELLS = 20;
const TRUE_SCORE = 0.75;

/**
 * Draws documents and runs of a system whose true score is known. Returns how often the interval
 * holds it, with and without the margin for runs, and how often two equal systems are told apart.
 */
export function simulateRepeats({ runs, documents, runWide, trials, seed }: Simulation) {
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const bootstrap = Bootstrap.of(documents);
  const weights = documentWeights(wholeSample(documents));
  const holds = (range: Range | null) => range![0] <= TRUE_SCORE && TRUE_SCORE <= range![1];

  function scoreAt(chance: number): number {
    let correct = 0;
    for (let cell = 0; cell < CELLS; cell++) correct += Number(random() < chance);
    return correct / CELLS;
  }

  function drawSystem(chances: number[]) {
    const scores = Array.from({ length: runs }, () => {
      const luck = runWide * normal();
      return chances.map((chance) => scoreAt(chance + luck));
    });
    const means = documentMeans(scores);
    return { means, mean: average(means), effect: runEffect(scores, weights) };
  }

  const outcomes = Array.from({ length: trials }, () => {
    // Skewed as real scores are: most documents are easy, and a few are hard.
    const chances = weights.map(() => TRUE_SCORE + 0.15 - 0.6 * random() ** 3);
    const a = drawSystem(chances);
    const b = drawSystem(chances);
    const overDocuments = bootstrap.interval(a.means);
    const p = approximatePairedTest(a.means, b.means, weights);
    return {
      covered: holds(widen(overDocuments, a.mean, [a.effect])),
      coveredByDocuments: holds(overDocuments),
      toldApart: pOverRuns(p, a.mean - b.mean, [a.effect, b.effect]) <= SIGNIFICANCE,
      toldApartByDocuments: p <= SIGNIFICANCE,
    };
  });
  const shareOf = (name: keyof (typeof outcomes)[number]) =>
    outcomes.filter((outcome) => outcome[name]).length / trials;
  return {
    covered: shareOf("covered"),
    coveredByDocuments: shareOf("coveredByDocuments"),
    toldApart: shareOf("toldApart"),
    toldApartByDocuments: shareOf("toldApartByDocuments"),
  };
}
