import { beforeAll, describe, expect, test, vi } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { db } from '../db/client'
import { createExample } from '../example/create-example'
import { actorOfApiToken, createApiToken, revokeApiToken } from './api-tokens'
import { changePassword } from './change-password'
import { createProject } from './create-project'
import { createResetLink } from './create-reset-link'
import { createSetupLink } from './create-setup-link'
import { deleteProject } from './delete-project'
import { getProject } from './get-project'
import { inviteMember } from './invitations'
import { listAudit } from './list-audit'
import { listProjects } from './list-projects'
import { changeRole, getTeam, removeMember } from './members'
import { acceptInvitation, redeemTicket } from './redeem-ticket'
import { actorOfSession, signInWithPassword } from './sign-in'
import { signInWithOidc } from './sign-in-with-oidc'

// A real hash is slow on purpose. The tests that sign in to a server run it, so these take a cheap one.
vi.mock('node:crypto', async (original) => {
  const crypto = await original<typeof import('node:crypto')>()
  return {
    ...crypto,
    scrypt: (password, salt, length, _, done) => crypto.scrypt(password, salt, length, { N: 2 }, done),
  }
})

useTestDatabase()

const password = 'a long enough password'
const tokenIn = (link) => link.split('/').at(-1)
let owner
let projectId

const invite = async (email, role = 'viewer') => tokenIn((await inviteMember(owner, { projectId, email, role })).link)

async function join(email, role) {
  await redeemTicket({ token: await invite(email, role), password })
  return db().user.findFirstOrThrow({ where: { email } })
}

beforeAll(async () => {
  const stale = tokenIn(await createSetupLink())
  const account = { token: tokenIn(await createSetupLink()), email: 'Owner@Example.org', password }
  await expect(redeemTicket({ ...account, token: stale })).rejects.toThrow(/has been used/)
  await redeemTicket(account)
  await expect(redeemTicket({ ...account, email: 'second@example.org' })).rejects.toThrow(/has been used/)
  owner = await actorOfSession(await signInWithPassword({ email: 'owner@example.org', password }))
  projectId = (await createProject(owner, { name: 'Team' })).id
})

test('the first account is the administrator, and there is no second setup link', async () => {
  expect(owner.isAdmin).toBe(true)
  expect(await createSetupLink()).toBeNull()
})

test('an invitation gives its role, and removal takes it away at once', async () => {
  const viewer = await join('viewer@example.org', 'viewer')
  expect(await getProject(viewer, { projectId })).toMatchObject({ role: 'viewer' })
  await expect(changeRole(viewer, { projectId, userId: viewer.id, role: 'owner' })).rejects.toMatchObject({
    code: 'forbidden',
  })
  await removeMember(owner, { projectId, userId: viewer.id })
  await expect(getProject(viewer, { projectId })).rejects.toMatchObject({ code: 'not-found' })

  const token = await invite(viewer.email, 'researcher')
  await expect(redeemTicket({ token, password: 'taken over by the inviter' })).rejects.toMatchObject({
    code: 'conflict',
  })
  await expect(acceptInvitation(owner, { token })).rejects.toMatchObject({ code: 'forbidden' })
  await acceptInvitation(viewer, { token })
  expect(await getProject(viewer, { projectId })).toMatchObject({ role: 'researcher' })
})

test('a project keeps an owner', async () => {
  await expect(removeMember(owner, { projectId, userId: owner.id })).rejects.toThrow(/needs an owner/)
  await expect(changeRole(owner, { projectId, userId: owner.id, role: 'viewer' })).rejects.toThrow(/needs an owner/)
})

test('a changed password ends the sessions, and a reset also the API tokens', async () => {
  const user = await join('forgetful@example.org')
  const { email } = user
  const { token } = await createApiToken(user, { name: 'script' })
  await expect(changePassword(user, { current: 'wrong', password })).rejects.toMatchObject({
    fields: [{ path: 'current' }],
  })
  await changePassword(user, { current: password, password: 'another long password' })
  expect(await actorOfSession({ userId: user.id, version: user.sessionVersion })).toBeNull()
  expect(await actorOfApiToken(token)).toMatchObject({ email })

  await expect(createResetLink(user, { email: owner.email })).rejects.toMatchObject({ code: 'forbidden' })
  await redeemTicket({ token: tokenIn((await createResetLink(owner, { email })).link), password })
  expect(await actorOfApiToken(token)).toBeNull()
  expect(await actorOfSession(await signInWithPassword({ email, password }))).toMatchObject({ email })
})

test('tokens and passwords are stored only as hashes, and a revoked token is dead', async () => {
  const { id, token } = await createApiToken(owner, { name: 'script' })
  const invitation = await invite('later@example.org')
  const stored = JSON.stringify([
    await db().user.findMany(),
    await db().apiToken.findMany(),
    await db().ticket.findMany(),
  ])
  for (const secret of [token, invitation, password]) expect(stored).not.toContain(secret)
  await revokeApiToken(owner, { tokenId: id })
  expect(await actorOfApiToken(token)).toBeNull()
})

test('after ten wrong passwords even the right one is refused, until the window ends', async () => {
  const { email } = await join('guessed@example.org')
  const codes = await Promise.all(
    Array.from({ length: 12 }, () => signInWithPassword({ email, password: 'guess' }).catch(({ code }) => code)),
  )
  expect(codes.sort()).toEqual([...Array(2).fill('rate-limited'), ...Array(10).fill('unauthenticated')])
  await expect(signInWithPassword({ email, password })).rejects.toMatchObject({ code: 'rate-limited' })
  await db().throttle.updateMany({ data: { endsAt: new Date(0) } })
  await expect(signInWithPassword({ email, password })).resolves.toBeDefined()
})

test('OIDC admits an invited, verified address, and nobody else', async () => {
  expect(await signInWithOidc({ identity: 'idp 1', verifiedEmail: 'sso@example.org' })).toBeUndefined()
  await invite('sso@example.org', 'researcher')
  expect(await signInWithOidc({ identity: 'idp 1' })).toBeUndefined()
  const user = await actorOfSession(await signInWithOidc({ identity: 'idp 1', verifiedEmail: 'sso@example.org' }))
  expect(await getProject(user, { projectId })).toMatchObject({ role: 'researcher' })
  expect(await signInWithOidc({ identity: 'idp 2', verifiedEmail: 'sso@example.org' })).toBeUndefined()
})

describe('an address that someone else invited and signed up with', () => {
  const theirs = 'the impostor’s password'
  const signIn = async (email, secret) => actorOfSession(await signInWithPassword({ email, password: secret }))
  const projectsOf = async (actor) => (await listProjects(actor, {})).items.map(({ name }) => name).sort()
  let viewer, trap

  beforeAll(async () => {
    viewer = await join('sly@example.org', 'viewer')
    trap = (await createProject(viewer, { name: 'Trap' })).id
  })

  async function impersonate(email) {
    const { link } = await inviteMember(viewer, { projectId: trap, email, role: 'viewer' })
    await redeemTicket({ token: tokenIn(link), password: theirs, separate: true })
    return signIn(email, theirs)
  }
  async function arrive(email) {
    await redeemTicket({ token: await invite(email, 'researcher'), password, separate: true })
    return signIn(email, password)
  }

  test('still gives its owner an account, and later invitations, of their own', async () => {
    const email = 'first@example.org'
    const impostor = await impersonate(email)
    const real = await arrive(email)
    const later = await createProject(owner, { name: 'Later' })
    const { link } = await inviteMember(owner, { projectId: later.id, email, role: 'owner' })
    await acceptInvitation(real, { token: tokenIn(link) })
    expect(await projectsOf(await signIn(email, password))).toEqual(['Later', 'Team'])
    expect(await projectsOf(await signIn(email, theirs))).toEqual(['Trap'])
    const { members } = await getTeam(owner, { projectId })
    expect(members.filter(({ sharesAddress }) => sharesAddress).map(({ id }) => id)).toEqual([real.id])

    await expect(createResetLink(owner, { email })).rejects.toThrow(`invited by ${viewer.email}`)
    const reset = await createResetLink(owner, { email, userId: real.id })
    await redeemTicket({ token: tokenIn(reset.link), password: 'a new long password' })
    expect((await signIn(email, 'a new long password')).id).toBe(real.id)
    expect((await signIn(email, theirs)).id).toBe(impostor.id)
  })

  test('takes nothing from an owner who came first, and gives no more guesses at their password', async () => {
    const email = 'second@example.org'
    const real = await arrive(email)
    const impostor = await impersonate(email)
    expect(await projectsOf(impostor)).toEqual(['Trap'])
    expect((await signIn(email, password)).id).toBe(real.id)
    await expect(changePassword(impostor, { current: theirs, password })).rejects.toMatchObject({ code: 'conflict' })
    for (let round = 0; round < 4; round++) {
      await expect(signIn(email, 'guess')).rejects.toMatchObject({ code: 'unauthenticated' })
      await signIn(email, theirs)
    }
    await expect(signIn(email, 'guess')).rejects.toMatchObject({ code: 'rate-limited' })
  })

  test('is its owner’s alone, with all its projects, once they sign in through OIDC', async () => {
    const email = 'third@example.org'
    const impostor = await impersonate(email)
    const session = await signInWithPassword({ email, password: theirs })
    const { token } = await createApiToken(impostor, { name: 'script' })
    await arrive(email)
    const real = await actorOfSession(await signInWithOidc({ identity: 'idp 3', verifiedEmail: email }))
    expect(await projectsOf(real)).toEqual(['Team', 'Trap'])
    expect([await actorOfSession(session), await actorOfApiToken(token)]).toEqual([null, null])
    await expect(signIn(email, theirs)).rejects.toMatchObject({ code: 'unauthenticated' })
    await removeMember(viewer, { projectId: trap, userId: real.id })
    for (const confirmed of [email, owner.email]) await expect(impersonate(confirmed)).rejects.toThrow(/has an account/)
  })
})

test('a demoted owner’s invitations are revoked and logged, and those of other owners stay', async () => {
  const demoted = await join('demoted@example.org', 'owner')
  const { link } = await inviteMember(demoted, { projectId, email: 'theirs@example.org', role: 'owner' })
  const kept = await invite('kept@example.org')
  await changeRole(owner, { projectId, userId: demoted.id, role: 'viewer' })
  await expect(redeemTicket({ token: tokenIn(link), password })).rejects.toThrow(/has been used/)
  const revoked = (await listAudit(owner, { projectId })).items.filter(({ action }) => action === 'invitation.revoked')
  expect(revoked).toMatchObject([
    { actor: owner.email, detail: expect.stringMatching(/^theirs@example.org, as demoted@/) },
  ])
  expect(await redeemTicket({ token: kept, password })).toEqual({ email: 'kept@example.org' })
})

test('deleting a project takes its name, removes its ratings, and leaves an audit entry', async () => {
  const example = { projectId: (await createExample(owner)).id }
  expect(await db().rater.findMany({ where: { simulated: false } })).toMatchObject([{ label: owner.email }])
  const ratings = await db().rating.count()
  expect(ratings).toBeGreaterThan(0)
  await expect(deleteProject(owner, { ...example, confirm: 'example' })).rejects.toThrow(/Nothing was deleted/)
  expect(await db().rating.count()).toBe(ratings)
  await deleteProject(owner, { ...example, confirm: 'Example project' })
  expect([
    await db().rating.count(),
    await db().text.count(),
    await db().rater.count(),
    await db().exposure.count(),
  ]).toEqual([0, 0, 0, 0])
  expect((await listAudit(owner, {})).items[0]).toMatchObject({ action: 'project.deleted', actor: owner.email })
})
