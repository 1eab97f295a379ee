import { RateLimiterPrisma, RateLimiterRes } from "rate-limiter-flexible";
import { UserError } from "../errors";
import { numberSetting } from "../runtime/settings";
import { db } from "../store/client";
import { hashSecret } from "./secrets";
import { OPERATOR, type Viewer } from "./viewer";

/** How many of each in how many seconds. */
const RATES = {
  "sign-ins": [60, 600],
  "sign-ins to one account": [10, 600],
  "sign-ups": [30, 3600],
  "password resets": [5, 3600],
  "verification emails": [5, 3600],
  "password checks": [10, 600],
  "new teams": [10, 3600],
  uploads: [120, 600],
  "changes to a benchmark": [200, 600],
  reports: [60, 3600],
  "requests to cite": [60, 600],
  "new citations": [30, 86_400],
  "new citations without signing in": [300, 86_400],
  "new pictures": [60, 60],
  downloads: [60, 600],
  "costly requests": [600, 60],
} satisfies Record<string, [number, number]>;

export type Rate = keyof typeof RATES;

function limiterOf(rate: Rate) {
  const [points, duration] = RATES[rate];
  const scaled = Math.ceil(points * numberSetting("EXTRACTBENCH_RATE_FACTOR", 1));
  return new RateLimiterPrisma({
    storeClient: db(),
    tableName: "rateLimit",
    keyPrefix: rate,
    points: scaled,
    duration,
    clearExpiredByTimeout: false,
  });
}

/**
 * Counts one use, in the database so that every process sees it, and refuses it if there have been
 * too many.
 */
export async function limitRate(rate: Rate, who: Viewer | string): Promise<void> {
  if (who === OPERATOR) return;
  try {
    await limiterOf(rate).consume(
      hashSecret(typeof who === "string" ? who : (who.account?.id ?? who.address)),
    );
  } catch (error) {
    if (!(error instanceof RateLimiterRes)) throw error;
    const seconds = Math.ceil(error.msBeforeNext / 1000);
    throw new UserError(
      "too_many",
      `Too many ${rate}. Try again in ${seconds < 90 ? `${seconds} seconds` : `${Math.ceil(seconds / 60)} minutes`}.`,
      seconds,
    );
  }
}

export async function clearRate(rate: Rate, who: string): Promise<void> {
  await limiterOf(rate).delete(hashSecret(who));
}
