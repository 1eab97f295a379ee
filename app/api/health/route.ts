import { pool } from "@/lib/store/client";

export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  try {
    await pool().query("SELECT 1");
    return Response.json({ status: "ok" });
  } catch {
    return Response.json(
      { error: { code: "unavailable", message: "The database does not answer." } },
      { status: 503 },
    );
  }
}
