import type { ReactNode } from "react";

export default function EmbedLayout({ children }: { children: ReactNode }) {
  return (
    <>
      {/* Neither this site's other pages nor a source's will open inside a frame. */}
      <base target="_blank" />
      {children}
    </>
  );
}
