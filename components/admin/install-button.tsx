"use client";

import { useState } from "react";
import { ActionForm, type Action } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { installOfficial, sizeOfficial } from "./actions";

/** The first press only finds out the size. Nothing is downloaded until the admin agrees to it. */
export function InstallButton({ slug, label }: { slug: string; label: string }) {
  const [size, setSize] = useState<string>();
  const ask: Action = async (form) => {
    const { message, error } = await sizeOfficial(form);
    setSize(message);
    return { error };
  };
  const agree: Action = async (form) => {
    const result = await installOfficial(form);
    if (!result.error) setSize(undefined);
    return result;
  };
  if (!size)
    return (
      <div className="has-[[role=alert]]:basis-full">
        <ActionForm action={ask} fields={{ slug }} submit={label} />
      </div>
    );
  return (
    <div role="status" className="basis-full">
      <Notice>
        <p>{size}</p>
        <div className="flex flex-wrap items-start gap-2">
          <ActionForm primary action={agree} fields={{ slug }} submit="Download and install" />
          <button autoFocus type="button" className="button" onClick={() => setSize(undefined)}>
            Cancel
          </button>
        </div>
      </Notice>
    </div>
  );
}
