import { handle } from 'hono/vercel'
import { routeApi } from '../../_http/route-api'
import { endpoints } from '../_endpoints/list'

const handler = handle(routeApi(endpoints))

export { handler as DELETE, handler as GET, handler as PATCH, handler as POST, handler as PUT }
