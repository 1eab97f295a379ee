import type { NextAuthOptions } from "next-auth";
import CredentialsProvider from "next-auth/providers/credentials";
import GithubProvider from "next-auth/providers/github";
import { isUserError } from "../errors";
import { log } from "../log";
import { ADDRESS_HEADER } from "../request-headers";
import { setting } from "../settings";
import { db } from "../store/client";
import { startSession } from "./sessions";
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

export function authOptions(): NextAuthOptions {
  const github = githubApp();
  return {
    secret: setting("NEXTAUTH_SECRET"),
    session: { strategy: "jwt" },
    pages: { signIn: "/signin", error: "/signin" },
    providers: [
      CredentialsProvider({
        credentials: { email: {}, password: {} },
        async authorize(credentials, request) {
          try {
            return {
              id: (await signInWithPassword(String(request.headers?.[ADDRESS_HEADER]), credentials))
                .id,
            };
          } catch (error) {
            // next-auth shows the message of whatever is thrown.
            if (isUserError(error)) throw error;
            log.error({ err: error }, "sign-in failed");
            throw new Error("The site had a fault of its own. Please try again.");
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
        const where =
          account.provider === "github" ? { githubId: account.providerAccountId } : { id: user.id };
        const { id } = await db().user.findUniqueOrThrow({ where });
        return { sub: id, sessionId: await startSession(id, "") };
      },
      session: ({ session, token }) => ({
        expires: session.expires,
        sessionId: token.sessionId,
      }),
    },
  };
}
