import type { SiteProfile } from "../accounts/site-profile";
import type { Snapshot } from "../leaderboard/views/snapshot";

/** A stored snapshot, less what may no longer be shown. */
export interface CitedSnapshot extends Snapshot {
  id: string;
  createdAt: Date;
  /** As it is now. */
  site: SiteProfile;
  /** What has become of its figures, if the answers have been hidden since. */
  concealed?: "rounded" | "withheld";
}
