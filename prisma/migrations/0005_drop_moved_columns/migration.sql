ALTER TABLE "ReportedResult" ALTER COLUMN "systemId" SET NOT NULL;

ALTER TABLE "Submission" ALTER COLUMN "systemId" SET NOT NULL, DROP COLUMN "systemKey";

ALTER TABLE "Upload" DROP COLUMN "matched", DROP COLUMN "meanPages", DROP COLUMN "problems";

ALTER TABLE "Result" DROP COLUMN "valueF1";

DROP TABLE "SystemName";
