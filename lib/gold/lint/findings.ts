import { count as inWords, shortened } from "../../display";

export type Cause =
  | "unreadable document"
  | "repeated key"
  | "broken schema"
  | "unchecked pattern"
  | "unknown metric"
  | "gold wrapped in a list"
  | "gold unwrapped"
  | "gold breaks its schema"
  | "unreachable gold key"
  | "rule path not in the gold"
  | "rule names no cell"
  | "unknown normalizer"
  | "box off the page"
  | "unusable box"
  | "no such page"
  | "missing PDF"
  | "unreadable PDF";

export interface Finding {
  document: string;
  /**
   * The first place with this fault: a path in the gold, a pointer into the schema, or "" for the
   * whole document.
   */
  path: string;
  message: string;
  /** A short phrase to group by. */
  cause: Cause;
  /** How many places in the document have this fault. */
  count: number;
}

const MAX_OF_A_CAUSE = 25;
const MAX_TEXT_LENGTH = 500;

const clip = (text: string) => shortened(text, MAX_TEXT_LENGTH);

/** One document's findings. However much is wrong, they stay few: repeats are counted, not kept. */
export class Findings {
  private readonly byCause = new Map<Cause, { listed: Map<string, Finding>; unlisted: number }>();

  constructor(private readonly document: string) {}

  /**
   * Faults with one cause and one `likeness`, such as the same field of every row, are one finding.
   */
  add(cause: Cause, path: string, message: string, likeness = path, count = 1): void {
    const group = this.byCause.get(cause) ?? { listed: new Map<string, Finding>(), unlisted: 0 };
    this.byCause.set(cause, group);
    const earlier = group.listed.get(likeness);
    if (earlier) earlier.count += count;
    else if (group.listed.size === MAX_OF_A_CAUSE) group.unlisted += count;
    else
      group.listed.set(likeness, {
        document: this.document,
        path: clip(path),
        message: clip(message),
        cause,
        count,
      });
  }

  list(): Finding[] {
    return [...this.byCause].flatMap(([cause, { listed, unlisted }]) => {
      const findings = [...listed.values()].map((finding) =>
        finding.count > 1
          ? {
              ...finding,
              message: `${finding.message} This occurs ${inWords(finding.count)} times.`,
            }
          : finding,
      );
      const message = `${inWords(unlisted)} more of this kind ${unlisted === 1 ? "is" : "are"} not listed.`;
      return unlisted
        ? [...findings, { document: this.document, path: "", message, cause, count: unlisted }]
        : findings;
    });
  }
}
