import type { RankBy, RulebookName } from "../../scoring";

export interface PublicBoard {
  slug: string;
  name: string;
  /** In the switch between benchmarks. */
  shortName: string;
  /** What it is for, in a line. */
  purpose: string;
  description: string;
  rulebook: RulebookName;
  rankBy?: RankBy;
  /** How many its data set has, by which other files are told from it. */
  documents?: number;
  /** Where `extractbench install` finds its data set. */
  source: string;
  /** Its authors' current table. */
  table?: { source: string; path: string };
  /** Its systems' published outputs. */
  outputs?: string;
  publisher: string;
  /** What its publisher has at stake in the ranking. */
  interest?: string;
  /** How the names of the systems that its publisher sells begin. */
  product?: string;
  paper?: { arxiv: string; title: string; authors: string[] };
}

const LLAMAINDEX = {
  rulebook: "unified",
  publisher: "LlamaIndex",
  interest: "LlamaIndex makes this benchmark and sells LlamaExtract.",
  product: "LlamaExtract",
  paper: {
    arxiv: "2607.29677",
    title: "ExtractBench: A Benchmark for Schema-Guided Enterprise Document Extraction",
    authors: ["Boyang Zhang", "Adrian Lyjak", "Eli Stewart", "Zhaoqi Li", "Simon Suo"],
  },
} satisfies Partial<PublicBoard>;

/** The official boards, with the flagship first. */
export const PUBLIC_BOARDS: PublicBoard[] = [
  {
    ...LLAMAINDEX,
    slug: "llamaindex",
    documents: 370,
    name: "ExtractBench (LlamaIndex)",
    shortName: "ExtractBench",
    purpose: "370 business documents from 8 domains, with long lists and dense forms.",
    description:
      "370 documents and 4,869 pages from 8 domains, with long lists, dense forms, and evidence down to the word.",
    source: "hf:llamaindex/ExtractBench",
    table: { source: "github:run-llama/ExtractBench", path: "leaderboard.csv" },
    outputs: "hf:llamaindex/ExtractBench-results",
  },
  {
    ...LLAMAINDEX,
    slug: "llamaindex-pro",
    documents: 100,
    name: "ExtractBench Pro",
    shortName: "Pro",
    purpose: "100 hard documents that take reasoning, ranked by how many come out perfect.",
    description:
      "100 synthetic documents and 2,622 pages in six challenges, such as custom terminology, diagrams, charts and maps.",
    rankBy: "perfectRate",
    source: "hf:llamaindex/ExtractBenchPro",
    table: { source: "github:run-llama/ExtractBench", path: "leaderboard-pro.csv" },
  },
  {
    slug: "contextual",
    documents: 35,
    name: "ExtractBench (Contextual AI)",
    shortName: "Contextual AI",
    purpose: "35 long documents under very wide schemas, such as annual reports.",
    description:
      "35 documents and 5 schemas of up to 369 keys, in which each field declares how it is scored.",
    rulebook: "declared",
    source: "github:ContextualAI/extract-bench",
    publisher: "Contextual AI",
    paper: {
      arxiv: "2602.12247",
      title:
        "ExtractBench: A Benchmark and Evaluation Methodology for Complex Structured Extraction",
      authors: ["Ferguson", "Pennington", "Beghian", "Mohan", "Kiela", "Agrawal", "Nguyen"],
    },
  },
  {
    slug: "docubench",
    documents: 50,
    name: "DocuBench",
    shortName: "DocuBench",
    purpose: "50 real documents in 11 languages and 10 file types.",
    description: "50 real documents in 11 languages and 10 file types, labelled by DocuPipe.",
    rulebook: "declared",
    source: "github:DocuPipe/DocuBench",
    outputs: "github:DocuPipe/DocuBench",
    publisher: "DocuPipe",
    interest: "DocuPipe makes this benchmark and two of the systems.",
    product: "DocuPipe",
  },
];

export const publicBoard = (slug: string) => PUBLIC_BOARDS.find((board) => board.slug === slug);

/** Where a source that names a paper, or a repository at a commit, can be read. */
export function sourceLink(source: string): string | undefined {
  const [, arxiv] = /arXiv (\d{4}\.\d{4,5})$/.exec(source) ?? [];
  if (arxiv) return `https://arxiv.org/abs/${arxiv}`;
  const [, hub, repository, commit] =
    /^(hf:|github:|)([\w.-]+\/[\w.-]+)(?: at ([\da-f]{7,40}))?$/.exec(source) ?? [];
  if (!repository || !(hub || commit)) return undefined;
  const host = hub === "hf:" ? "huggingface.co/datasets" : "github.com";
  return `https://${host}/${repository}${commit ? `/tree/${commit}` : ""}`;
}

/** The board of made-up documents on which a newcomer tries an upload. */
export const STARTER = "starter";

const placeOf = ({ slug }: { slug: string }) =>
  PUBLIC_BOARDS.findIndex((board) => board.slug === slug) + 1 || Number.MAX_VALUE;

/** The official boards in their order, and then the others as they were. */
export const officialFirst = <T extends { slug: string }>(boards: T[]) =>
  boards.toSorted((a, b) => placeOf(a) - placeOf(b));
