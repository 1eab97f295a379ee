// Runs and reported results used to hold only a name. Each owner's runs of one name become a
// system.
import type pg from "pg";
import { slugOf, systemKeyOf } from "../../formats/names/system-names";
import { newId } from "../client";

export async function gatherSystems(client: pg.ClientBase): Promise<void> {
  const ids = new Map<string, string>();
  const slugs = new Set<string>();

  async function systemOf(ownerId: string | null, name: string): Promise<string> {
    const key = systemKeyOf(name);
    const known = ids.get(`${ownerId} ${key}`);
    if (known) return known;
    const id = newId();
    const plain = slugOf(name) || "system";
    const slug = ownerId || slugs.has(plain) ? `${plain}-${id.slice(0, 8)}` : plain;
    await client.query(
      `INSERT INTO "System" (id, slug, "ownerId", name, key) VALUES ($1, $2, $3, $4, $5)`,
      [id, slug, ownerId, name, key],
    );
    ids.set(`${ownerId} ${key}`, id);
    slugs.add(slug);
    return id;
  }

  const reported = await client.query<{ system: string }>(
    `SELECT DISTINCT system FROM "ReportedResult"`,
  );
  for (const { system } of reported.rows)
    await client.query(`UPDATE "ReportedResult" SET "systemId" = $2 WHERE system = $1`, [
      system,
      await systemOf(null, system),
    ]);

  const runs = await client.query<{ id: string; ownerId: string | null; system: string }>(
    `SELECT id, "ownerId", system FROM "Submission" ORDER BY "onBoard" DESC, "createdAt" DESC`,
  );
  for (const { id, ownerId, system } of runs.rows)
    await client.query(`UPDATE "Submission" SET "systemId" = $2 WHERE id = $1`, [
      id,
      await systemOf(ownerId, system),
    ]);

  // A system's profile is public, so it takes only what a public run on a public board has stated.
  await client.query(`
    UPDATE "System" y SET kind = s.category, organisation = s.organisation, link = s.link
    FROM (SELECT DISTINCT ON ("systemId") s.* FROM "Submission" s JOIN "Benchmark" b ON b.id = s."benchmarkId"
          WHERE s."onBoard" AND b.visibility = 'public' ORDER BY "systemId", s."createdAt" DESC) s
    WHERE s."systemId" = y.id`);
}
