"use client";

import { CodeXml } from "lucide-react";
import { useState } from "react";
import { CopyButton } from "@/components/cite/copy-button";
import { PopoverButton } from "@/components/ui/popover";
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
    <PopoverButton
      icon={CodeXml}
      label="Embed"
      title="Embed this ranking"
      description="Paste this into your page. It keeps the filters that you have chosen, and follows the board as it changes."
      className="w-104 shadow-float"
    >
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
    </PopoverButton>
  );
}
