// The one queue of questions: people's reports, what the systems dispute, and drawn samples.
import pMap from "p-map";
import { findBenchmark, requireAccount } from "../accounts/access";
import { policyOf } from "../accounts/policy";
import type { Viewer } from "../accounts/viewer";
import { fileExtension } from "../benchmarks/document-file";
import type { DocumentInfo } from "../benchmarks/versions";
import { isDecisive, type Outlook } from "../gold/outlook";
import type { QuestionSummary } from "../gold/question";
import { cacheOf } from "../cache";
import { readValue } from "../store/chunks";
import { readQuestions } from "./flags";
import { runTask } from "./run-task";
import { outlookWithDecisions, truthStateOf, type TruthState } from "./state";
import type { QueueName, Tally } from "./tasks/questions";
import { byUrgency, type Urgency } from "./urgency";

export const QUEUE_NAMES = ["open", "sample", "disputed", "decided"] satisfies QueueName[];

/** A page holds the next questions of a few documents, or many of the one that was asked for. */
const DOCUMENTS_A_PAGE = 3;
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

async function reviewingOf({ benchmark, lists }: TruthState, name: string, reviewerId: string) {
  const stored = await readQuestions(benchmark.id, name, lists.get(name));
  return { ...stored, policy: policyOf(benchmark), reviewerId };
}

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

/** That of a document's most urgent question. */
function urgencyOf(tally: Tally, summary?: QuestionSummary, outlook?: Outlook): Urgency {
  const isReported = tally.reported > 0;
  const groups = (summary?.groups ?? []).map(({ camps, weight }) => ({
    isReported,
    isDecisive: !!outlook && isDecisive(camps, summary!.runs, outlook),
    weight,
  }));
  return groups.sort(byUrgency)[0] ?? { isReported, isDecisive: false, weight: 0 };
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
  /** How many milliseconds to wait for the decisions to be weighed. */
  patience?: number;
}

export async function readQueue(viewer: Viewer, slug: string, view: View = {}) {
  const { queue = "open" } = view;
  const state = await truthStateOf(await findBenchmark(viewer, slug, "review"));
  const { id: reviewerId } = requireAccount(viewer);
  const withTally = async (document: DocumentInfo) => ({
    document,
    tally: await tallyOf(state, document.name, reviewerId),
  });
  const [tallied, weighed] = await Promise.all([
    pMap(state.documents, withTally, { concurrency: 2 }),
    outlookWithDecisions(state, reviewerId, view.patience),
  ]);
  const outlook = weighed?.outlook ?? state.outlook;

  const waiting = tallied
    .filter(({ tally }) => tally[queue] > 0)
    .map(({ document, tally }) => {
      const summary =
        weighed?.summaries.get(document.name) ?? state.lists.get(document.name)?.summary;
      return { document, count: tally[queue], ...urgencyOf(tally, summary, outlook) };
    })
    .sort(byUrgency);
  const chosen = waiting.find(({ document }) => document.name === view.document);

  async function questionsOf({ document }: (typeof waiting)[number]) {
    const list = state.lists.get(document.name);
    const listing = {
      ...(await reviewingOf(state, document.name, reviewerId)),
      content: await readValue(list?.draftKey ?? document.contentKey),
      queue,
      limit: chosen ? QUESTIONS.ofOne : QUESTIONS.ofEach,
      first: view.key,
      runs: list?.summary.runs ?? [],
      outlook: outlook && { leader: outlook.leader, contenders: outlook.contenders },
    };
    const listed = await runTask("listQuestions", listing, { lane: "pages", account: reviewerId });
    return listed.map((question) => ({ ...question, extension: fileExtension(document) }));
  }
  const shown = chosen ? [chosen] : waiting.slice(0, DOCUMENTS_A_PAGE);
  const questions = (await pMap(shown, questionsOf)).flat();

  return {
    state,
    /** With the decisions so far, once those have been weighed. */
    outlook: weighed?.outlook,
    tally: totalOf(tallied.map(({ tally }) => tally)),
    drafts: [...state.lists.values()].filter(({ draftKey }) => draftKey).length,
    documents: waiting.map(({ document, count }) => ({ name: document.name, count })),
    questions: chosen ? questions : questions.sort(byUrgency),
  };
}

export type Queue = Awaited<ReturnType<typeof readQueue>>;

export type ShownQuestion = Queue["questions"][number];
