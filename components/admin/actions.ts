"use server";

import { act } from "@/components/ui/act";
import { changeUser, issueResetLink } from "@/lib/accounts/administer";
import { confirmImport, startGenerating, startRemoteImport } from "@/lib/benchmarks/import-job";

export async function installBenchmark(form: FormData) {
  return act(form, async ({ viewer, fields }) => void (await startRemoteImport(viewer, fields)));
}

export async function replaceBenchmark(form: FormData) {
  return act(form, async ({ viewer, key }) => void (await confirmImport(viewer, key("id"))));
}

export async function generateBenchmark(form: FormData) {
  return act(form, async ({ viewer, fields }) => void (await startGenerating(viewer, fields)));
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
