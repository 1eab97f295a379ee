export const SESSION_ENDED = "Your session has ended.";

/** In a new tab, so that this page keeps what was typed. */
export const SignInAgain = () => (
  <p>
    <a href="/signin" target="_blank">
      Sign in again in a new tab
    </a>
    , and then come back. What you entered stays here.
  </p>
);
