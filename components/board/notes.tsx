import type { Note } from "@/lib/leaderboard/views/notes";
import type { View } from "@/lib/leaderboard/views/view";
import { Source } from "./provenance";

function NoteText({ text, source }: Note) {
  if (!source) return text;
  const at = text.indexOf(source);
  return (
    <>
      {text.slice(0, at)}
      <Source source={source} />
      {text.slice(at + source.length)}
    </>
  );
}

/** What stands below a ranking's table. */
export function Notes({ view, children }: { view: View; children?: React.ReactNode }) {
  return (
    <div className="space-y-1 text-xs text-soft wrap-anywhere empty:hidden">
      {view.notes.map((note) => (
        <p key={note.text} data-note>
          <NoteText {...note} />
        </p>
      ))}
      {children}
      {view.signature && (
        <details>
          <summary className="py-1">Details</summary>
          Signature: <code>{view.signature}</code>
        </details>
      )}
    </div>
  );
}
