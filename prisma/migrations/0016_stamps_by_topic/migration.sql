-- The site's one stamp becomes a stamp for each topic (lib/store/stamps.ts), so that a write renews
-- only the answers that it can change.
ALTER TABLE site_stamp.parts ADD COLUMN IF NOT EXISTS topic TEXT NOT NULL DEFAULT 'site';
CREATE INDEX IF NOT EXISTS parts_topic ON site_stamp.parts (topic);
DROP FUNCTION site_stamp.renew() CASCADE;

-- A transaction renews a part that no other holds, or adds one, so writers never wait for each
-- other here. Once is enough, since nothing shows before it commits.
CREATE OR REPLACE FUNCTION site_stamp.renew_topic(name TEXT) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  renewed TEXT := coalesce(current_setting('site_stamp.renewed', true), '');
BEGIN
  IF name IS NULL OR position('|' || name || '|' IN renewed) > 0 THEN
    RETURN;
  END IF;
  PERFORM set_config('site_stamp.renewed', renewed || '|' || name || '|', true);
  UPDATE site_stamp.parts SET token = gen_random_uuid()
    WHERE id = (SELECT id FROM site_stamp.parts WHERE topic = name LIMIT 1 FOR UPDATE SKIP LOCKED);
  IF NOT FOUND THEN
    INSERT INTO site_stamp.parts (topic, token) VALUES (name, gen_random_uuid());
  END IF;
END $$;

-- The trigger's arguments are the columns that count, and the topics of a row `r` of those. An
-- update that leaves them as they were, such as one that only takes a lock, renews nothing.
CREATE OR REPLACE FUNCTION site_stamp.renew_topics() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  before TEXT := format('SELECT %s FROM old_rows t', TG_ARGV[0]);
  after TEXT := format('SELECT %s FROM new_rows t', TG_ARGV[0]);
  changed TEXT := CASE TG_OP
    WHEN 'INSERT' THEN after
    WHEN 'DELETE' THEN before
    ELSE format('(%1$s EXCEPT %2$s) UNION ALL (%2$s EXCEPT %1$s)', before, after)
  END;
  topic TEXT;
BEGIN
  FOR topic IN EXECUTE format(
    'SELECT DISTINCT unnest(%s || ''anything''::text) FROM (%s) r', TG_ARGV[1], changed)
  LOOP
    PERFORM site_stamp.renew_topic(topic);
  END LOOP;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION site_stamp.watch_for(
  name TEXT, topics TEXT, columns TEXT DEFAULT '*', events TEXT[] DEFAULT '{INSERT,UPDATE,DELETE}'
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  event TEXT;
BEGIN
  FOREACH event IN ARRAY events LOOP
    EXECUTE format(
      'CREATE TRIGGER %I AFTER %s ON %I REFERENCING %s %s
       FOR EACH STATEMENT EXECUTE FUNCTION site_stamp.renew_topics(%L, %L)',
      'site_stamp_' || lower(event) || '_' || left(md5(topics), 8), event, name,
      CASE WHEN event <> 'INSERT' THEN 'OLD TABLE AS old_rows' END,
      CASE WHEN event <> 'DELETE' THEN 'NEW TABLE AS new_rows' END,
      columns, topics);
  END LOOP;
END $$;

-- A later migration calls this, or `watch_for`, for each new table that a reader can see.
CREATE OR REPLACE FUNCTION site_stamp.watch(name TEXT) RETURNS void LANGUAGE sql AS $$
  SELECT site_stamp.watch_for(name, 'ARRAY[''site'']')
$$;

CREATE OR REPLACE FUNCTION site_stamp.private(id TEXT) RETURNS TEXT[] LANGUAGE sql AS $$
  SELECT ARRAY['private:' || right(id, 2)]
$$;

-- Where a row's parent is being deleted, the parent's own trigger renews what it must.
CREATE OR REPLACE FUNCTION site_stamp.of_benchmark(benchmark TEXT) RETURNS TEXT[] LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM "Benchmark" WHERE id = benchmark AND visibility = 'public') THEN
    RETURN ARRAY['boards', 'board:' || benchmark];
  END IF;
  RETURN site_stamp.private(benchmark);
END $$;

-- A run that is not public shows to its owner, and may to the members of its benchmark.
CREATE OR REPLACE FUNCTION site_stamp.of_run(benchmark TEXT, owner TEXT, is_public BOOLEAN)
RETURNS TEXT[] LANGUAGE plpgsql AS $$
BEGIN
  RETURN site_stamp.private(owner) || CASE
    WHEN is_public THEN site_stamp.of_benchmark(benchmark)
    ELSE site_stamp.private(benchmark)
  END;
END $$;

-- The topics of the runs whose column `key` has a value.
CREATE OR REPLACE FUNCTION site_stamp.of_runs(key TEXT, value TEXT) RETURNS TEXT[] LANGUAGE plpgsql AS $$
DECLARE
  topics TEXT[];
BEGIN
  EXECUTE format(
    'SELECT array_agg(DISTINCT topic) FROM "Submission",
       unnest(site_stamp.of_run("benchmarkId", "ownerId", visibility = ''public'')) topic
     WHERE %I = $1', key) INTO topics USING value;
  RETURN topics;
END $$;

SELECT site_stamp.watch('Setting');

-- Every change of a board raises its revision, to take its lock. That alone changes no page.
SELECT site_stamp.watch_for('Benchmark',
  'site_stamp.of_benchmark(r.id) || site_stamp.private(r."ownerId") || site_stamp.private(r."teamId")',
  'id, "ownerId", "teamId", to_jsonb(t) - ''revision'' AS others');
SELECT site_stamp.watch_for('Benchmark',
  'ARRAY[CASE WHEN r.visibility = ''public'' THEN ''site'' END]',
  'id, slug, name, description, visibility, "ownerId"');
-- The list of boards says which of them have a data set.
SELECT site_stamp.watch_for('Version',
  'ARRAY[CASE WHEN ''boards'' = ANY (site_stamp.of_benchmark(r."benchmarkId")) THEN ''site'' END]',
  '"benchmarkId"', '{INSERT,DELETE}');

SELECT site_stamp.watch_for(name, 'site_stamp.of_benchmark(r."benchmarkId")')
FROM unnest(ARRAY[
  'Version', 'Document', 'ReportedResult', 'Takedown', 'Citation', 'Change', 'QuestionList', 'Flag'
]) name;
SELECT site_stamp.watch_for('Review',
  '(SELECT site_stamp.of_benchmark("benchmarkId") FROM "Flag" WHERE id = r."flagId")');
SELECT site_stamp.watch_for('CitedRun',
  '(SELECT site_stamp.of_benchmark("benchmarkId") FROM "Citation" WHERE id = r."citationId")');
SELECT site_stamp.watch_for('Membership',
  'site_stamp.of_benchmark(r."benchmarkId") || site_stamp.private(r."userId")');
-- A board with hidden answers shows how many attempts each owner made.
SELECT site_stamp.watch_for('Attempt',
  '(SELECT site_stamp.of_run(id, r."userId", hidden) FROM "Benchmark" WHERE id = r."benchmarkId")
   || site_stamp.private(r."teamId")');

SELECT site_stamp.watch_for('Submission',
  'site_stamp.of_run(r."benchmarkId", r."ownerId", r.visibility = ''public'')');
-- A board says how far the scoring of its next version is.
SELECT site_stamp.watch_for('Scoring',
  'site_stamp.of_runs(''id'', r."submissionId")
   || (SELECT site_stamp.of_benchmark("benchmarkId") FROM "Version"
       WHERE id = r."versionId" AND status = ''pending'')');
SELECT site_stamp.watch_for(name, 'site_stamp.of_runs(''uploadId'', r.' || upload || ')')
FROM (VALUES ('Upload', 'id'), ('Reading', '"uploadId"')) AS tables (name, upload);
SELECT site_stamp.watch_for('System',
  'site_stamp.of_runs(''systemId'', r.id) || site_stamp.private(r."ownerId")
   || ARRAY[CASE WHEN EXISTS (SELECT FROM "ReportedResult" WHERE "systemId" = r.id) THEN ''site'' END]');

SELECT site_stamp.watch_for(name, 'site_stamp.private(r.id)') FROM unnest(ARRAY['User', 'Team']) name;
SELECT site_stamp.watch_for('User', 'ARRAY[''site'']', 'id, name, suspended, "isAdmin"', '{UPDATE,DELETE}');
SELECT site_stamp.watch_for('Team', 'ARRAY[''site'']', '*', '{UPDATE,DELETE}');
SELECT site_stamp.watch_for('TeamMember', 'site_stamp.private(r."userId") || site_stamp.private(r."teamId")');
SELECT site_stamp.watch_for(name, 'site_stamp.private(r."userId")')
FROM unnest(ARRAY['NameGrant', 'AnswersSeen']) name;
-- A session that has ended must not be given the pages that were kept for it.
SELECT site_stamp.watch_for('Session', 'site_stamp.private(r."userId")', '"userId"', '{DELETE}');
