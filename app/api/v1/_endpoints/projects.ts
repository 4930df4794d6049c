import { pageOf } from '@/core/fields'
import { createProject, createProjectInput } from '@/lib/projects/create-project'
import { deleteProject, deleteProjectInput } from '@/lib/projects/delete-project'
import { getProject, projectInput, projectViewSchema } from '@/lib/projects/get-project'
import {
  inviteMember,
  inviteMemberInput,
  inviteMemberReply,
  revokeInvitation,
  revokeInvitationInput,
} from '@/lib/projects/invitations'
import { auditLineSchema, listAudit, listAuditInput } from '@/lib/projects/list-audit'
import { listProjects, listProjectsInput } from '@/lib/projects/list-projects'
import {
  changeRole,
  changeRoleInput,
  getTeam,
  removeMember,
  removeMemberInput,
  teamSchema,
} from '@/lib/projects/members'
import { updateProject, updateProjectInput } from '@/lib/projects/update-project'
import { created, endpoint, nothing } from '../../_http/endpoint'

const project = '/projects/{projectId}'

export const projectEndpoints = [
  endpoint({
    method: 'GET',
    path: '/projects',
    summary: 'List your projects',
    input: listProjectsInput,
    reply: pageOf(projectViewSchema),
    run: listProjects,
  }),
  endpoint({
    method: 'POST',
    path: '/projects',
    summary: 'Create a project',
    input: createProjectInput,
    reply: created,
    run: createProject,
  }),
  endpoint({
    method: 'GET',
    path: project,
    summary: 'Get a project',
    input: projectInput,
    reply: projectViewSchema,
    run: getProject,
  }),
  endpoint({
    method: 'PATCH',
    path: project,
    summary: 'Rename a project',
    input: updateProjectInput,
    reply: nothing,
    run: updateProject,
  }),
  endpoint({
    method: 'DELETE',
    path: project,
    summary: 'Delete a project with all its data',
    input: deleteProjectInput,
    reply: nothing,
    run: deleteProject,
  }),
  endpoint({
    method: 'GET',
    path: `${project}/members`,
    summary: 'List members and invitations',
    input: projectInput,
    reply: teamSchema,
    run: getTeam,
  }),
  endpoint({
    method: 'PATCH',
    path: `${project}/members/{userId}`,
    summary: 'Change a member’s role',
    input: changeRoleInput,
    reply: nothing,
    run: changeRole,
  }),
  endpoint({
    method: 'DELETE',
    path: `${project}/members/{userId}`,
    summary: 'Remove a member',
    input: removeMemberInput,
    reply: nothing,
    run: removeMember,
  }),
  endpoint({
    method: 'POST',
    path: `${project}/invitations`,
    summary: 'Make an invitation link',
    input: inviteMemberInput,
    reply: inviteMemberReply,
    run: inviteMember,
  }),
  endpoint({
    method: 'DELETE',
    path: `${project}/invitations/{invitationId}`,
    summary: 'Revoke an invitation',
    input: revokeInvitationInput,
    reply: nothing,
    run: revokeInvitation,
  }),
  endpoint({
    method: 'GET',
    path: `${project}/audit`,
    summary: 'Read the project’s audit log',
    input: listAuditInput,
    reply: pageOf(auditLineSchema),
    run: listAudit,
  }),
]
