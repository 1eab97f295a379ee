"use client";

import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false);
  // Browsers give no clipboard to a site without HTTPS.
  if (!useHydrated() || !navigator.clipboard) return null;
  const Icon = copied ? Check : Copy;
  return (
    <button
      className="button button-small print:hidden"
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
      onBlur={() => setCopied(false)}
    >
      <Icon aria-hidden className="size-3.5" />
      <span aria-live="polite">{copied ? "Copied" : label}</span>
    </button>
  );
}
