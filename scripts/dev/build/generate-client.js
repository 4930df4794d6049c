import { generateClient } from './set-up.js'

generateClient()
