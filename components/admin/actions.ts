"use server";

import { showPlan } from "@/components/changes/show-plan";
import { action } from "@/components/ui/act";
import { changeUser, issueResetLink } from "@/lib/accounts/administer";
import { saveSiteProfile } from "@/lib/accounts/site-profile";
import * as requests from "@/lib/changes/requests";
import { checkNow, setDailyCheck } from "@/lib/install/check/schedule";
import { cancelInstall, confirmInstall, offerInstall } from "@/lib/install/install-job";
import { grantName, revokeName } from "@/lib/submissions/name-grants";

export const saveSiteDetails = action(async ({ viewer, fields, key }) => {
  await saveSiteProfile(viewer, fields, key("stamp"));
  return { message: "Saved." };
});

export const sizeOfficial = action(({ viewer, key }) => offerInstall(viewer, key("slug")));

export const installOfficial = action(({ viewer, key }) => confirmInstall(viewer, key("slug")));

export const cancelOfficial = action(({ viewer, key }) => cancelInstall(viewer, key("slug")));

export const switchDailyCheck = action(({ viewer, fields }) => setDailyCheck(viewer, fields));

export const checkSources = action(({ viewer }) => checkNow(viewer));

export const installBenchmark = action(async ({ viewer, fields }) =>
  showPlan(await requests.importRemote(viewer, fields)),
);

export const generateBenchmark = action(
  async ({ viewer, fields }) => void (await requests.generateHidden(viewer, fields)),
);

export const loadTable = action(async ({ viewer, fields, form }) =>
  showPlan(await requests.loadTable(viewer, { ...fields, file: form.get("file") })),
);

export const restoreTable = action(async ({ viewer, key }) =>
  showPlan(await requests.restoreTable(viewer, key("slug"))),
);

export const addGrant = action(({ viewer, fields }) => grantName(viewer, fields));

export const removeGrant = action(({ viewer, fields }) => revokeName(viewer, fields));

export const changeAccount = action(({ viewer, fields }) => changeUser(viewer, fields));

export const makeResetLink = action(async ({ viewer, fields }) => ({
  message: "Give this link to the account's owner. It works once, for two hours.",
  secret: await issueResetLink(viewer, fields.email),
}));
