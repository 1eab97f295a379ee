import { foldPrinted } from "../text/fold";

export interface Time {
  /** As `HH:MM:SS`, with any fraction of a second that is not zero. */
  clock: string;
  /** Minutes east of UTC, or the zone's name where that may stand for several. */
  zone?: number | string;
}

/** Hours east of UTC. CST, IST and BST each name several zones. */
// prettier-ignore
const ZONES: Record<string, number> = {
  Z: 0, UTC: 0, GMT: 0, WET: 0, CET: 1, MEZ: 1, CEST: 2, MESZ: 2, EET: 2, EEST: 3, MSK: 3, SGT: 8,
  HKT: 8, JST: 9, KST: 9, AEST: 10, AEDT: 11, EDT: -4, EST: -5, CDT: -5, MDT: -6, MST: -7, PDT: -7,
  PST: -8,
};
const UNSURE_ZONES = "CST IST BST AST ET CT MT PT".split(" ");

const ZONE_NAME = [...Object.keys(ZONES), ...UNSURE_ZONES].join("|");
const ZONE = String.raw`(?: ?\(?(?<zone>${ZONE_NAME})\)?)?(?: ?(?<sign>[+-])(?<hours>[01]\d|(?<=[a-z][+-])\d):?(?<minutes>00|30|45)?)?`;
const SECONDS = String.raw`(?::(?<second>[0-5]\d)(?:[.,](?<fraction>\d{1,9}))?)?`;
const HALF = String.raw`(?<half>[ap])\.? ?m\.?`;

const FORMS = [
  String.raw`(?<hour>\d\d?)(?:[:.](?<minute>[0-5]\d)${SECONDS})? ?${HALF}`,
  String.raw`(?<hour>\d\d?):(?<minute>[0-5]\d)${SECONDS}(?: ?(?:h|hrs?\.?|hours|uhr|uur))?`,
  String.raw`(?<hour>\d\d?)(?:\.(?<minute>[0-5]\d))? ?(?:uhr|uur|o'clock)`,
  String.raw`(?<hour>\d\d?) ?h ?(?<minute>[0-5]\d)`,
  String.raw`(?<half>午前|午後|上午|下午|오전|오후)? ?(?<hour>\d\d?)(?:[時时点點시:] ?(?:(?<minute>[0-5]?\d)[分분]?)?)(?<!:\d?)(?: ?(?<second>[0-5]?\d)[秒초])?`,
].map((form) => new RegExp(`^${form}${ZONE}$`, "i"));

const MAX_LENGTH = 40;
const AFTERNOON = /^(?:p|午後|下午|오후)$/i;

type Parts = Record<string, string | undefined>;

function hourOf({ hour, half }: Parts): number | undefined {
  const written = Number(hour);
  if (!half) return written < 24 ? written : undefined;
  const isAfternoon = AFTERNOON.test(half);
  // Tills print "15:40 PM".
  if (written > 12) return isAfternoon && written < 24 ? written : undefined;
  return (written % 12) + (isAfternoon ? 12 : 0);
}

function zoneOf({ zone, sign, hours, minutes = "0" }: Parts): Time["zone"] {
  if (sign) return (sign === "-" ? -1 : 1) * (60 * Number(hours) + Number(minutes)) || 0;
  const name = zone?.toUpperCase();
  return name && name in ZONES ? 60 * ZONES[name]! : name;
}

/** The time of day that a text wholly is. */
export function readTime(source: string): Time | undefined {
  if (source.length > MAX_LENGTH) return undefined;
  const text = foldPrinted(source)
    .replace(/^(?:12(?::00)? )?noon\b/i, "12:00")
    .replace(/^(?:12(?::00)? )?midnight\b/i, "0:00");
  for (const form of FORMS) {
    const parts = form.exec(text)?.groups;
    if (!parts) continue;
    const hour = hourOf(parts);
    // "09:00-12:00" is far more often a span of hours than a time with its zone.
    const isSpan = parts.sign === "-" && !parts.second && !parts.zone;
    if (hour === undefined || isSpan) return undefined;
    const clock = [hour, parts.minute ?? 0, parts.second ?? 0]
      .map((part) => String(part).padStart(2, "0"))
      .join(":");
    const fraction = parts.fraction?.replace(/0+$/, "");
    return { clock: fraction ? `${clock}.${fraction}` : clock, zone: zoneOf(parts) };
  }
}
