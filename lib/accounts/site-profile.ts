// The name under which the site is published, and who answers for it.
import { z } from "zod";
import { line, paragraphs, readInput, requiredLine } from "../input";
import { checkStamp, stampOf } from "../stamp";
import { db, type Transaction } from "../store/client";
import { writeNote } from "../store/notes";
import { requireAdmin } from "./access";
import { audit } from "./audit";
import type { Viewer } from "./viewer";

const isEmail = (text: string) => z.email().safeParse(text).success;
const isWebAddress = (text: string) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);

const profileSchema = z.object({
  name: requiredLine(40),
  operator: line(100),
  contact: line(200).refine(
    (text) => !text || isEmail(text) || isWebAddress(text),
    "must be an email address, or a web address that starts with https://",
  ),
  privacy: paragraphs(10_000).transform((text) => text.replaceAll("\r\n", "\n")),
});

export type SiteProfile = z.output<typeof profileSchema>;

export const DEFAULT_PROFILE: SiteProfile = {
  name: "ExtractBench",
  operator: "",
  contact: "",
  privacy: "",
};

const FIELDS = profileSchema.keyof().options;
const keyOf = (field: keyof SiteProfile) => `site ${field}`;

export async function readSiteProfile(tx: Transaction = db()): Promise<SiteProfile> {
  const rows = await tx.setting.findMany({ where: { key: { in: FIELDS.map(keyOf) } } });
  const stored = new Map(rows.map(({ key, value }) => [key, value]));
  const entries = FIELDS.map((field) => [
    field,
    stored.get(keyOf(field)) ?? DEFAULT_PROFILE[field],
  ]);
  return Object.fromEntries(entries) as SiteProfile;
}

export const siteProfileStamp = (profile: SiteProfile) =>
  stampOf(FIELDS.map((field) => profile[field]));

export async function saveSiteProfile(viewer: Viewer, input: unknown, stamp?: string) {
  requireAdmin(viewer);
  const profile = readInput(profileSchema, input);
  await db().$transaction(async (tx) => {
    checkStamp(stamp, siteProfileStamp(await readSiteProfile(tx)));
    for (const field of FIELDS) await writeNote(keyOf(field), profile[field], tx);
    await audit(viewer, "change the site’s details", profile.name, tx);
  });
}

export const contactEmail = ({ contact }: SiteProfile) => (isEmail(contact) ? contact : undefined);

export const contactHref = (profile: SiteProfile) =>
  contactEmail(profile) ? `mailto:${profile.contact}` : profile.contact;

/** As in "Acme Rankings, run by Acme Research". */
export const bylineOf = ({ name, operator }: SiteProfile) =>
  operator ? `${name}, run by ${operator}` : name;
