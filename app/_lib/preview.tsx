import { ImageResponse } from "next/og";
import { limitRate } from "@/lib/accounts/rate-limits";
import type { Viewer } from "@/lib/accounts/viewer";
import { ERROR_STATUS } from "@/lib/errors";
import { explain } from "@/lib/outage-status";
import { foldAccents } from "@/lib/scoring";
import { viewerOrNobody } from "./page";

export const PREVIEW_SIZE = { width: 1200, height: 630 };

interface Preview {
  title: string;
  subtitle: string;
  /** Only an organisation's verified name is shown, so no typed one can pass for it. */
  verifiedName?: string;
  rows: [string, string][];
}

// For a letter outside its own font, the renderer would ask another host.
const plain = (text: string) =>
  foldAccents(text)
    .replaceAll("–", "-")
    .replace(/[^ -~]/g, "?")
    .slice(0, 44);

/**
 * The image of a link preview. Services fetch and keep these, so it shows only what anyone may see.
 */
export async function previewImage(read: (anyone: Viewer) => Promise<Preview>): Promise<Response> {
  const anyone = { ...(await viewerOrNobody()), account: null };
  let preview: Preview;
  try {
    await limitRate("costly requests", anyone);
    preview = await read(anyone);
  } catch (error) {
    const explained = explain(error);
    if (!explained) throw error;
    return new Response(explained.message, { status: ERROR_STATUS[explained.code] });
  }
  return new ImageResponse(
    <div
      style={{
        display: "flex",
        flexDirection: "column",
        width: "100%",
        height: "100%",
        padding: 64,
        background: "#f8fafc",
        color: "#0f172a",
        borderTop: "16px solid #0f172a",
      }}
    >
      <div style={{ fontSize: 56 }}>{plain(preview.title)}</div>
      <div
        style={{
          display: "flex",
          alignItems: "center",
          gap: 20,
          fontSize: 30,
          color: "#556377",
          margin: "10px 0 24px",
        }}
      >
        {plain(preview.subtitle)}
        {preview.verifiedName && (
          <span
            style={{
              padding: "4px 16px",
              borderRadius: 12,
              background: "#1d4ed8",
              color: "#ffffff",
              fontSize: 26,
            }}
          >
            {`Verified team: ${plain(preview.verifiedName)}`}
          </span>
        )}
      </div>
      {preview.rows.map(([name, value], at) => (
        <div
          key={at}
          style={{
            display: "flex",
            justifyContent: "space-between",
            fontSize: 36,
            padding: "12px 0",
            borderTop: "2px solid #e2e8f0",
          }}
        >
          <span>{plain(name)}</span>
          <span>{plain(value)}</span>
        </div>
      ))}
    </div>,
    { ...PREVIEW_SIZE, headers: { "cache-control": "private, no-store" } },
  );
}
