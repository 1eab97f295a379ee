"use server";

import { action } from "@/components/ui/act";
import { editProduct, groupSystem, ungroupSystem } from "@/lib/benchmarks/products/edit";
import { pinRun } from "@/lib/submissions/pin";
import { editProfile } from "@/lib/submissions/profile";

export const saveProfile = action(async ({ viewer, fields, key }) => {
  await editProfile(viewer, key("slug"), fields, key("stamp"));
  return { message: "Saved." };
});

export const setPinned = action(({ viewer, fields, key }) => pinRun(viewer, key("id"), fields));

export const saveProduct = action(async ({ viewer, fields, key }) => {
  await editProduct(viewer, key("slug"), fields, key("stamp"));
  return { message: "Saved." };
});

export const joinProduct = action(({ viewer, fields, key }) =>
  groupSystem(viewer, key("slug"), fields),
);

export const leaveProduct = action(({ viewer, key }) => ungroupSystem(viewer, key("slug")));
