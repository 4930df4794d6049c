import '@testing-library/cypress/add-commands'
import {
  handle,
  ratingPage,
  recall,
  textsOfQuestions,
  type Handlers,
  type Memory,
  type Opinion,
  type Step,
} from '../steps'
import { enterKeyEvents } from './enter-key'

interface Context {
  memory: Memory
  networkUp: boolean
}

type Found = Cypress.Chainable<JQuery<HTMLElement>>

/** Within the topmost dialog, if one is open: the page behind it is inert. */
const scope = (): Found => cy.get('dialog[open]:not(:has(dialog[open])), body:not(:has(dialog[open]))')
const field = (label: string, nth = 0): Found => scope().findAllByLabelText(label).eq(nth)

function press(key: string): void {
  if (key !== 'Enter') return void cy.press(key)
  // The browser sends keys to the frame that has the focus, which may be Cypress's own.
  cy.window().then((page) => page.document.hasFocus() || page.focus())
  for (const params of enterKeyEvents) {
    cy.then(() => Cypress.automation('remote:debugger:protocol', { command: 'Input.dispatchKeyEvent', params }))
  }
}

function rateFrom(last: string, opinion: Opinion): void {
  cy.get(`${ratingPage.screen}:not([data-screen="${last}"]), ${ratingPage.stop}`).then(
    ([next]: JQuery<HTMLElement>) => {
      const id = next.dataset.screen
      if (id === undefined) return
      textsOfQuestions(next).forEach((text, question) => cy.press(String(opinion(text, question))))
      press('Enter')
      rateFrom(id, opinion)
    },
  )
}

const handlers: Handlers<Context, unknown> = {
  visit: ({ address }, { memory }) => cy.visit(recall(address, memory)),
  resize: ({ width, height }) => cy.viewport(width, height),
  click: ({ role, name }) =>
    scope()
      .findAllByRole(role, { name: (found) => found === name || found.endsWith(`: ${name}`) })
      .first()
      .click(),
  fill: ({ label, value, nth }) => field(label, nth).type(`{selectAll}${value}`),
  choose: ({ label, option }) => field(label).select(option),
  check: ({ label }) => field(label).check(),
  upload: ({ label, file }) => field(label).selectFile(file, { force: true }),
  press: ({ keys }) => keys.forEach(press),
  see: ({ text }) => scope().contains(text),
  network: ({ up }, context) => (context.networkUp = up),
  rate: ({ opinion }) => rateFrom('', opinion),
  'note-address': ({ as }, { memory }) => cy.url().then((address) => (memory[as] = address)),
  'note-field': ({ label, as }, { memory }) => field(label).then((input) => (memory[as] = String(input.val()))),
  'note-row': ({ header, as }, { memory }) =>
    cy
      .contains('th', header)
      .parent()
      .find('data')
      .then((cells) => (memory[as] = JSON.stringify([...cells].map((cell) => cell.getAttribute('value'))))),
  'note-download': ({ link, as }, { memory }) =>
    cy
      .findAllByRole('link', { name: link })
      .then(([anchor]) => cy.request((anchor as HTMLAnchorElement).href))
      .then(({ body }) => (memory[as] = typeof body === 'string' ? body : JSON.stringify(body))),
  // Cypress has one browser, so they take turns. Raters are known by their link, so the researcher's session is no obstacle.
  others: ({ people }, context) => {
    people.forEach((steps) => play(steps, context))
    cy.get('[aria-busy="true"]').should('not.exist')
    cy.viewport(Cypress.config('viewportWidth'), Cypress.config('viewportHeight'))
  },
  verify: ({ check }, { memory }) => check(memory),
}

// Each step is queued only when those before it have run, so that it can use what they noted.
const play = (steps: Step[], context: Context): void =>
  steps.forEach((step) => cy.then(() => void handle(handlers, step, context)))

export function playJourney(journey: Step[]): void {
  const context: Context = { memory: {}, networkUp: true }
  cy.intercept('POST', '/api/v1/rate/screens/*', (request) => {
    if (!context.networkUp) request.destroy()
  })
  play(journey, context)
}
