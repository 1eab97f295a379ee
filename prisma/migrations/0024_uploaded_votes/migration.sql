-- AlterTable
ALTER TABLE "Upload" ADD COLUMN     "combines" INTEGER NOT NULL DEFAULT 0;
