/** From least to most rights: a viewer reads, a researcher works, an owner also manages the team. */
export const roles = ['viewer', 'researcher', 'owner'] as const
export type Role = (typeof roles)[number]

export const atLeast = (role: Role, needed: Role): boolean => roles.indexOf(role) >= roles.indexOf(needed)
