import { cache } from "react";
import { DEFAULT_PROFILE, readSiteProfile } from "@/lib/accounts/site-profile";
import { explain } from "@/lib/runtime/outage-status";

/** The layout and the title must still be drawn around the page that explains an outage. */
export const currentSite = cache(() =>
  readSiteProfile().catch((error: unknown) => {
    if (!explain(error)) throw error;
    return DEFAULT_PROFILE;
  }),
);
