import { z } from 'zod'
import { designSchema } from './design'
import { protocols } from './protocols/list'

export const listProtocolsReply = z.object({
  items: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      description: z.string(),
      design: designSchema.describe('In English, and without the settings that keep their defaults.'),
    }),
  ),
})

export const listProtocols = (): z.input<typeof listProtocolsReply> => ({
  items: Object.entries(protocols).map(([name, protocol]) => ({ name, ...protocol, design: protocol.design('en') })),
})
