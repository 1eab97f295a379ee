"use client";

import { signOut } from "next-auth/react";
import { useState } from "react";
import { Notice } from "@/components/ui/notice";
import { SESSION_ENDED } from "@/components/ui/session-ended";
import { SignInLink } from "./sign-in-link";

/** For a browser whose cookie names a session that is gone. Dismissing it drops the cookie. */
export function SignedOut() {
  const [isDismissed, setDismissed] = useState(false);
  function dismiss() {
    setDismissed(true);
    void signOut({ redirect: false });
  }
  return (
    !isDismissed && (
      <Notice tone="warn" onDismiss={dismiss}>
        <p>
          {SESSION_ENDED} <SignInLink /> again to see what is yours.
        </p>
      </Notice>
    )
  );
}
