import { playJourney } from '../drivers/cypress'
import { crowdWorker } from '../journeys/crowd-worker'
import { keyboardAndOffline } from '../journeys/keyboard-and-offline'
import { mainJob } from '../journeys/main-job'

// These need a server with a new data folder, and its one-time link in CYPRESS_SETUP_LINK.
describe('journeys', () => {
  it('from the first run to the exported report', () => {
    cy.env(['SETUP_LINK']).then(({ SETUP_LINK }) =>
      playJourney(mainJob({ setupLink: SETUP_LINK, file: 'cypress/fixtures/outputs.csv' })),
    )
  })
  it('a crowd worker, from the link to the completion code', () => playJourney(crowdWorker))
  it('by keyboard alone, and without the server', () => playJourney(keyboardAndOffline))
})
