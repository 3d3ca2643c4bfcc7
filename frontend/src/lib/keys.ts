import { useWindowEvent } from '@mantine/hooks';
import { useRef } from 'react';

export interface KeyBinding {
  /** Such as `k`, `Space`, `Shift+ArrowLeft` or `Ctrl+z`, where Ctrl is Command too. */
  keys: string[];
  does: string;
  run: (key: string) => void;
  /** Whether holding the key does it again. */
  repeats?: boolean;
}

function nameOf(event: KeyboardEvent) {
  const key = event.key === ' ' ? 'Space' : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // Many keyboard layouts need Shift or AltGr to type a symbol, so those do not count as modifiers for one.
  if (/^[^a-z]$/.test(key) && !event.metaKey && (!event.ctrlKey || event.altKey)) {
    return key;
  }
  const control = event.ctrlKey || event.metaKey;
  return [control && 'Ctrl', event.altKey && 'Alt', event.shiftKey && 'Shift', key].filter(Boolean).join('+');
}

/** Key presses made in a dialog. They are recorded early, since Escape closes the dialog before the page sees it. */
const pressedInDialog = new WeakSet<KeyboardEvent>();
window.addEventListener(
  'keydown',
  (event) => document.querySelector('[role=dialog]') && pressedInDialog.add(event),
  true,
);

/** Whether the focused element has its own use for a key. */
function isTaken(event: KeyboardEvent, key: string) {
  const { target } = event;
  const within = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  return (
    pressedInDialog.has(event) ||
    within('input:not([type=checkbox], [type=radio]), textarea') ||
    // A list would take a letter as a jump to one of its choices, and so change a filter by accident.
    (/^(Arrow|Home|End|Space|Enter)/.test(key) && within('select')) ||
    (key === 'Space' && within('button:not([role=tab]), input')) ||
    (key === 'Enter' && within('button, a')) ||
    (/Arrow|Home|End/.test(key) && within('[role=slider], [type=radio]')) ||
    (/ArrowLeft|ArrowRight|Home|End/.test(key) && within('[role=tab]'))
  );
}

export function useKeys(bindings: KeyBinding[]) {
  // After a choice with the mouse, the arrows and Space should go back to the shortcuts too.
  const isPointing = useRef(false);
  useWindowEvent('pointerdown', () => (isPointing.current = true));
  useWindowEvent('change', ({ target }) => {
    if (isPointing.current && target instanceof HTMLSelectElement && !target.closest('[role=dialog]')) {
      target.blur();
    }
  });
  useWindowEvent('keydown', (event) => {
    isPointing.current = false;
    const key = nameOf(event);
    const binding = bindings.find(({ keys }) => keys.includes(key));
    if (binding && !event.defaultPrevented && !isTaken(event, key)) {
      event.preventDefault();
      if (binding.repeats || !event.repeat) {
        binding.run(key);
      }
    }
  });
}

/** Props for a button that has a shortcut. A click does not focus it, so Space does not press it again. */
export const KEEPS_FOCUS = { onMouseDown: (event: { preventDefault: () => void }) => event.preventDefault() };
