"use client";

import { ActionForm, type Action } from "@/components/ui/action-form";
import { discard } from "./actions";

interface Props {
  id: string;
  label: string;
  small?: boolean;
  /** Where to go then, from a page that shows nothing but the change. */
  next?: string;
}

export function DiscardButton({ id, label, small, next }: Props) {
  const action: Action = async (form) => {
    const result = await discard(form);
    return result.error ? result : { redirect: next };
  };
  return <ActionForm small={small} action={action} fields={{ id }} submit={label} />;
}
