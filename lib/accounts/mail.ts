// Installed under another name, because npm would refuse it beside next-auth's optional peer, 7.
import nodemailer from "nodemailer-11";
import { messageOf, UserError } from "../errors";
import { log } from "../runtime/log";
import { setting } from "../runtime/settings";
import { siteUrl } from "../runtime/site-url";
import { bylineOf, contactEmail, readSiteProfile } from "./site-profile";

// Nodemailer's own waits run to ten minutes.
const PATIENCE_MS = 15_000;

export const canSendMail = () => setting("SMTP_URL") !== undefined;

/** The server's own words go only to the log, since they can name hosts and accounts. */
export async function sendMail(address: string, subject: string, text: string): Promise<void> {
  const site = await readSiteProfile();
  const signature = [bylineOf(site), siteUrl(), site.contact].filter(Boolean).join("\n");
  try {
    const transport = nodemailer.createTransport({
      url: setting("SMTP_URL"),
      dnsTimeout: PATIENCE_MS,
      connectionTimeout: PATIENCE_MS,
      greetingTimeout: PATIENCE_MS,
      socketTimeout: PATIENCE_MS,
    });
    const sender = setting("SMTP_FROM") ?? `no-reply@${new URL(siteUrl()).hostname}`;
    await transport.sendMail({
      // One that is written as "Name <address>" keeps its own name.
      from: sender.includes("<") ? sender : { name: site.name, address: sender },
      replyTo: contactEmail(site),
      to: { name: "", address },
      subject: `${subject} (${site.name})`,
      text: `${text}\n\n-- \n${signature}`,
    });
  } catch (error) {
    log.error({ err: messageOf(error), subject }, "the mail server did not take a message");
    throw new UserError(
      "unavailable",
      "The site's mail server did not take the message. Try again later, or tell an admin.",
    );
  }
}

/** For mail that the request must not wait for or fail by. */
export function inBackground(mailing: Promise<void>): void {
  mailing.catch((error) => log.warn({ err: messageOf(error) }, "a message was not sent"));
}
