import { z } from 'zod'
import { DEVICES } from '../models/models'

const checkSchema = z.object({
  family: z.string(),
  passed: z.boolean(),
  difference: z.number().nullable().describe('The largest difference from the CPU’s numbers.'),
  milliseconds: z.number().nullable().describe('For one small batch, once the model is loaded.'),
  error: z.string().nullable(),
})
export type Check = z.output<typeof checkSchema>

const deviceReportSchema = z.object({
  device: z.enum(DEVICES),
  usable: z.boolean(),
  reason: z.string().nullable().describe('Why it is not usable, or why `auto` passes it over all the same.'),
  checks: z.array(checkSchema).describe('One for each tiny model. None if the device could not be opened.'),
})
export type DeviceReport = z.output<typeof deviceReportSchema>

export const diagnosisSchema = z.object({
  devices: z.array(deviceReportSchema),
  auto: z.enum(DEVICES).nullable().describe('What `--device auto` takes. None if only one device was examined.'),
})
export type Diagnosis = z.output<typeof diagnosisSchema>
