-- Tables take the names that users see: a run is a batch, and an item is a screen.
ALTER TYPE "RunStatus" RENAME TO "BatchStatus";
ALTER TABLE "Run" RENAME TO "Batch";
ALTER TABLE "RunPart" RENAME TO "BatchPart";
ALTER SEQUENCE "RunPart_id_seq" RENAME TO "BatchPart_id_seq";
ALTER TABLE "RunStep" RENAME TO "BatchStep";
ALTER SEQUENCE "RunStep_id_seq" RENAME TO "BatchStep_id_seq";
ALTER TABLE "RunFailure" RENAME TO "BatchFailure";
ALTER SEQUENCE "RunFailure_id_seq" RENAME TO "BatchFailure_id_seq";
ALTER TABLE "Item" RENAME TO "Screen";
ALTER SEQUENCE "Item_id_seq" RENAME TO "Screen_id_seq";
ALTER TABLE "BatchPart" RENAME COLUMN "runId" TO "batchId";
ALTER TABLE "Seat" RENAME COLUMN "itemId" TO "screenId";
ALTER TABLE "Assignment" RENAME COLUMN "itemId" TO "screenId";

ALTER INDEX "Run_projectId_createdAt_idx" RENAME TO "Batch_projectId_createdAt_idx";
ALTER INDEX "Run_datasetId_idx" RENAME TO "Batch_datasetId_idx";
ALTER INDEX "Run_status_idx" RENAME TO "Batch_status_idx";
ALTER INDEX "RunPart_runId_idx" RENAME TO "BatchPart_batchId_idx";
ALTER INDEX "RunStep_partId_state_rank_id_idx" RENAME TO "BatchStep_partId_state_rank_id_idx";
ALTER INDEX "RunFailure_partId_idx" RENAME TO "BatchFailure_partId_idx";
ALTER INDEX "Item_studyId_purpose_position_idx" RENAME TO "Screen_studyId_purpose_position_idx";
ALTER INDEX "Item_studyId_sourceKey_idx" RENAME TO "Screen_studyId_sourceKey_idx";
ALTER INDEX "Seat_participationId_itemId_key" RENAME TO "Seat_participationId_screenId_key";
ALTER INDEX "Assignment_itemId_participationId_purpose_key" RENAME TO "Assignment_screenId_participationId_purpose_key";

ALTER TABLE "Batch" RENAME CONSTRAINT "Run_pkey" TO "Batch_pkey";
ALTER TABLE "BatchPart" RENAME CONSTRAINT "RunPart_pkey" TO "BatchPart_pkey";
ALTER TABLE "BatchStep" RENAME CONSTRAINT "RunStep_pkey" TO "BatchStep_pkey";
ALTER TABLE "BatchFailure" RENAME CONSTRAINT "RunFailure_pkey" TO "BatchFailure_pkey";
ALTER TABLE "Screen" RENAME CONSTRAINT "Item_pkey" TO "Screen_pkey";
ALTER TABLE "Batch" RENAME CONSTRAINT "Run_projectId_fkey" TO "Batch_projectId_fkey";
ALTER TABLE "Batch" RENAME CONSTRAINT "Run_datasetId_fkey" TO "Batch_datasetId_fkey";
ALTER TABLE "BatchPart" RENAME CONSTRAINT "RunPart_runId_fkey" TO "BatchPart_batchId_fkey";
ALTER TABLE "BatchStep" RENAME CONSTRAINT "RunStep_partId_fkey" TO "BatchStep_partId_fkey";
ALTER TABLE "BatchFailure" RENAME CONSTRAINT "RunFailure_partId_fkey" TO "BatchFailure_partId_fkey";
ALTER TABLE "Screen" RENAME CONSTRAINT "Item_studyId_fkey" TO "Screen_studyId_fkey";
ALTER TABLE "Seat" RENAME CONSTRAINT "Seat_itemId_fkey" TO "Seat_screenId_fkey";
ALTER TABLE "Assignment" RENAME CONSTRAINT "Assignment_itemId_fkey" TO "Assignment_screenId_fkey";

-- A screen's phase was 0, 1 or 2.
CREATE TYPE "Phase" AS ENUM ('alone', 'sourceAlone', 'withSource');
ALTER TABLE "Screen" ALTER COLUMN "phase" TYPE "Phase" USING (enum_range(NULL::"Phase"))["phase" + 1];
ALTER TABLE "Seat" ALTER COLUMN "phase" TYPE "Phase" USING (enum_range(NULL::"Phase"))["phase" + 1];

-- Which numbers an answer may hold is for its question to say.
ALTER TABLE "Rating" ALTER COLUMN "score" TYPE DOUBLE PRECISION;
