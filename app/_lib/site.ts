import { cache } from "react";
import { DEFAULT_PROFILE, readSiteProfile } from "@/lib/accounts/site-profile";
import { untilNextWrite } from "@/lib/runtime/fleeting";
import { orElse } from "@/lib/runtime/outage-status";

/** The layout and the title must still be drawn around the page that explains an outage. */
export const currentSite = cache(() =>
  orElse(untilNextWrite(["site"], readSiteProfile), DEFAULT_PROFILE),
);
