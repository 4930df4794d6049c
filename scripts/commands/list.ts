import type { Command } from 'commander'

export const commands: Command[] = []
