-- CreateEnum
CREATE TYPE "ScoreBasis" AS ENUM ('pair', 'references', 'rivals');

-- AlterTable
ALTER TABLE "Dataset" ADD COLUMN     "columnNames" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Output" ADD COLUMN     "columns" JSONB;

-- AlterTable
ALTER TABLE "Score" DROP CONSTRAINT "Score_pkey",
ADD COLUMN     "context" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "Score_pkey" PRIMARY KEY ("pairId", "scorerId", "context");

-- AlterTable
ALTER TABLE "Scorer" ADD COLUMN     "basis" "ScoreBasis" NOT NULL DEFAULT 'pair';

-- AlterTable
ALTER TABLE "Source" ADD COLUMN     "columns" JSONB,
ADD COLUMN     "references" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "OwnMetric" (
    "id" SERIAL NOT NULL,
    "datasetId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "lowerIsBetter" BOOLEAN NOT NULL DEFAULT false,
    "hidden" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "OwnMetric_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "OwnScore" (
    "outputId" INTEGER NOT NULL,
    "metricId" INTEGER NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "OwnScore_pkey" PRIMARY KEY ("outputId","metricId")
);

-- CreateTable
CREATE TABLE "PendingAddition" (
    "id" SERIAL NOT NULL,
    "datasetId" TEXT NOT NULL,
    "accepted" BOOLEAN NOT NULL DEFAULT false,
    "changes" JSONB NOT NULL,

    CONSTRAINT "PendingAddition_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "OwnMetric_datasetId_idx" ON "OwnMetric"("datasetId");

-- CreateIndex
CREATE INDEX "OwnScore_metricId_outputId_idx" ON "OwnScore"("metricId", "outputId");

-- CreateIndex
CREATE INDEX "PendingAddition_datasetId_idx" ON "PendingAddition"("datasetId");

-- AddForeignKey
ALTER TABLE "OwnMetric" ADD CONSTRAINT "OwnMetric_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OwnScore" ADD CONSTRAINT "OwnScore_outputId_fkey" FOREIGN KEY ("outputId") REFERENCES "Output"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OwnScore" ADD CONSTRAINT "OwnScore_metricId_fkey" FOREIGN KEY ("metricId") REFERENCES "OwnMetric"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PendingAddition" ADD CONSTRAINT "PendingAddition_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The articles of mined pairs become columns.
UPDATE "Source" i SET columns = jsonb_build_object('source_article', o.detail ->> 'sourceArticle')
FROM "Output" o WHERE o."sourceId" = i.id AND o.detail ->> 'sourceArticle' IS NOT NULL;

UPDATE "Output" SET columns = jsonb_build_object('output_article', detail ->> 'outputArticle')
WHERE detail ->> 'outputArticle' IS NOT NULL;

UPDATE "Dataset" SET "columnNames" = ARRAY['source_article', 'output_article']
WHERE id IN (SELECT "datasetId" FROM "Source" WHERE columns IS NOT NULL);
