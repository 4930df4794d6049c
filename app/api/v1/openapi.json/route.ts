import { settings } from '@/lib/settings'
import { describeApi } from '../../_http/describe-api'
import { endpoints } from '../_endpoints/list'

export const dynamic = 'force-dynamic'

export const GET = (): Response => Response.json(describeApi(endpoints, settings().publicUrl))
