export { default } from '../rate/not-found'
