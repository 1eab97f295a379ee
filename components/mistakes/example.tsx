import type { Example } from "@/lib/mistakes/faults";

export const Value = ({ text }: { text: string | null }) =>
  text?.trim() ? <code>{text}</code> : <i>{text === null ? "nothing" : "blank"}</i>;

/** What is expected, and then what is given. */
export function Change({ example: { expected, given } }: { example: Example }) {
  return (
    <>
      <Value text={expected} />{" "}
      <span role="img" aria-label="given as">
        →
      </span>{" "}
      <Value text={given} />
    </>
  );
}
