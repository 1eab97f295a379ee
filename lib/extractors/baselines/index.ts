import { messageOf } from "../../errors";
import { countPages, withPdf } from "../../formats/disk/pdf";
import type { Extraction, ExtractionTask, Extractor } from "../extractor";
import { fill } from "./fill";
import { readLines, type Line } from "./lines";
import { readShape } from "./shape";

/** The price put on a baseline's work: a round figure for renting one processor core. */
const USD_PER_CPU_HOUR = 0.05;

const FIRST_PAGES = 2;

interface Method {
  mostPages: number;
  lists: boolean;
}

async function read(
  { file, schema }: ExtractionTask,
  { mostPages, lists }: Method,
): Promise<Extraction> {
  const shape = readShape(schema);
  const pages: Line[][] = [];
  let total: number;
  try {
    total = await withPdf(file, async (document) => {
      for (let page = 1; page <= Math.min(mostPages, document.numPages); page++)
        pages.push(await readLines(await document.getPage(page)));
      return document.numPages;
    });
  } catch (error) {
    return { error: `The PDF could not be read: ${messageOf(error)}` };
  }
  return { ...fill(shape, pages.flat(), { lists }), pages: total };
}

// Processor time is known only for the whole process, so documents take turns and none is billed
// for another's work.
let turn: Promise<unknown> = Promise.resolve();
let loaded: Promise<unknown> | undefined;

function measured(method: Method): Extractor["extract"] {
  return (task) => {
    const result = turn.then(async () => {
      // Opening any file loads pdf.js and its parser, which is no part of the first document's
      // work.
      loaded ??= countPages(new Uint8Array(1));
      await loaded;
      const started = performance.now();
      const before = process.cpuUsage();
      const extraction = await read(task, method);
      const { user, system } = process.cpuUsage(before);
      const cpuHours = (user + system) / 3.6e9;
      return {
        ...extraction,
        latency_ms: performance.now() - started,
        cost_usd: cpuHours * USD_PER_CPU_HOUR,
      };
    });
    turn = result.catch(() => undefined);
    return result;
  };
}

const passesOver = (extension: string) =>
  extension === "pdf" ? undefined : "a baseline reads only PDFs";

/** Extractors without a model. `title` is the name on a board. */
export const BASELINES: (Extractor & { title: string })[] = [
  {
    name: "text-layer",
    title: "Text layer",
    description:
      "Reads labelled values and tables from the PDF's text layer, matching their words to the schema's.",
    passesOver,
    extract: measured({ mostPages: Infinity, lists: true }),
  },
  {
    name: "first-pages",
    title: "First pages",
    description: `The text-layer reader, held to the first ${FIRST_PAGES} pages.`,
    passesOver,
    extract: measured({ mostPages: FIRST_PAGES, lists: true }),
  },
  {
    name: "labels-only",
    title: "Labels only",
    description: "Reads labelled values from the PDF's text layer, and leaves every list empty.",
    passesOver,
    extract: measured({ mostPages: Infinity, lists: false }),
  },
];
