-- AlterTable
ALTER TABLE "Rating" ADD COLUMN     "value" JSONB,
ALTER COLUMN "score" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Screen" ADD COLUMN     "form" TEXT,
ADD COLUMN     "round" INTEGER NOT NULL DEFAULT 1;

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "openRound" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "plan" JSONB;

-- AlterTable
ALTER TABLE "Unit" ADD COLUMN     "chance" DOUBLE PRECISION,
ADD COLUMN     "columns" JSONB,
ADD COLUMN     "references" TEXT[] DEFAULT ARRAY[]::TEXT[];
