-- AlterTable
ALTER TABLE "Benchmark" ADD COLUMN     "rankBy" TEXT NOT NULL DEFAULT 'valueF1';

-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "extension" TEXT NOT NULL DEFAULT 'pdf';

-- AlterTable
ALTER TABLE "Version" ADD COLUMN     "timeLimitSeconds" DOUBLE PRECISION;
