import { z } from 'zod'
import {
  createApiToken,
  createApiTokenInput,
  listApiTokens,
  revokeApiToken,
  revokeApiTokenInput,
} from '@/lib/projects/api-tokens'
import { changePassword, changePasswordInput } from '@/lib/projects/change-password'
import { createResetLink, createResetLinkInput } from '@/lib/projects/create-reset-link'
import { listAudit, listAuditInput } from '@/lib/projects/list-audit'
import { listUsers, listUsersInput } from '@/lib/projects/list-users'
import { acceptInvitation, acceptInvitationInput, redeemTicket, redeemTicketInput } from '@/lib/projects/redeem-ticket'
import { endpoint, publicEndpoint } from '../../_http/endpoint'

const nothing = z.object({})

export const accountEndpoints = [
  publicEndpoint({
    method: 'POST',
    path: '/account',
    summary: 'Create an account or set its password, with a one-time link’s token',
    input: redeemTicketInput,
    run: (_, input) => redeemTicket(input),
  }),
  endpoint({
    method: 'GET',
    path: '/account',
    summary: 'Get your account',
    input: nothing,
    run: async (actor) => actor,
  }),
  endpoint({
    method: 'PUT',
    path: '/account/password',
    summary: 'Change your password',
    input: changePasswordInput,
    run: changePassword,
  }),
  endpoint({
    method: 'POST',
    path: '/account/memberships',
    summary: 'Accept an invitation',
    input: acceptInvitationInput,
    run: acceptInvitation,
  }),
  endpoint({
    method: 'GET',
    path: '/account/tokens',
    summary: 'List your API tokens',
    input: nothing,
    run: listApiTokens,
  }),
  endpoint({
    method: 'POST',
    path: '/account/tokens',
    summary: 'Create an API token',
    input: createApiTokenInput,
    run: createApiToken,
  }),
  endpoint({
    method: 'DELETE',
    path: '/account/tokens/{tokenId}',
    summary: 'Revoke an API token',
    input: revokeApiTokenInput,
    run: revokeApiToken,
  }),
  endpoint({
    method: 'GET',
    path: '/admin/users',
    summary: 'List all accounts',
    input: listUsersInput,
    run: listUsers,
  }),
  endpoint({
    method: 'POST',
    path: '/admin/reset-links',
    summary: 'Make a password reset link',
    input: createResetLinkInput,
    run: createResetLink,
  }),
  endpoint({
    method: 'GET',
    path: '/admin/audit',
    summary: 'Read the audit log of accounts and deleted projects',
    input: listAuditInput.omit({ projectId: true }),
    run: listAudit,
  }),
]
