-- AlterEnum
ALTER TYPE "OperationKind" ADD VALUE 'extension';

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "extensions" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Unit" ADD COLUMN     "stratum" INTEGER;
