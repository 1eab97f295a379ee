// A person who checks a benchmark that has no labels, played by the labels that were left out. It
// drafts, draws and estimates with the site's own code, but keeps nothing in a database.
import { policyOf } from "../accounts/policy";
import type { BenchmarkDocument } from "../formats/benchmark/types";
import type { Prediction } from "../formats/predictions/types";
import { ANY_DISSENT } from "../gold/agreement/standards";
import { auditDocument } from "../gold/audit";
import type { Dispute, Voice } from "../gold/dispute";
import { drawQuestion, isStuck, trustIn, type Draw } from "../gold/draws";
import { estimateOf } from "../gold/estimate";
import { MAX_ALIKE } from "../gold/likeness";
import { outlookOf, type Answered } from "../gold/outlook";
import { withoutTies } from "../gold/provisional";
import type { Question } from "../gold/question";
import { groupBy } from "../group-by";
import { canonicalJson, sameJson, type JsonObject } from "../json/value";
import { seededRandom } from "../random";
import { scoreDocument, type Answer, type RulebookName } from "../scoring";
import { average } from "../stats/sample";
import { predictionFormat } from "../store/formats";
import { compareSystems } from "../truth/tasks/compare";

const LABELS = "The labels";

export interface Labelled {
  document: BenchmarkDocument;
  /** By system. */
  answers: (Answer | undefined)[];
  text?: Uint8Array[];
}

export interface System {
  name: string;
  /** Its share of its maker's vote. */
  weight: number;
}

interface Asked extends Question {
  document: number;
  /** The outcome that the labels give it. */
  right: number;
}

/** The outcome that the labels give each dispute, found by letting them speak as one more system. */
function rightOutcomes(draft: BenchmarkDocument, voices: Voice[], rulebook: RulebookName) {
  const heard = auditDocument(withoutTies(draft), voices, rulebook, ANY_DISSENT);
  function placeOf({ kind, segments, path, voices: backers }: Dispute): string {
    if (kind !== "missing record") return `${kind === "extra record"} ${path}`;
    return JSON.stringify([segments.slice(0, -1), backers.filter((name) => name !== LABELS)]);
  }
  const byPlace = groupBy(heard, placeOf);
  const byValue = groupBy(heard, (each) => placeOf(each) + canonicalJson(each.agreed));

  return (dispute: Dispute): number => {
    const { candidates, segments, agreed } = dispute;
    const place = placeOf(dispute);
    const same =
      byValue.get(place + canonicalJson(agreed))?.[0] ??
      byPlace.get(place)?.find((each) => each.segments.at(-1) === segments.at(-1));
    // The labels raise no dispute where they agree with the draft.
    if (!same) return candidates.findIndex(({ value }) => sameJson(value, dispute.gold));

    const right = same.candidates.find((each) => each.voices.includes(LABELS));
    const chosen = candidates.findIndex(({ voices: backers, value }) =>
      right ? right.voices.includes(backers[0]!) || right.value === value : value === null,
    );
    return chosen < 0 ? candidates.length : chosen;
  };
}

/** Drafts each document without its labels, and keeps what the labels would answer. */
export function withoutLabels(labelled: Labelled[], systems: System[], rulebook: RulebookName) {
  const questions: Asked[] = [];
  const documents = labelled.map(({ document, answers, text }, at) => {
    const runs = systems.map((system, run) => {
      const answer = answers[run];
      const prediction = answer && [predictionFormat.pack({ answer } as Prediction)];
      return { ...system, id: system.name, prediction };
    });
    const policy = policyOf({ ownerId: "a buyer", hidden: false });
    const comparing = { policy, rulebook, drafts: true, runs, text, sampled: 0 };
    const compared = compareSystems({ ...document, gold: null }, comparing, []);

    const voices = [
      ...systems.map(({ name }, run) => ({ name, answer: answers[run] ?? { output: null } })),
      { name: LABELS, answer: { output: document.gold } },
    ];
    const rightOf = rightOutcomes(compared.document, voices, rulebook);
    for (const question of compared.questions)
      questions.push({ ...question, document: at, right: rightOf(question.dispute) });
    return { name: document.id, weight: 1, summary: compared.summary };
  });

  const realScore = (run: number) =>
    average(
      labelled.map((each) => scoreDocument(each.document, each.answers[run], rulebook).valueF1),
    );
  return {
    documents,
    questions,
    byStake: groupBy(questions, (each) => `${each.stake} ${documents[each.document]!.name}`),
    alike: groupBy(questions, ({ likeness }) => likeness!),
    contestants: systems.map(({ name }, run) => ({
      id: name,
      scores: documents.map(({ summary }) => summary.scores[run] ?? 0),
    })),
    real: new Map(systems.map(({ name }, run) => [name, realScore(run)])),
  };
}

export type Unlabelled = ReturnType<typeof withoutLabels>;

export interface Manner {
  /** When they let one answer settle the questions like it. */
  settlesAlike: "never" | "when right" | "always";
  /** The questions that they will not answer. */
  skips?(question: Asked): boolean;
  /** Before each drawn question, they answer the first of these that is open. */
  prefers?(question: Asked): boolean;
}

/** They stop as soon as there is a verdict, or once they will answer nothing that is drawn. */
export function check(benchmark: Unlabelled, seed: string, manner: Manner) {
  const { questions, byStake, alike, contestants } = benchmark;
  const documents = benchmark.documents.map((each) => ({ ...each, answers: [] as Answered[] }));
  const answered = new Set<Asked>();
  const skipped = new Set<Asked>();
  const draws: Draw[] = [];
  const isOpen = (question: Asked) => !answered.has(question);
  let decisions = 0;

  function answer(question: Asked): void {
    const { right, likeness, dispute } = question;
    const byDocument = groupBy(alike.get(likeness!)!.filter(isOpen), (each) => `${each.document}`);
    const like = [...byDocument.values()].flatMap((own) => own.slice(0, MAX_ALIKE));
    const isShared =
      right < dispute.candidates.length &&
      (manner.settlesAlike === "always" ||
        (manner.settlesAlike === "when right" && like.every((each) => each.right === right)));
    for (const each of new Set(isShared ? [question, ...like] : [question])) {
      answered.add(each);
      documents[each.document]!.answers.push({ stake: each.stake!, outcome: right });
    }
    decisions++;
  }

  for (;;) {
    const preferred = manner.prefers && questions.filter(isOpen).find(manner.prefers);
    if (preferred) answer(preferred);
    const outlook = outlookOf(documents, contestants, trustIn(draws));
    const estimate = estimateOf(outlook, draws);
    const goesOn = estimate.verdict === "open" && !isStuck(draws);
    const random = seededRandom(`${seed} ${draws.length}`);
    const drawn = goesOn && drawQuestion(outlook, estimate, random);
    if (!drawn) return { estimate, decisions: decisions + skipped.size };

    const question = byStake.get(`${drawn.stake} ${drawn.document}`)?.filter(isOpen)[drawn.index];
    const isAnswered = !!question && !manner.skips?.(question);
    draws.push({ ...drawn.draw, outcome: isAnswered ? question.right : undefined });
    if (isAnswered) answer(question);
    else if (question) skipped.add(question);
  }
}

type Result = ReturnType<typeof check>;

/** How far the worst of the systems that were named lies behind the best, by the real labels. */
export function lossOf({ real }: Unlabelled, { estimate: { verdict, leaders } }: Result): number {
  const named = verdict === "open" ? [] : leaders;
  return Math.max(0, ...named.map((id) => Math.max(...real.values()) - real.get(id)!));
}

/** A winner must be the best, and level systems within the margin of the best. */
export function isWrong(benchmark: Unlabelled, result: Result): boolean {
  const { verdict, margin } = result.estimate;
  return lossOf(benchmark, result) > (verdict === "level" ? margin : 0) + 1e-9;
}

/**
 * Three systems on short and long documents. The second errs more than the first by about `gap`,
 * but the third copies half of the second's mistakes, so the draft has the second in front.
 */
export function nearTie(seed: string, gap: number): Unlabelled {
  const random = seededRandom(seed);
  const labelled = Array.from({ length: 30 }, (_, at): Labelled => {
    const keys = Array.from({ length: 10 + 15 * (at % 5) }, (_, key) => `field${key}`);
    const gold: JsonObject = {};
    const first: JsonObject = {};
    const second: JsonObject = {};
    const third: JsonObject = {};
    for (const key of keys) {
      const value = Math.floor(1000 + 8000 * random());
      const slip = random() < 0.08 + gap;
      const copies = random() < 0.5;
      gold[key] = value;
      first[key] = value + (random() < 0.08 ? 11 : 0);
      second[key] = value + (slip ? 23 : 0);
      third[key] = value + (slip && copies ? 23 : random() < 0.1 ? 37 : 0);
    }
    const properties = Object.fromEntries(keys.map((key) => [key, { type: "number" }]));
    const schema = { type: "object", properties };
    const answers = [first, second, third].map((output) => ({ output }));
    return { document: { id: `page ${at}`, tags: [], schema, gold, rules: [] }, answers };
  });
  const systems = ["First", "Second", "Third"].map((name) => ({ name, weight: 1 }));
  return withoutLabels(labelled, systems, "declared");
}

/** Whether the labels side with a system on a question. */
export const favours = (system: string) => (question: Asked) =>
  !!question.dispute.candidates[question.right]?.voices.includes(system);
