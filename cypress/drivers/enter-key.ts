const enter = { key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 13 }

/**
 * The Enter key, as parameters of the DevTools command `Input.dispatchKeyEvent`. Chromium clicks a button or submits a
 * form only for a key that carries its character, and `cy.press` sends none.
 */
export const enterKeyEvents = [
  { ...enter, type: 'keyDown', text: '\r' },
  { ...enter, type: 'keyUp' },
] as const
