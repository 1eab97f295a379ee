"use server";

import { act } from "@/components/ui/act";
import { editProduct, groupSystem, ungroupSystem } from "@/lib/benchmarks/products/edit";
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

export async function saveProduct(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await editProduct(viewer, key("slug"), fields, key("stamp"));
    return { message: "Saved." };
  });
}

export async function joinProduct(form: FormData) {
  return act(form, ({ viewer, fields, key }) => groupSystem(viewer, key("slug"), fields));
}

export async function leaveProduct(form: FormData) {
  return act(form, ({ viewer, key }) => ungroupSystem(viewer, key("slug")));
}
