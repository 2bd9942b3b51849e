// Dragging by pointer events, which unlike HTML's own also works by touch.

// Less than this is a tap with an unsteady finger.
const SLOP = 8;

/**
 * @param {HTMLElement} element
 * @param {string} targets a selector
 * @param {(target: HTMLElement) => void} onDrop
 */
export function makeDraggable(element, targets, onDrop) {
  let dragged = false;
  element.addEventListener('click', (event) => dragged && event.stopImmediatePropagation(), { capture: true });

  element.addEventListener('pointerdown', (start) => {
    if (start.button !== 0) return;
    const gesture = new AbortController();
    const { signal } = gesture;
    element.setPointerCapture(start.pointerId);

    /** @param {PointerEvent} event */
    function move({ clientX, clientY }) {
      const [x, y] = [clientX - start.clientX, clientY - start.clientY];
      if (!(dragged ||= Math.hypot(x, y) > SLOP)) return;
      element.classList.add('dragged');
      element.style.translate = `${x}px ${y}px`;
    }

    /** @param {PointerEvent} event */
    function end({ type, clientX, clientY }) {
      gesture.abort();
      element.classList.remove('dragged');
      element.style.translate = '';
      const target = document.elementsFromPoint(clientX, clientY).find((under) => under.matches(targets));
      if (dragged && type === 'pointerup' && target instanceof HTMLElement) onDrop(target);
      setTimeout(() => (dragged = false)); // after the click that ends a drag
    }

    element.addEventListener('pointermove', move, { signal });
    element.addEventListener('pointerup', end, { signal });
    element.addEventListener('pointercancel', end, { signal });
  });
}
