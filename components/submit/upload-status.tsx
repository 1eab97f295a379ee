import { withoutFlags } from "../reading/without-flags";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress";
import { SignInAgain } from "../ui/session-ended";
import { ChosenFiles } from "./chosen-files";
import { DropZone } from "./drop-zone";
import { withAdded } from "./dropped-files";
import type { Upload } from "./use-upload";

/** Statuses by which the site refuses the files themselves. */
const ABOUT_THE_FILES = [400, 413, 422];

function Sending({ sent, total }: { sent: number; total: number }) {
  if (sent >= total) return <ProgressBar label="Reading the files…" />;
  const label = `Uploading: ${Math.floor((100 * sent) / total)}%`;
  return <ProgressBar label={label} done={sent} total={total} />;
}

/** How far an upload has come, or why it failed. */
export function UploadStatus({ upload: { progress, error, send } }: { upload: Upload }) {
  if (!error) return progress && <Sending {...progress} />;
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
          <button type="button" className="button button-small" onClick={() => send()}>
            Try again
          </button>
        </>
      )}
    </Notice>
  );
}

/** The place to drop files, those chosen so far, and how their upload stands. */
export function UploadFiles({ title, upload }: { title: string; upload: Upload }) {
  const { files, send } = upload;
  return (
    <>
      <DropZone
        title={title}
        onPick={(added) => added.length > 0 && send(withAdded(files, added))}
      />
      {files.length > 0 && <ChosenFiles files={files} onChange={send} />}
      <UploadStatus upload={upload} />
    </>
  );
}
