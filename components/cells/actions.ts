"use server";

import { act } from "@/components/ui/act";
import { reportCell } from "@/lib/truth/report";

export async function reportFault(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await reportCell(viewer, key("slug"), fields);
    return {
      message:
        "Thank you. It is in the reviewers' queue, and your account page will tell you the outcome.",
    };
  });
}
