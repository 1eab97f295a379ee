"use server";

import { action } from "@/components/ui/act";
import { reportCell } from "@/lib/truth/report";

export const reportFault = action(async ({ viewer, fields, key }) => {
  await reportCell(viewer, key("slug"), fields);
  return {
    message:
      "Thank you. It is in the reviewers' queue, and your account page will tell you the outcome.",
  };
});
