export { lookAlikes } from '../../formats/look-alikes'
