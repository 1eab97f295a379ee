"use client";

import { finishChecking } from "@/components/truth/actions";
import { ActionForm } from "@/components/ui/action-form";

/** It stays on the page, whose address holds the buyer's figures. */
export function TakeAnswersIn({ slug }: { slug: string }) {
  const action = async (form: FormData) => ({ error: (await finishChecking(form)).error });
  return <ActionForm action={action} fields={{ slug }} submit="Take my answers in" />;
}
