// Simulated pairs of runs, for measuring how often the gate fails them.
import { seededRandom } from "../random";
import { f1Of } from "../scoring";
import { compareAnswers, type AnswerCells, type FieldCounts } from "../evaluate/gate/answer-cells";
import { weighEvidence } from "../evaluate/gate/evidence";
import { addDocument, emptyTally } from "../evaluate/gate/tally";
import { verdictOf } from "../evaluate/gate/verdict";

export interface Scenario {
  documents: number;
  fields: number;
  /**
   * The chance that a value is wrong in the baseline, and in the new run unless that has its own.
   */
  errorRate: number;
  newErrorRate?: number;
  /** A tenth of the fields err ten times as often, and a list's column is right or wrong whole. */
  isUneven?: boolean;
  /**
   * The first field occurs in so many documents, and the new run loses this share of its values.
   */
  harm?: { documents: number; rows?: number; share?: number };
}

/** Every fifth field is a list's column, and every third occurs in only a few documents. */
function fieldsOf({ documents, fields, harm }: Scenario, random: () => number) {
  return Array.from({ length: fields }, (_, at) => {
    const name = `field ${at}`;
    if (harm && at === 0) return { name, first: 0, occurs: harm.documents, rows: harm.rows ?? 1 };
    const occurs = at % 3 ? documents : 1 + Math.floor(4 * random());
    const first = Math.floor(random() * (documents - occurs + 1));
    return { name, first, occurs, rows: at % 5 ? 1 : 12 };
  });
}

function simulateGate(scenario: Scenario, seed: number) {
  const { errorRate, newErrorRate = errorRate, isUneven, harm } = scenario;
  const random = seededRandom(`gate ${seed}`);
  const fields = fieldsOf(scenario, random);

  function answer(document: number, rate: number, lostShare: number): AnswerCells {
    const counts = new Map<string, FieldCounts>();
    const cells = { correct: 0, expected: 0, predicted: 0 };
    fields.forEach(({ name, first, occurs, rows }, at) => {
      if (document < first || document >= first + occurs) return;
      const ownRate = isUneven && at % 10 === 7 ? 10 * rate : rate;
      const columnDraw = random();
      let correct = 0;
      for (let row = 0; row < rows; row++) {
        const isLost = at === 0 && random() < lostShare;
        if ((isUneven ? columnDraw : random()) >= ownRate && !isLost) correct++;
      }
      const own = { correct, expected: rows, predicted: rows };
      counts.set(name, { ...own, values: rows, rightValues: correct });
      cells.correct += correct;
      cells.expected += rows;
      cells.predicted += rows;
    });
    return { status: "scored", valueF1: f1Of(cells), faults: [], fields: counts };
  }

  const tally = emptyTally();
  for (let document = 0; document < scenario.documents; document++) {
    const before = answer(document, errorRate, 0);
    const after = answer(document, newErrorRate, harm ? (harm.share ?? 1) : 0);
    addDocument(tally, compareAnswers(before, after));
  }
  return verdictOf(weighEvidence(tally));
}

export function failureRate(scenario: Scenario, trials: number): number {
  let failed = 0;
  for (let seed = 0; seed < trials; seed++) if (simulateGate(scenario, seed).regressed) failed++;
  return failed / trials;
}
