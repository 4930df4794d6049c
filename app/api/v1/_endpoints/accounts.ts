import { pageOf } from '@/core/fields'
import { actorSchema } from '@/lib/projects/actor'
import {
  createApiToken,
  createApiTokenInput,
  createApiTokenReply,
  listApiTokens,
  listApiTokensReply,
  revokeApiToken,
  revokeApiTokenInput,
} from '@/lib/projects/api-tokens'
import { changePassword, changePasswordInput } from '@/lib/projects/change-password'
import { createResetLink, createResetLinkInput, createResetLinkReply } from '@/lib/projects/create-reset-link'
import { auditLineSchema, listAudit, listAuditInput } from '@/lib/projects/list-audit'
import { listOperations, listOperationsReply } from '@/lib/projects/list-operations'
import { listedUserSchema, listUsers, listUsersInput } from '@/lib/projects/list-users'
import {
  acceptInvitation,
  acceptInvitationInput,
  acceptInvitationReply,
  redeemTicket,
  redeemTicketInput,
  redeemTicketReply,
} from '@/lib/projects/redeem-ticket'
import { endpoint, nothing, publicEndpoint } from '../../_http/endpoint'

export const accountEndpoints = [
  publicEndpoint({
    method: 'POST',
    path: '/account',
    summary: 'Create an account or set its password, with a one-time link’s token',
    input: redeemTicketInput,
    reply: redeemTicketReply,
    run: (_, input) => redeemTicket(input),
  }),
  endpoint({
    method: 'GET',
    path: '/account',
    summary: 'Get your account',
    input: nothing,
    reply: actorSchema,
    run: async (actor) => actor,
  }),
  endpoint({
    method: 'PUT',
    path: '/account/password',
    summary: 'Change your password',
    input: changePasswordInput,
    reply: nothing,
    run: changePassword,
  }),
  endpoint({
    method: 'POST',
    path: '/account/memberships',
    summary: 'Accept an invitation',
    input: acceptInvitationInput,
    reply: acceptInvitationReply,
    run: acceptInvitation,
  }),
  endpoint({
    method: 'GET',
    path: '/account/operations',
    summary: 'Get the progress of your imports, launches and deletions',
    input: nothing,
    reply: listOperationsReply,
    run: listOperations,
  }),
  endpoint({
    method: 'GET',
    path: '/account/tokens',
    summary: 'List your API tokens',
    input: nothing,
    reply: listApiTokensReply,
    run: listApiTokens,
  }),
  endpoint({
    method: 'POST',
    path: '/account/tokens',
    summary: 'Create an API token',
    input: createApiTokenInput,
    reply: createApiTokenReply,
    run: createApiToken,
  }),
  endpoint({
    method: 'DELETE',
    path: '/account/tokens/{tokenId}',
    summary: 'Revoke an API token',
    input: revokeApiTokenInput,
    reply: nothing,
    run: revokeApiToken,
  }),
  endpoint({
    method: 'GET',
    path: '/admin/users',
    summary: 'List all accounts',
    input: listUsersInput,
    reply: pageOf(listedUserSchema),
    run: listUsers,
  }),
  endpoint({
    method: 'POST',
    path: '/admin/reset-links',
    summary: 'Make a password reset link',
    input: createResetLinkInput,
    reply: createResetLinkReply,
    run: createResetLink,
  }),
  endpoint({
    method: 'GET',
    path: '/admin/audit',
    summary: 'Read the audit log of accounts and deleted projects',
    input: listAuditInput.omit({ projectId: true }),
    reply: pageOf(auditLineSchema),
    run: listAudit,
  }),
]
