/** Where to go after signing in. Anyone can write `asked` into a link, so only a path on this server is followed. */
export function returnAddress(asked: unknown, publicUrl: string): string {
  if (typeof asked !== 'string' || !URL.canParse(asked, publicUrl)) return '/'
  const { href, pathname } = new URL(asked, publicUrl)
  // A browser reads a path that starts with two slashes as another host.
  return href.startsWith(`${publicUrl}/`) && !pathname.startsWith('//') ? href.slice(publicUrl.length) : '/'
}
