/** Resolves at Ctrl-C or any other request to stop. Later requests are ignored, because npm passes on a second copy. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve())
    // npm passes a signal on to a shell, which may die without passing it further.
    const parent = process.ppid
    if (['start', 'npx'].includes(process.env.npm_lifecycle_event ?? ''))
      setInterval(() => process.ppid !== parent && resolve(), 500).unref()
  })
}
