-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "combines" TEXT[] DEFAULT ARRAY[]::TEXT[];
