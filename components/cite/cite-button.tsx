"use client";

import { Quote } from "lucide-react";
import { ActionForm } from "@/components/ui/action-form";
import { PopoverButton } from "@/components/ui/popover";
import { citeRanking } from "./actions";

/** `view` is the query of the board's address. */
export function CiteButton({ slug, view }: { slug: string; view: string }) {
  return (
    <PopoverButton
      icon={Quote}
      label="Cite"
      title="Cite this ranking"
      description="Rankings change as runs arrive. This freezes the view that you see at a public, permanent address, with BibTeX and the files to check it."
      className="w-80 shadow-lg"
    >
      <ActionForm action={citeRanking} submit="Freeze and cite" fields={{ slug, view }} primary />
    </PopoverButton>
  );
}
