import { characterStretches, differs } from "@/lib/mistakes/text-difference";

const MARKS = {
  expected: "bg-good/15 decoration-good",
  given: "bg-bad/12 decoration-bad",
};
const BLANKS = ["null", '""', "[]", "{}"];
/** How much of a shared stretch is kept on each side of a difference, where space is short. */
const CONTEXT = 24;

interface Props {
  /** Both are JSON. */
  text: string;
  other: string | undefined;
  side: keyof typeof MARKS;
  /** Leaves out the middle of what the two share, so that the difference is in view. */
  brief?: boolean;
}

const shorten = (text: string) => {
  const characters = [...text];
  if (characters.length <= 3 * CONTEXT) return text;
  return `${characters.slice(0, CONTEXT).join("")} … ${characters.slice(-CONTEXT).join("")}`;
};

/** A value, with the characters marked in which it differs from the other side's. */
export function MarkedValue({ text, other, side, brief }: Props) {
  if (BLANKS.includes(text))
    return (
      <span className="text-soft">
        blank (<code>{text}</code>)
      </span>
    );
  if (other === undefined || other === text || BLANKS.includes(other)) return <code>{text}</code>;
  const stretches =
    side === "expected" ? characterStretches(text, other) : characterStretches(other, text);
  return (
    <code className="whitespace-pre-wrap">
      {stretches.map((stretch, at) => {
        const own = stretch[side];
        if (!differs(stretch)) return brief ? shorten(own) : own;
        return (
          own && (
            <mark
              key={at}
              className={`rounded-xs text-ink underline underline-offset-2 ${MARKS[side]}`}
            >
              {own}
            </mark>
          )
        );
      })}
    </code>
  );
}
