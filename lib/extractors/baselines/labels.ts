import { addTo } from "../../group-by";
import { follows, sharedWidth, slicePhrase, type Line, type Phrase } from "./lines";
import type { Scalar } from "./shape";
import { isTick, readValue, type Reading, type Readings } from "./values";
import { hasWord, likeness, stemOf, wordsOf } from "./words";

const MIN_LIKENESS = 0.6;
const MAX_LABEL_LENGTH = 60;
/** Between a label and its value, but not inside a time or a web address. */
const COLON = /(?<!\d):\s*(?=[^\s/])/;
/** Bounds the work on a label that recurs on every page. */
const MAX_TRIES = 24;
const MAX_LINES_TO_HEADING = 45;

/** One printing of a label. */
interface Spot {
  line: number;
  at: number;
  /** What follows the label's colon in the same phrase. */
  rest?: Phrase;
}

interface Label {
  words: string[];
  spots: Spot[];
}

/** Finds single values by the label printed before or above them. */
export class Labels {
  private readonly byStem = new Map<string, Label[]>();

  constructor(private readonly lines: Line[]) {
    const byText = new Map<string, Label>();
    lines.forEach(({ phrases }, line) =>
      phrases.forEach((phrase, at) => {
        const colon = COLON.exec(phrase.text);
        const text = phrase.text.slice(0, colon?.index);
        if (text.length > MAX_LABEL_LENGTH || !/\p{L}{2}/u.test(text)) return;
        if (!byText.has(text)) byText.set(text, this.add(text));
        const rest = colon ? slicePhrase(phrase, colon.index + colon[0].length) : undefined;
        byText.get(text)!.spots.push({ line, at, rest });
      }),
    );
  }

  private add(text: string): Label {
    const label: Label = { words: wordsOf(text), spots: [] };
    for (const stem of new Set(label.words.map(stemOf))) addTo(this.byStem, stem, label);
    return label;
  }

  /** Best first, and the earliest among equals. */
  private labelsOf(field: Scalar): (Label & { score: number })[] {
    return [...new Set(field.key.flatMap((word) => this.byStem.get(stemOf(word)) ?? []))]
      .map((label) => ({ label, score: likeness(label.words, field) }))
      .filter(({ score }) => score >= MIN_LIKENESS)
      .sort((a, b) => b.score - a.score || a.label.spots[0]!.line - b.label.spots[0]!.line)
      .map(({ label, score }) => ({ ...label, score }));
  }

  /** The lines on which the field's best label is printed. */
  linesOf(field: Scalar): number[] {
    return [...new Set(this.labelsOf(field)[0]?.spots.map((spot) => spot.line))];
  }

  read(fields: Scalar[]): Readings {
    const labels = new Map(fields.map((field) => [field, this.labelsOf(field)]));
    const spots = [...new Set([...labels.values()].flatMap((each) => each.slice(0, 1)))].flatMap(
      (best) => best.spots,
    );
    // Beside a field left blank stands the next field's label, which is no value.
    const captions = new Set(spots.map(({ line, at }) => this.lines[line]!.phrases[at]!));
    const readings: Readings = new Map();
    for (const [field, candidates] of labels) {
      const tries = candidates.flatMap(({ spots, score }) =>
        spots.map((spot) => ({ spot, score })),
      );
      for (const [at, { spot, score }] of tries.slice(0, MAX_TRIES).entries()) {
        const reading = this.readAt(spot, field, captions);
        if (!reading) continue;
        const way = reading.value === true ? "tick" : "label";
        const isRival = (other: (typeof tries)[number]) =>
          other.score >= score && this.readAt(other.spot, field, captions)?.value !== reading.value;
        const doubted = at > 0 || tries.slice(1, MAX_TRIES).some(isRival);
        readings.set(field, { ...reading, way, likeness: score, doubted });
        break;
      }
    }
    return readings;
  }

  private readAt(
    { line, at, rest }: Spot,
    field: Scalar,
    captions: Set<Phrase>,
  ): Reading | undefined {
    if (rest) return readValue([rest], field);
    const { phrases } = this.lines[line]!;
    const label = phrases[at]!;
    const isValue = (phrase?: Phrase): phrase is Phrase =>
      !!phrase && !captions.has(phrase) && !/:(\s|$)/.test(phrase.text);
    const read = (phrase?: Phrase) =>
      isValue(phrase) ? readValue(this.withRunOn(phrase, line, field), field) : undefined;
    const after = phrases.slice(at + 1);
    if (field.type === "boolean")
      return this.readTick(label, phrases[at - 1]) ?? read(after[0]) ?? this.readBlank(label);

    const beside = read(this.underHeading(after, line, field) ?? after[0]);
    if (label.text.endsWith(":")) return beside;
    const next = this.lines[line + 1];
    const under =
      next && follows(this.lines[line]!, next, 2)
        ? next.phrases.find((each) => sharedWidth(each, label) > 0)
        : undefined;
    // A caption in a form's box is smaller than its entry, and what stands beside it is the next
    // box's caption.
    if (under && under.size > label.size) return read(under);
    return beside ?? read(under);
  }

  private readTick(label: Phrase, before?: Phrase): Reading | undefined {
    if (before && isTick(before.text) && label.left - before.right < 2 * label.size)
      return { value: true, phrases: [before] };
    // A tick close to its label is read as the label's first word.
    const [first = ""] = label.text.split(" ");
    return isTick(first)
      ? { value: true, phrases: [slicePhrase(label, 0, first.length)] }
      : undefined;
  }

  /** An empty checkbox has no text, so the place before its label is cited. */
  private readBlank(label: Phrase): Reading {
    return {
      value: false,
      phrases: [
        { ...label, left: label.left - 1.5 * label.size, right: label.left - 0.5 * label.size },
      ],
    };
  }

  /**
   * In a row of several values, the one whose column is headed by the name of the field's parent.
   */
  private underHeading(values: Phrase[], line: number, { parent }: Scalar): Phrase | undefined {
    if (values.length < 2 || !parent.length) return undefined;
    for (let above = line - 1; above >= Math.max(0, line - MAX_LINES_TO_HEADING); above--) {
      for (const heading of this.lines[above]!.phrases) {
        if (heading.text.length > MAX_LABEL_LENGTH || !/^\p{L}/u.test(heading.text)) continue;
        const value = values.find((each) => sharedWidth(each, heading) > 0);
        if (value && parent.every((word) => hasWord(wordsOf(heading.text), word))) return value;
      }
    }
    return undefined;
  }

  /** A text goes on in the closely set lines under it that start where it does. */
  private withRunOn(first: Phrase, from: number, field: Scalar): Phrase[] {
    const phrases = [first];
    if (field.type !== "string") return phrases;
    for (const line of this.lines.slice(from + 1, from + 6)) {
      const last = phrases.at(-1)!;
      if (line.page !== first.frame.page || line.baseline - last.baseline > 1.3 * last.size) break;
      const next = line.phrases.find(
        (each) => Math.abs(each.left - first.left) < 1 && each.size === first.size,
      );
      if (next && next !== first) phrases.push(next);
    }
    return phrases;
  }
}
