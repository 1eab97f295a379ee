-- AlterTable
ALTER TABLE "System" ADD COLUMN     "productId" TEXT;

-- CreateTable
CREATE TABLE "Product" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "maker" TEXT NOT NULL,
    "link" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "openWeights" BOOLEAN,
    "releaseDate" TEXT NOT NULL,
    "edited" TEXT[],

    CONSTRAINT "Product_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "System_productId_idx" ON "System"("productId");

-- AddForeignKey
ALTER TABLE "System" ADD CONSTRAINT "System_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE SET NULL ON UPDATE CASCADE;

SELECT site_stamp.watch('Product');
