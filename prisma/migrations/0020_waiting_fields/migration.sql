-- AlterTable
ALTER TABLE "Benchmark" ADD COLUMN     "waitingFields" JSONB NOT NULL DEFAULT '[]';
