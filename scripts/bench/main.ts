// Usage: npm run bench [-- scorer | upload | board | WORKLOAD ...]
import { benchBoard } from "./board";
import { benchScorer } from "./scorer";
import { benchUpload } from "./upload";
import { WORKLOADS } from "./workloads";

const PARTS = ["scorer", "upload", "board"];
const asked = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const known = [...PARTS, ...Object.keys(WORKLOADS)];
if (asked.some((name) => !known.includes(name)))
  throw new Error(`Choose from ${known.join(", ")}.`);

const workloads = Object.keys(WORKLOADS).filter(
  (name) => asked.includes("scorer") || asked.includes(name),
);
if (workloads.length) await benchScorer(workloads);
if (asked.includes("upload")) await benchUpload();
if (asked.includes("board")) await benchBoard();
