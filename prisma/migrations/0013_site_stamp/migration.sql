-- The site's stamp (lib/store/site-stamp.ts). It has a schema of its own, as the queue has, because
-- it is no part of the model or of a backup.
CREATE SCHEMA IF NOT EXISTS site_stamp;
CREATE TABLE IF NOT EXISTS site_stamp.parts (id SERIAL PRIMARY KEY, token UUID NOT NULL);

-- A transaction renews a part that no other holds, or adds one, so writers never wait for each
-- other here. Once is enough, since nothing shows before it commits.
CREATE OR REPLACE FUNCTION site_stamp.renew() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF current_setting('site_stamp.renewed', true) = 'yes' THEN
    RETURN NULL;
  END IF;
  PERFORM set_config('site_stamp.renewed', 'yes', true);
  UPDATE site_stamp.parts SET token = gen_random_uuid()
    WHERE id = (SELECT id FROM site_stamp.parts LIMIT 1 FOR UPDATE SKIP LOCKED);
  IF NOT FOUND THEN
    INSERT INTO site_stamp.parts (token) VALUES (gen_random_uuid());
  END IF;
  RETURN NULL;
END $$;

-- A later migration calls this for each new table that a visitor can see.
CREATE OR REPLACE FUNCTION site_stamp.watch(name TEXT) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'CREATE TRIGGER site_stamp AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON %I
     FOR EACH STATEMENT EXECUTE FUNCTION site_stamp.renew()', name);
END $$;

SELECT site_stamp.watch(relname::text) FROM pg_class
WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname NOT IN (
  'ApiToken', 'AuditEvent', 'Chunk', 'Job', 'Judgement', 'RateLimit', 'Result', 'Session', 'Ticket',
  '_prisma_migrations'
);
