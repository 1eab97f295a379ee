import { day } from "@/lib/display";
import type { Submission } from "@/lib/store/generated/client";

/** What "Verified" stands for. */
export function VerifiedNote({ submission }: { submission: Submission }) {
  const { verified, verifiedAt, verifiedNote } = submission;
  if (!verified) return null;
  if (!verifiedAt) return <p>An admin verified this run, and left no note of what was checked.</p>;
  return (
    <p id="verified" className="whitespace-pre-line">
      <b className="text-good">What an admin checked, on {day(verifiedAt)}:</b> {verifiedNote}
    </p>
  );
}
