"use client";

import { signOut } from "next-auth/react";
import { SESSION_ENDED } from "@/components/ui/session-ended";
import { Reminder } from "../ui/reminder";
import { SignInLink } from "./sign-in-link";

/** For a browser whose cookie names a session that is gone. Dismissing it drops the cookie. */
export function SignedOut() {
  return (
    <Reminder tone="warn" onDismiss={() => void signOut({ redirect: false })}>
      <p>
        {SESSION_ENDED} <SignInLink /> again to see what is yours.
      </p>
    </Reminder>
  );
}
