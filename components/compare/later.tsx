import { Suspense, type ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { explainOrThrow } from "@/lib/runtime/outage-status";

interface Props {
  title: string;
  note: string;
  /** It will be a line or two. */
  short?: boolean;
  render(): Promise<ReactNode>;
}

async function Content({ render }: Pick<Props, "render">) {
  return render().catch((error: unknown) => (
    <Notice tone="warn">{explainOrThrow(error).message}</Notice>
  ));
}

/** A section that has to read every cell, and that the rest of the page does not wait for. */
export function LaterSection({ title, note, short, render }: Props) {
  return (
    <Section title={title} note={note}>
      <Suspense
        fallback={
          <p
            role="status"
            className={`${short ? "h-22" : "h-40"} animate-pulse rounded-control bg-wash p-3`}
          >
            Reading the cells…
          </p>
        }
      >
        <Content render={render} />
      </Suspense>
    </Section>
  );
}

export const NO_CELLS = (
  <p>
    These runs’ cells cannot be laid out: they are too many, or an earlier scorer divided them in
    another way.
  </p>
);
