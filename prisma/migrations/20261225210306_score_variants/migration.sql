-- CreateTable
CREATE TABLE "ScoreVariant" (
    "datasetId" TEXT NOT NULL,
    "scorerId" INTEGER NOT NULL,
    "request" JSONB,

    CONSTRAINT "ScoreVariant_pkey" PRIMARY KEY ("datasetId","scorerId")
);

-- AddForeignKey
ALTER TABLE "ScoreVariant" ADD CONSTRAINT "ScoreVariant_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ScoreVariant" ADD CONSTRAINT "ScoreVariant_scorerId_fkey" FOREIGN KEY ("scorerId") REFERENCES "Scorer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- The variants that are shown.
INSERT INTO "ScoreVariant" ("datasetId", "scorerId", request)
SELECT "datasetId", "scorerId", request FROM "DatasetScorer";

-- Those that were displaced. Their batches still hold their options.
INSERT INTO "ScoreVariant" ("datasetId", "scorerId", request)
SELECT DISTINCT ON (b."datasetId", r.id) b."datasetId", r.id, p.input
FROM "BatchPart" p JOIN "Batch" b ON b.id = p."batchId" JOIN "Scorer" r ON r.signature = p.signature
WHERE p.task = 'score' ORDER BY b."datasetId", r.id, p.id DESC
ON CONFLICT DO NOTHING;

-- Batches did not record the pairs that got no score. The last batch under each signature now does.
INSERT INTO "BatchFailure" ("partId", item, note)
SELECT part.id, unscored.item, unscored.note
FROM (
  SELECT DISTINCT ON (b."datasetId", r.id) p.id, p.done, b."datasetId", r.id AS "scorerId"
  FROM "BatchPart" p JOIN "Batch" b ON b.id = p."batchId" JOIN "Scorer" r ON r.signature = p.signature
  WHERE p.task = 'score' AND p.done = p.total ORDER BY b."datasetId", r.id, p.id DESC
) part, LATERAL (
  SELECT DISTINCT ON (c."pairId") i.item, coalesce(c.note, 'No reason was recorded.') AS note
  FROM "Score" c JOIN "Output" o ON o."pairId" = c."pairId" JOIN "Source" i ON i.id = o."sourceId"
  WHERE c."scorerId" = part."scorerId" AND c.value IS NULL AND i."datasetId" = part."datasetId"
  ORDER BY c."pairId", i.id LIMIT part.done
) unscored;
