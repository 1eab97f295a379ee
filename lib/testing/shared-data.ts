import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/**
 * Real data that is not part of the repository. Tests that read it are skipped where it is absent.
 */
export const SHARED_DATA = fileURLToPath(new URL("../../../shared/data", import.meta.url));
export const hasSharedData = existsSync(SHARED_DATA);
