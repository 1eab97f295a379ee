"use server";

import { act } from "@/components/ui/act";
import { changeUser, issueResetLink } from "@/lib/accounts/administer";
import { confirmImport, startGenerating, startRemoteImport } from "@/lib/benchmarks/import-job";
import { uploadReported } from "@/lib/benchmarks/reported";
import { plural } from "@/lib/display";
import { confirmInstall, startInstall } from "@/lib/install/install-job";
import { describePlan, planInstall } from "@/lib/install/plan";
import { grantName, revokeName } from "@/lib/submissions/name-grants";

export async function sizeOfficial(form: FormData) {
  return act(form, async ({ viewer, key }) => ({
    message: describePlan(await planInstall(viewer, key("slug"))),
  }));
}

export async function installOfficial(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await startInstall(viewer, await planInstall(viewer, key("slug")));
  });
}

export async function replaceOfficial(form: FormData) {
  return act(form, ({ viewer, key }) => confirmInstall(viewer, key("slug")));
}

export async function installBenchmark(form: FormData) {
  return act(form, async ({ viewer, fields }) => void (await startRemoteImport(viewer, fields)));
}

export async function replaceBenchmark(form: FormData) {
  return act(form, async ({ viewer, key }) => void (await confirmImport(viewer, key("id"))));
}

export async function generateBenchmark(form: FormData) {
  return act(form, async ({ viewer, fields }) => void (await startGenerating(viewer, fields)));
}

export async function loadTable(form: FormData) {
  return act(form, async ({ viewer, fields }) => {
    const systems = await uploadReported(viewer, { ...fields, file: form.get("file") });
    return { message: `The board now has the reported figures of ${plural(systems, "system")}.` };
  });
}

export async function addGrant(form: FormData) {
  return act(form, ({ viewer, fields }) => grantName(viewer, fields));
}

export async function removeGrant(form: FormData) {
  return act(form, ({ viewer, fields }) => revokeName(viewer, fields));
}

export async function changeAccount(form: FormData) {
  return act(form, ({ viewer, fields }) => changeUser(viewer, fields));
}

export async function makeResetLink(form: FormData) {
  return act(form, async ({ viewer, fields }) => ({
    message: "Give this link to the account's owner. It works once, for two hours.",
    secret: await issueResetLink(viewer, fields.email),
  }));
}
