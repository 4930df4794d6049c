-- AlterTable
ALTER TABLE "Screen" ADD COLUMN     "seats" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Unit" ADD COLUMN     "round" INTEGER NOT NULL DEFAULT 1;

-- CreateTable
CREATE TABLE "PoolChunk" (
    "studyId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "rows" TEXT NOT NULL,

    CONSTRAINT "PoolChunk_pkey" PRIMARY KEY ("studyId","position")
);

-- AddForeignKey
ALTER TABLE "PoolChunk" ADD CONSTRAINT "PoolChunk_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Until now a launch wrote all seats, so they can be counted.
UPDATE "Screen" sc SET seats = (SELECT count(*) FROM "Seat" WHERE "screenId" = sc.id) WHERE purpose = 'real';
