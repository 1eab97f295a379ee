// What the previews of text and of pictures share.
import type { Changes } from "@/components/ui/url";
import type { SoughtValue } from "./found-values";
import { FRAME, type ViewProps } from "./page-frame";

export interface PreviewProps extends ViewProps {
  preview: { path: string; query: Changes };
  values?: SoughtValue[];
}

export function Waiting({ error, url }: { error: string | undefined; url: string }) {
  return (
    <p role="status" className={`${FRAME} p-6 text-center text-soft`}>
      {error ? (
        <>
          {error} <a href={url}>Download the document</a> to read it.
        </>
      ) : (
        "Loading the document…"
      )}
    </p>
  );
}
