interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

const LINE = 13
const DOT = 6

const overlap = (a: Box, b: Box) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top))

/**
 * Finds each point's label the nearest spot where it covers no point and no earlier label, and stays in the frame.
 * All is in pixels. The result is the label's centre and the end of a line that leads to it, or null without room.
 */
export function placeLabels(points: { x: number; y: number; width: number }[], frame: Box) {
  const taken: Box[] = points.map(({ x, y }) => ({ left: x - DOT, right: x + DOT, top: y - DOT, bottom: y + DOT }))
  return points.map(({ x, y, width }) => {
    for (const distance of [9, 20, 34, 50, 70]) {
      for (const degrees of [0, 180, -90, 90, -35, 35, -145, 145, -65, 65, -115, 115]) {
        const [across, down] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
        const lead = { x: x + distance * across, y: y + distance * down }
        const side = Math.abs(across) < 0.1 ? 0 : Math.sign(across)
        const centre = { x: lead.x + (side * width) / 2, y: lead.y + (side === 0 ? (Math.sign(down) * LINE) / 2 : 0) }
        const box = {
          left: centre.x - width / 2,
          right: centre.x + width / 2,
          top: centre.y - LINE / 2,
          bottom: centre.y + LINE / 2,
        }
        if (overlap(box, frame) < width * LINE - 1 || taken.some((other) => overlap(box, other) > 0)) continue
        taken.push({ ...box, left: box.left - 3, right: box.right + 3 })
        return { centre, lead: distance > 9 ? lead : null }
      }
    }
    return null
  })
}
