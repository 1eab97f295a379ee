// The one queue of questions: people's reports, what the systems dispute, and drawn samples.
import pMap from "p-map";
import { findBenchmark, requireAccount } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { fileExtension } from "../benchmarks/document-file";
import type { DocumentInfo } from "../benchmarks/versions";
import { isWaiting, type AskedDraw } from "../gold/check";
import { cacheOf } from "../runtime/cache";
import { readValue } from "../store/chunks";
import { keepCheck } from "./checking";
import { reviewingOf } from "./flags";
import { runTask } from "./run-task";
import { truthStateOf, type TruthState } from "./state";
import type { QueueName, Tally } from "./tasks/questions";
import { byUrgency } from "./urgency";

export const QUEUE_NAMES = ["open", "sample", "disputed", "decided"] satisfies QueueName[];

/** A page holds the next questions of a few documents, or many of the one that was asked for. */
const DOCUMENTS_A_PAGE = 3;
const MOST_DOCUMENTS_OF_A_HABIT = 100;
const QUESTIONS = { ofEach: 12, ofOne: 200 };

const NOTHING: Tally = {
  open: 0,
  sample: 0,
  disputed: 0,
  decided: 0,
  reported: 0,
  settled: 0,
  seenTwice: 0,
  agreed: 0,
};

const cachedTally = cacheOf<Tally>("tallies", 10_000);

/** A document that nobody has touched is counted without reading its questions. */
async function tallyOf(state: TruthState, name: string, reviewerId: string): Promise<Tally> {
  const list = state.lists.get(name);
  const activity = state.activity.get(name);
  if (!activity)
    return { ...NOTHING, open: list?.summary.listed ?? 0, sample: list?.summary.samples ?? 0 };

  return cachedTally([list?.key, activity.stamp, reviewerId], async () => {
    const reviewing = await reviewingOf(state, name, reviewerId);
    return runTask("tallyQuestions", reviewing, { lane: "pages", account: reviewerId });
  });
}

function totalOf(all: Tally[]): Tally {
  const total = { ...NOTHING };
  for (const tally of all)
    for (const name of Object.keys(total) as (keyof Tally)[]) total[name] += tally[name];
  return total;
}

interface View {
  queue?: QueueName;
  /** Only this document's questions, with the cell of this key first. */
  document?: string;
  key?: string;
}

/** The other documents' questions that show the same habit as one. */
async function habitElsewhere(
  state: TruthState,
  { document: own, likeness }: { document: string; likeness: string | undefined },
  reviewerId: string,
) {
  const sharing = state.documents.filter(
    ({ name }) => name !== own && state.lists.get(name)?.summary.habits.includes(likeness!),
  );
  async function alikeIn({ name, contentKey }: DocumentInfo) {
    const listing = {
      ...(await reviewingOf(state, name, reviewerId)),
      content: await readValue(state.lists.get(name)!.draftKey ?? contentKey),
      likeness: likeness!,
    };
    return runTask("listAlike", listing, { lane: "pages", account: reviewerId });
  }
  const found = await pMap(sharing.slice(0, MOST_DOCUMENTS_OF_A_HABIT), alikeIn, {
    concurrency: 2,
  });
  return found.filter((each) => !!each);
}

/** The drawn questions that were passed over and still have no answer, each once. */
function skippedAmong(draws: AskedDraw[]) {
  const skipped = draws.filter(
    ({ isSkipped, outcome, key }) => isSkipped && key && outcome === undefined,
  );
  const places = skipped.map(({ document, key }) => ({ document, key: key! }));
  return [...new Map(places.map((place) => [`${place.key} ${place.document}`, place])).values()];
}

export async function readQueue(viewer: Viewer, slug: string, view: View = {}) {
  const { queue = "open" } = view;
  const found = await findBenchmark(viewer, slug, "review");
  const { id: reviewerId } = requireAccount(viewer);
  const { benchmark, draws } = await keepCheck(found, reviewerId);
  const state = await truthStateOf(benchmark);
  const drawn = queue === "open" ? draws.find(isWaiting) : undefined;
  const withTally = async (document: DocumentInfo) => ({
    document,
    tally: await tallyOf(state, document.name, reviewerId),
  });
  const tallied = await pMap(state.documents, withTally, { concurrency: 2 });

  const waiting = tallied
    .filter(({ tally }) => tally[queue] > 0)
    .map(({ document, tally }) => ({
      document,
      count: tally[queue],
      isReported: tally.reported > 0,
      isDrawn: drawn?.document === document.name,
      weight: state.lists.get(document.name)?.summary.weight ?? 0,
    }))
    .sort(byUrgency);
  const chosen = waiting.find(({ document }) => document.name === view.document);

  async function questionsOf({ document, isDrawn }: (typeof waiting)[number]) {
    const list = state.lists.get(document.name);
    const listing = {
      ...(await reviewingOf(state, document.name, reviewerId)),
      content: await readValue(list?.draftKey ?? document.contentKey),
      queue,
      limit: chosen ? QUESTIONS.ofOne : QUESTIONS.ofEach,
      first: view.key,
      drawn: isDrawn ? drawn!.key : undefined,
    };
    const listed = await runTask("listQuestions", listing, { lane: "pages", account: reviewerId });
    return listed.map((question) => ({ ...question, extension: fileExtension(document) }));
  }
  // What follows a drawn question is not known until it is answered.
  const next = drawn ? waiting.filter((each) => each.isReported || each.isDrawn) : waiting;
  const shown = chosen ? [chosen] : next.slice(0, DOCUMENTS_A_PAGE);
  const listed = (await pMap(shown, questionsOf)).flat();
  const questions = await pMap(chosen ? listed : listed.sort(byUrgency), async (question, at) => ({
    ...question,
    elsewhere: !at || question.isDrawn ? await habitElsewhere(state, question, reviewerId) : [],
  }));

  return {
    state,
    tally: totalOf(tallied.map(({ tally }) => tally)),
    drafts: [...state.lists.values()].filter(({ draftKey }) => draftKey).length,
    documents: waiting.map(({ document, count }) => ({ name: document.name, count })),
    answered: draws.filter(({ outcome }) => outcome !== undefined).length,
    skipped: skippedAmong(draws),
    questions,
  };
}

export type Queue = Awaited<ReturnType<typeof readQueue>>;

export type ShownQuestion = Queue["questions"][number];
