import { withoutFlags } from "@/components/reading/without-flags";
import { Notice } from "@/components/ui/notice";
import { SignInAgain } from "@/components/ui/session-ended";
import type { UploadError } from "@/components/ui/upload";

/** Statuses by which the site refuses the files themselves. */
const ABOUT_THE_FILES = [400, 413, 422];

export function UploadFailure({ error, onRetry }: { error: UploadError; onRetry(): void }) {
  const needsPick = Object.values(error.choices ?? {}).some((choices) => choices?.length);
  return (
    <Notice tone="bad">
      <p className="whitespace-pre-line">{withoutFlags(error.message)}</p>
      {ABOUT_THE_FILES.includes(error.status) ? (
        <p className="text-soft">
          {needsPick
            ? "Nothing was stored. Pick below how to read the files."
            : "Nothing was stored. Replace or remove the files at fault."}
        </p>
      ) : (
        <>
          {error.status === 401 && <SignInAgain />}
          <button type="button" className="button button-small" onClick={onRetry}>
            Try again
          </button>
        </>
      )}
    </Notice>
  );
}
