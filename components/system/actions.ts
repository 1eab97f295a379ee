"use server";

import { act } from "@/components/ui/act";
import { pinRun } from "@/lib/submissions/pin";
import { editProfile } from "@/lib/submissions/profile";

export async function saveProfile(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await editProfile(viewer, key("slug"), fields, key("stamp"));
    return { message: "Saved." };
  });
}

export async function setPinned(form: FormData) {
  return act(form, ({ viewer, fields, key }) => pinRun(viewer, key("id"), fields));
}
