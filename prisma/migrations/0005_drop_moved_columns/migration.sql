ALTER TABLE "ReportedResult" ALTER COLUMN "systemId" SET NOT NULL;

ALTER TABLE "Submission" ALTER COLUMN "systemId" SET NOT NULL, DROP COLUMN "systemKey";

ALTER TABLE "Upload" DROP COLUMN "matched", DROP COLUMN "meanPages", DROP COLUMN "problems";

ALTER TABLE "Result" DROP COLUMN "valueF1";

DROP TABLE "SystemName";

-- Which tables came with the site, so that a start can replace them with newer ones.
INSERT INTO "Setting" (key, value)
SELECT 'bundled table ' || slug, 'the leaderboard of run-llama/ExtractBench at commit 0aa76ce (arXiv 2607.29677)'
FROM "Benchmark" WHERE slug IN ('llamaindex', 'contextual');
