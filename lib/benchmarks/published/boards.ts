export interface PublicBoard {
  slug: string;
  name: string;
  description: string;
  rulebook: string;
  /** What `extractbench import` fills it from. */
  source: string;
  arxiv: string;
  title: string;
  authors: string[];
}

/** The boards that exist before anything is imported. */
export const PUBLIC_BOARDS: PublicBoard[] = [
  {
    slug: "llamaindex",
    name: "ExtractBench (LlamaIndex)",
    description:
      "370 documents and 4,869 pages from 8 domains, with long lists, dense forms, and evidence down to the word.",
    rulebook: "unified",
    source: "hf:llamaindex/ExtractBench",
    arxiv: "2607.29677",
    title: "ExtractBench: A Benchmark for Schema-Guided Enterprise Document Extraction",
    authors: ["Boyang Zhang", "Adrian Lyjak", "Eli Stewart", "Zhaoqi Li", "Simon Suo"],
  },
  {
    slug: "contextual",
    name: "ExtractBench (Contextual AI)",
    description:
      "35 documents and 5 schemas of up to 369 keys, in which each field declares how it is scored.",
    rulebook: "declared",
    source: "github:ContextualAI/extract-bench",
    arxiv: "2602.12247",
    title: "ExtractBench: A Benchmark and Evaluation Methodology for Complex Structured Extraction",
    authors: ["Ferguson", "Pennington", "Beghian", "Mohan", "Kiela", "Agrawal", "Nguyen"],
  },
];

export const publicBoard = (slug: string) => PUBLIC_BOARDS.find((board) => board.slug === slug);
