import { Suspense, type ReactNode } from "react";

const PATIENCE_MS = 800;

async function Awaited({ content }: { content: Promise<ReactNode> }) {
  return content;
}

/** Content that a page waits for only a little. If it is ready by then, it moves nothing later. */
export async function soon(content: Promise<ReactNode>, fallback: ReactNode) {
  const late = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  if (await Promise.race([content.then(() => true), late])) return content;
  return (
    <Suspense fallback={fallback}>
      <Awaited content={content} />
    </Suspense>
  );
}
