-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "title" TEXT;
