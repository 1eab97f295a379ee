"use client";

import { Popover } from "@base-ui/react/popover";
import { CodeXml } from "lucide-react";
import { useState } from "react";
import { CopyButton } from "@/components/cite/copy-button";
import { CodeBlock } from "@/components/ui/section";

export interface Snippet {
  label: string;
  url: string;
  html: string;
}

export function EmbedButton({ snippets }: { snippets: Snippet[] }) {
  const [chosen, choose] = useState<string>();
  const snippet = snippets.find(({ label }) => label === chosen) ?? snippets[0]!;
  return (
    <Popover.Root>
      <Popover.Trigger className="button">
        <CodeXml aria-hidden className="size-3.5 shrink-0 text-soft" />
        Embed
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner sideOffset={6} align="end" collisionPadding={12} className="z-40">
          <Popover.Popup className="card w-104 max-w-[calc(100vw-24px)] space-y-3 shadow-float">
            <Popover.Title>Embed this ranking</Popover.Title>
            <Popover.Description className="text-[13px] text-soft">
              Paste this into your page. It keeps the filters that you have chosen, and follows the
              board as it changes.
            </Popover.Description>
            {snippets.length > 1 && (
              <div role="group" aria-label="What to embed" className="segments">
                {snippets.map(({ label }) => (
                  <button
                    key={label}
                    aria-pressed={label === snippet.label}
                    onClick={() => choose(label)}
                    className="chip"
                  >
                    {label}
                  </button>
                ))}
              </div>
            )}
            <div className="select-all">
              <CodeBlock>{snippet.html}</CodeBlock>
            </div>
            <div className="flex gap-2">
              <CopyButton key={snippet.html} text={snippet.html} label="Copy the code" />
              <a href={snippet.url} target="_blank" className="button button-small">
                Preview
              </a>
            </div>
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
