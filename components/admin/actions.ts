"use server";

import { act } from "@/components/ui/act";
import { changeUser, issueResetLink } from "@/lib/accounts/administer";
import { saveSiteProfile } from "@/lib/accounts/site-profile";
import * as requests from "@/lib/changes/requests";
import { checkNow, setDailyCheck } from "@/lib/install/check/schedule";
import { cancelInstall, confirmInstall, offerInstall } from "@/lib/install/install-job";
import { grantName, revokeName } from "@/lib/submissions/name-grants";

const planAt = (id: string) => ({ redirect: `/changes/${id}` });

export async function saveSiteDetails(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await saveSiteProfile(viewer, fields, key("stamp"));
    return { message: "Saved." };
  });
}

export async function sizeOfficial(form: FormData) {
  return act(form, ({ viewer, key }) => offerInstall(viewer, key("slug")));
}

export async function installOfficial(form: FormData) {
  return act(form, ({ viewer, key }) => confirmInstall(viewer, key("slug")));
}

export async function cancelOfficial(form: FormData) {
  return act(form, ({ viewer, key }) => cancelInstall(viewer, key("slug")));
}

export async function switchDailyCheck(form: FormData) {
  return act(form, ({ viewer, fields }) => setDailyCheck(viewer, fields));
}

export async function checkSources(form: FormData) {
  return act(form, ({ viewer }) => checkNow(viewer));
}

export async function installBenchmark(form: FormData) {
  return act(form, async ({ viewer, fields }) =>
    planAt(await requests.importRemote(viewer, fields)),
  );
}

export async function generateBenchmark(form: FormData) {
  return act(
    form,
    async ({ viewer, fields }) => void (await requests.generateHidden(viewer, fields)),
  );
}

export async function loadTable(form: FormData) {
  return act(form, async ({ viewer, fields }) =>
    planAt(await requests.loadTable(viewer, { ...fields, file: form.get("file") })),
  );
}

export async function restoreTable(form: FormData) {
  return act(form, async ({ viewer, key }) =>
    planAt(await requests.restoreTable(viewer, key("slug"))),
  );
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
