import { Notice } from "@/components/ui/notice";
import type { UploadError } from "@/components/ui/upload";

/** Statuses by which the site refuses the files themselves. */
const ABOUT_THE_FILES = [400, 413, 422];

export function UploadFailure({ error, onRetry }: { error: UploadError; onRetry(): void }) {
  return (
    <Notice tone="bad">
      <p className="whitespace-pre-line">{error.message}</p>
      {ABOUT_THE_FILES.includes(error.status) ? (
        <p className="text-soft">Nothing was stored. Replace or remove the files at fault.</p>
      ) : (
        <>
          {error.status === 401 && (
            <p>
              <a href="/signin" target="_blank">
                Sign in again in a new tab
              </a>
              , and then come back. Your files and details stay here.
            </p>
          )}
          <button type="button" className="button button-small" onClick={onRetry}>
            Try again
          </button>
        </>
      )}
    </Notice>
  );
}
