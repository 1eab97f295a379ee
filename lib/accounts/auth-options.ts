import type { NextAuthOptions } from "next-auth";
import CredentialsProvider from "next-auth/providers/credentials";
import GithubProvider from "next-auth/providers/github";
import { INTERNAL_MESSAGE } from "../errors";
import { log } from "../runtime/log";
import { explain } from "../runtime/outage-status";
import { ADDRESS_HEADER } from "../runtime/request-headers";
import { setting } from "../runtime/settings";
import { db } from "../store/client";
import { SESSION_SECONDS, startSession } from "./sessions";
import { signInWithGithub, signInWithPassword, type GithubProfile } from "./users";

export function githubApp(): { clientId: string; clientSecret: string } | undefined {
  const clientId = setting("GITHUB_ID");
  const clientSecret = setting("GITHUB_SECRET");
  return clientId && clientSecret ? { clientId, clientSecret } : undefined;
}

/** GitHub's profile does not say whether its email is verified; this list does. */
async function githubEmails(accessToken: string | undefined): Promise<GithubProfile["emails"]> {
  const response = await fetch("https://api.github.com/user/emails", {
    headers: { authorization: `Bearer ${accessToken}` },
  });
  return response.ok ? ((await response.json()) as GithubProfile["emails"]) : [];
}

export function authOptions(userAgent = ""): NextAuthOptions {
  const github = githubApp();
  return {
    secret: setting("NEXTAUTH_SECRET"),
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/signin", error: "/signin" },
    providers: [
      CredentialsProvider({
        credentials: { email: {}, password: {} },
        async authorize(credentials, request) {
          try {
            const user = await signInWithPassword(
              String(request.headers?.[ADDRESS_HEADER]),
              credentials,
            );
            // What next-auth takes for the user is the session, and `jwt` below keeps its id.
            return { id: await startSession(user, userAgent) };
          } catch (error) {
            // next-auth shows the message of whatever is thrown.
            const explained = explain(error);
            if (explained) throw explained;
            log.error({ err: error }, "sign-in failed");
            throw new Error(INTERNAL_MESSAGE);
          }
        },
      }),
      ...(github ? [GithubProvider(github)] : []),
    ],
    callbacks: {
      async signIn({ user, account }) {
        if (account?.provider !== "github") return true;
        const profile = {
          githubId: account.providerAccountId,
          name: user.name ?? "",
          emails: await githubEmails(account.access_token),
        };
        const result = await signInWithGithub(profile);
        return typeof result === "string" ? `/signin?error=${result}` : true;
      },
      async jwt({ token, user, account }) {
        if (!account) return token;
        if (account.provider !== "github") return { sessionId: user.id };
        const known = await db().user.findUniqueOrThrow({
          where: { githubId: account.providerAccountId },
        });
        return { sessionId: await startSession(known, userAgent) };
      },
      session: ({ session, token }) => ({
        expires: session.expires,
        sessionId: token.sessionId,
      }),
    },
    events: {
      async signOut({ token }) {
        await db().session.deleteMany({ where: { id: String(token.sessionId) } });
      },
    },
  };
}
